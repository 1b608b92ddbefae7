package org.constir.ir;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.ir.Signature.isIntegerLike;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;

import java.util.List;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** The signatures of intrinsics that take scalars, and treat each lane of a vector as one. */
enum LaneSignature implements Signature {
  INT_UNARY(IntegerType.class, 1),
  INT_BINARY(IntegerType.class, 2),
  INT_TERNARY(IntegerType.class, 3),
  INT_AND_FLAG(IntegerType.class, 2, 1),
  WHOLE_BYTE_PAIRS(IntegerType.class, 1),
  WITH_OVERFLOW(IntegerType.class, 2),
  THREE_WAY(IntegerType.class, 2),
  SIGNED_FIXED(IntegerType.class, 3, 2),
  UNSIGNED_FIXED(IntegerType.class, 3, 2),
  FROM_HALF_BITS(IntegerType.class, 1),
  FLOAT_UNARY(FloatType.class, 1),
  FLOAT_BINARY(FloatType.class, 2),
  FLOAT_TERNARY(FloatType.class, 3),
  FLOAT_PAIR(FloatType.class, 1),
  SCALE(FloatType.class, 2),
  POWER(FloatType.class, 2),
  SPLIT(FloatType.class, 1),
  CLASSIFY(FloatType.class, 2, 1),
  TO_INTEGER(FloatType.class, 1),
  TO_HALF_BITS(FloatType.class, 1),
  MASK_POINTER(PointerType.class, 2);

  private static final int FLOAT_CLASSES = 10;

  private final Class<? extends Type> firstScalar;
  private final int arity;
  private final int literal;

  LaneSignature(Class<? extends Type> firstScalar, int arity) {
    this(firstScalar, arity, NONE);
  }

  LaneSignature(Class<? extends Type> firstScalar, int arity, int literal) {
    this.firstScalar = firstScalar;
    this.arity = arity;
    this.literal = literal;
  }

  @Override
  public int arity() {
    return arity;
  }

  /** The exponent of frexp is taken to be an i32. */
  @Override
  public @Nullable Type implied(Constant[] arguments) {
    Type first = typeOf(arguments[0]);
    return switch (this) {
      case WITH_OVERFLOW -> StructType.of(first, first.withScalarType(I1));
      case SPLIT -> StructType.of(first, first.withScalarType(I32));
      case FLOAT_PAIR -> StructType.of(first, first);
      case CLASSIFY -> first.withScalarType(I1);
      case TO_HALF_BITS -> I16;
      case THREE_WAY, TO_INTEGER, FROM_HALF_BITS -> null;
      default -> first;
    };
  }

  @Override
  public boolean accepts(Type result, Constant[] arguments) {
    Type first = typeOf(arguments[0]);
    return firstScalar.isInstance(first.scalarType())
        && takes(first, typeOf(arguments[arity / 2]), typeOf(arguments[arity - 1]))
        && gives(first, result, arguments);
  }

  private boolean takes(Type first, Type middle, Type last) {
    return switch (this) {
      case INT_AND_FLAG -> last == I1;
      case CLASSIFY -> last == I32;
      case SIGNED_FIXED, UNSIGNED_FIXED -> middle == first && last == I32;
      case SCALE, MASK_POINTER -> isIntegerLike(first, last);
      case POWER -> last instanceof IntegerType || isIntegerLike(first, last);
      case WHOLE_BYTE_PAIRS -> ((IntegerType) first.scalarType()).width() % 16 == 0;
      case FROM_HALF_BITS -> first == I16;
      case TO_HALF_BITS -> !(first instanceof VectorType);
      default -> last == first && middle == first;
    };
  }

  private boolean gives(Type first, Type result, Constant[] arguments) {
    return switch (this) {
      case THREE_WAY -> isIntegerLike(first, result) && result.scalarType() != I1;
      case TO_INTEGER -> isIntegerLike(first, result);
      case FROM_HALF_BITS -> result instanceof FloatType;
      case SPLIT ->
          result.parts().size() == 2
              && isIntegerLike(first, result.parts().get(1))
              && result == StructType.of(first, result.parts().get(1));
      default -> result == implied(arguments);
    };
  }

  @Override
  public List<Type> overloads(Type result, List<Constant> arguments) {
    Type first = arguments.get(0).type();
    return switch (this) {
      case THREE_WAY, TO_INTEGER -> List.of(result, first);
      case SCALE, POWER, MASK_POINTER -> List.of(first, arguments.get(1).type());
      case SPLIT -> List.of(first, result.parts().get(1));
      case FROM_HALF_BITS -> List.of(result);
      default -> List.of(first);
    };
  }

  @Override
  public int literal() {
    return literal;
  }

  @Override
  public boolean allows(long value, Type result, Constant[] arguments) {
    return switch (this) {
      case SIGNED_FIXED -> value < ((IntegerType) result.scalarType()).width();
      case UNSIGNED_FIXED -> value <= ((IntegerType) result.scalarType()).width();
      default -> value < 1 << FLOAT_CLASSES;
    };
  }

  @Override
  public String literalRole() {
    return literal == 2 ? "scale that the width can hold" : Signature.super.literalRole();
  }
}
