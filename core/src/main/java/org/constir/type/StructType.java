package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import org.constir.internal.Hashes;
import org.constir.internal.Names;

/**
 * A struct: literal, like {@code { i32, ptr }}, or named, like {@code %pair}.
 *
 * <p>A named struct is identified by its name and its body together. Pointers are opaque, so no
 * struct needs to mention itself.
 */
public final class StructType extends Type {
  /** The name is empty for a literal struct. */
  private record Shape(String name, boolean packed, boolean opaque) {}

  private final Shape shape;
  private final boolean sized;
  private final boolean scalable;

  private StructType(Shape shape, List<? extends Type> fields) {
    super(List.of(shape.name, shape.packed, shape.opaque), fields);
    for (Type field : parts()) {
      checkArgument(ArrayType.canBeMember(field), "a struct cannot hold %s", field);
    }
    this.shape = shape;
    this.scalable = parts().stream().anyMatch(Type::isScalable);
    this.sized =
        scalable ? repeatsOneVector() : !shape.opaque && parts().stream().allMatch(Type::isSized);
  }

  /** LLVM lays out no other struct whose size depends on vscale. */
  private boolean repeatsOneVector() {
    Type first = parts().get(0);
    return first instanceof VectorType && parts().stream().allMatch(field -> field == first);
  }

  /** Returns the literal struct of these fields. */
  public static StructType of(Type... fields) {
    return of(List.of(fields));
  }

  /** Returns the literal struct of these fields. */
  public static StructType of(List<? extends Type> fields) {
    long key = 0;
    for (Type field : fields) {
      key = Hashes.mix(key, field.hashCode());
    }
    return RecentTypes.get(key) instanceof StructType type
            && type.shape.name.isEmpty()
            && !type.shape.packed
            && type.parts().equals(fields)
        ? type
        : RecentTypes.intern(key, new StructType(new Shape("", false, false), fields));
  }

  /** Returns the literal struct of these fields without padding, {@code <{ ... }>}. */
  public static StructType packed(List<? extends Type> fields) {
    return intern(new StructType(new Shape("", true, false), fields));
  }

  /** Returns the named struct whose body is unknown. */
  public static StructType opaque(String name) {
    return intern(new StructType(new Shape(checkName(name), false, true), List.of()));
  }

  /** Returns the struct with this one's body and the given name, which has no {@code %}. */
  public StructType named(String name) {
    return intern(new StructType(new Shape(checkName(name), shape.packed, shape.opaque), parts()));
  }

  private static String checkName(String name) {
    return Names.check(name, "struct");
  }

  /** Returns the name, or nothing for a literal struct. */
  public Optional<String> name() {
    return shape.name.isEmpty() ? Optional.empty() : Optional.of(shape.name);
  }

  /** Returns the literal struct with this one's fields and packing; empty, if this is opaque. */
  public StructType body() {
    return shape.packed ? packed(parts()) : of(parts());
  }

  /** Returns the types of the fields, in order. */
  public List<Type> fields() {
    return parts();
  }

  /** Returns whether the fields follow each other without padding. */
  public boolean isPacked() {
    return shape.packed;
  }

  /** Returns whether the body is unknown. */
  public boolean isOpaque() {
    return shape.opaque;
  }

  @Override
  public boolean isSized() {
    return sized;
  }

  @Override
  public boolean isScalable() {
    return scalable;
  }
}
