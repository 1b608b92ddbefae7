package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import org.constir.internal.DontInline;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The types that a call of an intrinsic can have. */
interface Signature {
  /** Stands for no argument, and for any number of them. */
  int NONE = -1;

  int arity();

  /** Returns the type of result that the arguments decide, if they do. There is at least one. */
  @Nullable Type implied(Constant[] arguments);

  /** Returns whether the types fit. The number of arguments does. */
  boolean accepts(Type result, Constant[] arguments);

  /** Returns the types that LLVM appends to the function's name, to tell its overloads apart. */
  List<Type> overloads(Type result, List<Constant> arguments);

  /** Returns the position of the argument that must be a literal. */
  default int literal() {
    return NONE;
  }

  /** Returns whether that argument may have a value, in a call whose types fit. */
  default boolean allows(long literal, Type result, Constant[] arguments) {
    return true;
  }

  static Type impliedResult(Intrinsic intrinsic, Constant[] arguments) {
    checkArgument(
        arguments.length > 0 || intrinsic.arity() == 0, "%s needs arguments", intrinsic.mnemonic());
    Type result = arguments.length > 0 ? intrinsic.signature.implied(arguments) : null;
    if (result == null) {
      throw new IllegalArgumentException(intrinsic.mnemonic() + " needs a type of result");
    }
    return result;
  }

  @DontInline
  static void check(Intrinsic intrinsic, Type result, Constant[] arguments) {
    Signature signature = intrinsic.signature;
    int arity = signature.arity();
    if ((arity != NONE && arguments.length != arity) || !signature.accepts(result, arguments)) {
      throw new IllegalArgumentException(
          String.format(
              "%s cannot take %s and give %s",
              intrinsic.mnemonic(), Arrays.stream(arguments).map(Constant::type).toList(), result));
    }
    int position = signature.literal();
    if (position != NONE
        && !(arguments[position] instanceof ConstantInt n
            && signature.allows(n.lowBits(), result, arguments))) {
      throw new IllegalArgumentException(
          String.format(
              "the %s argument of %s must be a literal %s, not %s",
              position == 1 ? "second" : "third",
              intrinsic.mnemonic(),
              signature.literalRole(),
              arguments[position]));
    }
  }

  /** Names the literal argument in a message. */
  default String literalRole() {
    return "flag or mask";
  }

  /** Returns whether a type holds integers, as many as another type has lanes. */
  static boolean isIntegerLike(Type shape, Type type) {
    return type.scalarType() instanceof IntegerType && TypeChecks.sameShape(shape, type);
  }
}
