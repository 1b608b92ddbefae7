package org.constir.ir;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.PointerType.PTR;

import java.util.List;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The signatures of intrinsics that have nothing to do with lanes. */
enum OtherSignature implements Signature {
  TARGET_NUMBER(0),
  TEST(1),
  SAME_POINTER(1),
  RELATIVE_POINTER(2),
  /** A global and its arguments. As in LLVM, its type need not be the call's. */
  FUNCTION(NONE),
  /** The plain operation decides, so a call needs a {@link Constraint}. */
  CONSTRAINED(NONE);

  private final int arity;

  OtherSignature(int arity) {
    this.arity = arity;
  }

  @Override
  public int arity() {
    return arity;
  }

  @Override
  public @Nullable Type implied(Constant[] arguments) {
    return switch (this) {
      case TEST -> I1;
      case SAME_POINTER, RELATIVE_POINTER -> typeOf(arguments[0]);
      case FUNCTION ->
          arguments[0] instanceof GlobalValue callee
                  && callee.attributes().valueType() instanceof FunctionType signature
              ? signature.resultType()
              : null;
      case TARGET_NUMBER, CONSTRAINED -> null;
    };
  }

  @Override
  public boolean accepts(Type result, Constant[] arguments) {
    return switch (this) {
      case TARGET_NUMBER -> result instanceof IntegerType;
      case TEST -> result == I1 && !(typeOf(arguments[0]) instanceof SpecialType);
      case SAME_POINTER -> result instanceof PointerType && typeOf(arguments[0]) == result;
      case RELATIVE_POINTER ->
          result == PTR
              && typeOf(arguments[0]) == PTR
              && typeOf(arguments[1]) instanceof IntegerType;
      case FUNCTION ->
          arguments.length > 0
              && arguments[0] instanceof GlobalValue
              && !(result instanceof SpecialType || result instanceof FunctionType);
      case CONSTRAINED ->
          throw new IllegalArgumentException("a constrained operation needs a Constraint");
    };
  }

  @Override
  public List<Type> overloads(Type result, List<Constant> arguments) {
    return List.of(
        this == TEST || this == RELATIVE_POINTER ? arguments.get(arity - 1).type() : result);
  }
}
