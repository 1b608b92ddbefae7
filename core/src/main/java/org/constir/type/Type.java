package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.util.List;
import org.constir.internal.Hashes;
import org.jspecify.annotations.Nullable;

/** A type of LLVM's IR. Equal types are the same object. */
public abstract sealed class Type
    permits IntegerType,
        FloatType,
        PointerType,
        ArrayType,
        VectorType,
        StructType,
        FunctionType,
        TargetExtensionType,
        SpecialType {
  /** How deeply types may nest. Code may recurse over a type, because this bounds its stack. */
  public static final int MAX_DEPTH = 256;

  private static final int MAX_TEXT_LENGTH = 1 << 24;
  private static final int TO_STRING_LIMIT = 1000;
  private static final Interner<Type> INTERNER = Interners.newWeakInterner();

  private final Object shape;
  private final ImmutableList<Type> parts;
  private final int depth;
  private final int hash;
  // Printing asks for it at every node. A race is harmless, because strings are immutable.
  private @Nullable String shortText;

  /**
   * Makes a type that is identified by its class, its shape and its parts.
   *
   * @param shape the fields that are not types, as a value whose hash is the same in every run
   */
  Type(Object shape, List<? extends Type> parts) {
    this.shape = shape;
    this.parts = ImmutableList.copyOf(parts);
    long state = Hashes.pair(getClass().getName().hashCode(), shape.hashCode());
    int deepest = 0;
    for (Type part : this.parts) {
      state = Hashes.mix(state, part.hash);
      deepest = Math.max(deepest, part.depth);
    }
    checkArgument(deepest < MAX_DEPTH, "types nest more than %s deep", MAX_DEPTH);
    this.depth = deepest + 1;
    this.hash = Hashes.finish(Hashes.mix(state, depth));
  }

  @SuppressWarnings("unchecked") // Equal types have the same class.
  static <T extends Type> T intern(T type) {
    return (T) INTERNER.intern(type);
  }

  /** Returns the types that this one is made of: elements, fields, or result and parameters. */
  public final List<Type> parts() {
    return parts;
  }

  /** Returns the type of a vector's lanes, and any other type itself. */
  public final Type scalarType() {
    return this instanceof VectorType vector ? vector.elementType() : this;
  }

  /** Returns {@code scalar}, as a vector of as many lanes if this type is a vector. */
  public final Type withScalarType(Type scalar) {
    return this instanceof VectorType vector ? vector.withElementType(scalar) : scalar;
  }

  /** Returns whether this is an array or a struct. As in LLVM, a vector is not an aggregate. */
  public final boolean isAggregate() {
    return this instanceof ArrayType || this instanceof StructType;
  }

  /** Returns whether values of this type can be stored in memory. */
  public boolean isSized() {
    return true;
  }

  /** Returns whether the size of this type is a multiple of the run-time {@code vscale}. */
  public boolean isScalable() {
    return false;
  }

  /**
   * Returns this type in LLVM's syntax, in full. A named struct is spelled by its name.
   *
   * @throws IllegalArgumentException if that takes more than 2<sup>24</sup> characters, as literal
   *     structs that repeat each other can
   */
  public final String toLlvm() {
    String text = shortText;
    if (text != null) {
      return text;
    }
    text = TypePrinter.print(this, MAX_TEXT_LENGTH);
    checkArgument(
        text.length() <= MAX_TEXT_LENGTH,
        "the type's text is longer than %s characters",
        MAX_TEXT_LENGTH);
    shortText = text.length() <= TO_STRING_LIMIT ? text : null;
    return text;
  }

  /** Returns this type in LLVM's syntax, cut short after about a thousand characters. */
  @Override
  public final String toString() {
    String text = shortText;
    if (text == null) {
      text = TypePrinter.print(this, TO_STRING_LIMIT);
      shortText = text.length() <= TO_STRING_LIMIT ? text : null;
    }
    return text;
  }

  /** Returns whether the other is this type; for types that users can hold, that is {@code ==}. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Type type
            && hash == type.hash
            && getClass() == type.getClass()
            && shape.equals(type.shape)
            && parts.equals(type.parts));
  }

  /** Returns a structural hash, which is the same in every run. */
  @Override
  public final int hashCode() {
    return hash;
  }
}
