package org.constir.internal;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Supplier;

/**
 * Calls a function without letting the JIT inline it, which Java has no annotation for.
 *
 * <p>HotSpot inlines any call that has run a hundred times. So the long and rare side of a short
 * and common method, such as a cache's miss, is copied into every caller of that method. On mixed
 * work, compiling those copies takes seconds, during which the folder runs unoptimised.
 */
public final class OutOfLine {
  /** The JIT sees through a handle only if it is a constant, and an array's element is not. */
  private static final MethodHandle[] GET = {findGet()};

  private OutOfLine() {}

  /** Returns {@code function.get()}, for a few nanoseconds more. */
  @SuppressWarnings("unchecked")
  public static <R> R get(Supplier<R> function) {
    try {
      return (R) GET[0].invokeExact(function);
    } catch (Throwable thrown) {
      Throwables.throwIfUnchecked(thrown);
      throw new AssertionError(thrown);
    }
  }

  private static MethodHandle findGet() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Supplier.class, "get", MethodType.genericMethodType(0));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Supplier has no get", e);
    }
  }
}
