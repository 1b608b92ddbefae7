package org.constir.text.read;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.constir.ir.Flags;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.type.Type;

/**
 * What an attribute, an attachment or an instruction says of a value that may not be read yet.
 * {@link FactCollector} decides which facts follow.
 */
sealed interface Promise {
  /** A promise without an argument. */
  enum Simple implements Promise {
    /** Undef or poison is undefined behaviour, and so is breaking any other promise. */
    NOUNDEF,
    NONNULL,
    /** The pointer is to an object, so it is not null unless an object may be there. */
    TO_OBJECT,
    /** The call returns this argument. */
    RETURNED
  }

  record Range(ApInt lower, ApInt upper) implements Promise {}

  record Align(long bytes) implements Promise {}

  record Classes(Set<FloatClass> possible) implements Promise {}

  /** A function's {@code vscale_range}. The least is positive; a most of 0 is no limit. */
  record Scale(long least, long most) implements Promise {}

  /**
   * The pointer is to a new array, which an {@code alloca} or {@code byval} makes. Its count is 0
   * if not known.
   */
  record NewObject(Type element, long count) implements Promise {}

  /** Returns what the fast-math flags of a call promise of its result. */
  static List<Promise> ofFlags(Flags flags) {
    if (!flags.canCreatePoison()) {
      return List.of();
    }
    Set<FloatClass> possible = EnumSet.allOf(FloatClass.class);
    if (flags.contains(Flags.NNAN)) {
      possible.removeAll(Set.of(FloatClass.QUIET_NAN, FloatClass.SIGNALING_NAN));
    }
    if (flags.contains(Flags.NINF)) {
      possible.removeAll(Set.of(FloatClass.NEGATIVE_INFINITY, FloatClass.POSITIVE_INFINITY));
    }
    return List.of(new Classes(possible));
  }

  static List<Promise> ofNewObject(Type element, long count) {
    return List.of(new NewObject(element, count), Simple.NOUNDEF, Simple.TO_OBJECT);
  }
}
