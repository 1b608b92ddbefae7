package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;

import java.util.Arrays;
import java.util.List;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** The shapes that the types of an intrinsic call can have. */
enum Signature {
  INT_UNARY(IntegerType.class, 1),
  INT_BINARY(IntegerType.class, 2),
  INT_TERNARY(IntegerType.class, 3),
  INT_AND_FLAG(IntegerType.class, 2),
  WHOLE_BYTE_PAIRS(IntegerType.class, 1),
  WITH_OVERFLOW(IntegerType.class, 2),
  THREE_WAY(IntegerType.class, 2),
  REDUCE(IntegerType.class, 1),
  FLOAT_UNARY(FloatType.class, 1),
  FLOAT_BINARY(FloatType.class, 2),
  FLOAT_TERNARY(FloatType.class, 3),
  SCALE(FloatType.class, 2),
  SPLIT(FloatType.class, 1),
  CLASSIFY(FloatType.class, 2),
  SATURATE(FloatType.class, 1);

  private static final int FLOAT_CLASSES = 10;

  private final Class<? extends Type> firstScalar;
  final int arity;

  Signature(Class<? extends Type> firstScalar, int arity) {
    this.firstScalar = firstScalar;
    this.arity = arity;
  }

  /** Returns the type of result that the arguments imply; the exponent of frexp is an i32. */
  static Type impliedResult(Intrinsic intrinsic, Constant[] arguments) {
    checkArgument(arguments.length > 0, "%s needs arguments", intrinsic.mnemonic());
    Type first = Node.typeOf(arguments[0]);
    return switch (intrinsic.signature) {
      case WITH_OVERFLOW -> StructType.of(first, first.withScalarType(I1));
      case SPLIT -> StructType.of(first, first.withScalarType(I32));
      case REDUCE -> first.scalarType();
      case CLASSIFY -> first.withScalarType(I1);
      case THREE_WAY, SATURATE ->
          throw new IllegalArgumentException(intrinsic.mnemonic() + " needs a type of result");
      default -> first;
    };
  }

  static void check(Intrinsic intrinsic, Type result, Constant[] arguments) {
    Signature signature = intrinsic.signature;
    if (arguments.length != signature.arity
        || !signature.accepts(arguments)
        || !gives(intrinsic, result, arguments)) {
      throw new IllegalArgumentException(
          String.format(
              "%s cannot take %s and give %s",
              intrinsic.mnemonic(), Arrays.stream(arguments).map(Constant::type).toList(), result));
    } else if (signature.takesLiteral()) {
      checkArgument(
          arguments[1] instanceof ConstantInt n && n.lowBits() < 1 << FLOAT_CLASSES,
          "the second argument of %s must be a literal flag or mask, not %s",
          intrinsic.mnemonic(),
          arguments[1]);
    }
  }

  /** Returns whether the second argument must be a literal. */
  boolean takesLiteral() {
    return this == INT_AND_FLAG || this == CLASSIFY;
  }

  private boolean accepts(Constant[] arguments) {
    Type first = Node.typeOf(arguments[0]);
    Type last = Node.typeOf(arguments[arity - 1]);
    return firstScalar.isInstance(first.scalarType())
        && switch (this) {
          case INT_AND_FLAG -> last == I1;
          case CLASSIFY -> last == I32;
          case SCALE -> isIntegerLike(first, last);
          case WHOLE_BYTE_PAIRS -> ((IntegerType) first.scalarType()).width() % 16 == 0;
          case REDUCE -> first instanceof VectorType;
          default -> last == first && Node.typeOf(arguments[arity / 2]) == first;
        };
  }

  private static boolean gives(Intrinsic intrinsic, Type result, Constant[] arguments) {
    Type first = Node.typeOf(arguments[0]);
    return switch (intrinsic.signature) {
      case THREE_WAY -> isIntegerLike(first, result) && result.scalarType() != I1;
      case SATURATE -> isIntegerLike(first, result);
      case SPLIT ->
          result.parts().size() == 2
              && isIntegerLike(first, result.parts().get(1))
              && result == StructType.of(first, result.parts().get(1));
      default -> result == impliedResult(intrinsic, arguments);
    };
  }

  private static boolean isIntegerLike(Type shape, Type type) {
    return type.scalarType() instanceof IntegerType && TypeChecks.sameShape(shape, type);
  }

  /** Returns what LLVM appends to the name of the function, to tell its overloads apart. */
  String suffixes(Type result, List<Constant> arguments) {
    String first = suffix(arguments.get(0).type());
    return switch (this) {
      case THREE_WAY, SATURATE -> suffix(result) + first;
      case SCALE -> first + suffix(arguments.get(1).type());
      case SPLIT -> first + suffix(result.parts().get(1));
      default -> first;
    };
  }

  private static String suffix(Type type) {
    String lanes =
        type instanceof VectorType vector
            ? (type.isScalable() ? "nxv" : "v") + vector.length()
            : "";
    if (!(type.scalarType() instanceof FloatType real)) {
      return "." + lanes + type.scalarType();
    }
    String family = real == FloatType.BFLOAT ? "bf" : real == FloatType.PPC_FP128 ? "ppcf" : "f";
    return "." + lanes + family + real.width();
  }
}
