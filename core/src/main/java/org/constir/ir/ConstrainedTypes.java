package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I32;

import org.constir.type.IntegerType;
import org.constir.type.Type;

/** The types of a constrained operation, which are those of the plain one. */
final class ConstrainedTypes {
  private ConstrainedTypes() {}

  /** Returns the type of result that the arguments imply. */
  static Type impliedResult(Constraint constraint, Constant[] arguments) {
    Opcode operation = constraint.operation();
    if (operation instanceof Intrinsic intrinsic) {
      return Signature.impliedResult(intrinsic, arguments);
    }
    checkArgument(
        !(operation instanceof CastOpcode), "%s needs a type of result", constraint.mnemonic());
    checkArgument(arguments.length == 2, "%s needs two arguments", constraint.mnemonic());
    Type left = arguments[0].type();
    return operation instanceof BinaryOpcode binary
        ? TypeChecks.binary(binary, left, arguments[1].type())
        : TypeChecks.compare((FloatPredicate) operation, left, arguments[1].type());
  }

  static void check(Constraint constraint, Type result, Constant[] arguments) {
    Opcode operation = constraint.operation();
    if (operation instanceof Intrinsic intrinsic) {
      Signature.check(intrinsic, result, arguments);
      checkArgument(
          isSupported(intrinsic, result, arguments[arguments.length - 1].type()),
          "%s cannot take %s",
          constraint.mnemonic(),
          arguments[arguments.length - 1].type());
    } else if (operation instanceof CastOpcode cast) {
      checkArgument(arguments.length == 1, "%s needs one argument", constraint.mnemonic());
      TypeChecks.cast(cast, arguments[0].type(), result);
    } else {
      checkArgument(
          result == impliedResult(constraint, arguments),
          "%s of %s cannot give %s",
          constraint.mnemonic(),
          arguments[0].type(),
          result);
    }
  }

  /** A few constrained intrinsics have fewer overloads than the plain ones. */
  private static boolean isSupported(Intrinsic intrinsic, Type result, Type last) {
    return switch (intrinsic) {
      case POWI -> last == I32;
      case LRINT, LLRINT, LROUND, LLROUND -> result instanceof IntegerType;
      default -> true;
    };
  }
}
