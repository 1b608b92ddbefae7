package org.constir.ir;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * Makes constants from operations. A {@link Context} makes exactly the node asked for; a folder
 * makes the simplest constant with that value. Code written against this interface works with both.
 *
 * <p>Every method checks its operands, and throws {@link IllegalArgumentException} for a wrong type
 * or an operand from another context. Literals come from the {@link #context()}.
 */
public interface ConstantBuilder {
  /** Returns the context that owns the operands and the results. */
  Context context();

  /** Makes the operation that a key describes. Every other method comes down to this one. */
  Constant build(ConstantExprKeyType key);

  /**
   * Makes a node like the given one, from other operands. The node may belong to any context; one
   * that has no operands is returned as it is.
   */
  default Constant withOperands(Constant node, List<? extends Constant> operands) {
    return node instanceof ConstantExpr expression
        ? build(ConstantExprKeyType.withOperands(expression, operands))
        : Rebuilding.withOperands(context(), node, operands);
  }

  /** Makes a binary operation with flags. */
  default Constant binary(BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return build(ConstantExprKeyType.binary(opcode, flags, left, right));
  }

  /** Makes a binary operation. */
  default Constant binary(BinaryOpcode opcode, Constant left, Constant right) {
    return binary(opcode, Flags.NONE, left, right);
  }

  /** Makes {@link BinaryOpcode#ADD add}. */
  default Constant add(Constant left, Constant right) {
    return binary(BinaryOpcode.ADD, left, right);
  }

  /** Makes {@link BinaryOpcode#SUB sub}. */
  default Constant sub(Constant left, Constant right) {
    return binary(BinaryOpcode.SUB, left, right);
  }

  /** Makes {@link BinaryOpcode#MUL mul}. */
  default Constant mul(Constant left, Constant right) {
    return binary(BinaryOpcode.MUL, left, right);
  }

  /** Makes {@link BinaryOpcode#UDIV udiv}. */
  default Constant udiv(Constant left, Constant right) {
    return binary(BinaryOpcode.UDIV, left, right);
  }

  /** Makes {@link BinaryOpcode#SDIV sdiv}. */
  default Constant sdiv(Constant left, Constant right) {
    return binary(BinaryOpcode.SDIV, left, right);
  }

  /** Makes {@link BinaryOpcode#UREM urem}. */
  default Constant urem(Constant left, Constant right) {
    return binary(BinaryOpcode.UREM, left, right);
  }

  /** Makes {@link BinaryOpcode#SREM srem}. */
  default Constant srem(Constant left, Constant right) {
    return binary(BinaryOpcode.SREM, left, right);
  }

  /** Makes {@link BinaryOpcode#SHL shl}. */
  default Constant shl(Constant left, Constant right) {
    return binary(BinaryOpcode.SHL, left, right);
  }

  /** Makes {@link BinaryOpcode#LSHR lshr}. */
  default Constant lshr(Constant left, Constant right) {
    return binary(BinaryOpcode.LSHR, left, right);
  }

  /** Makes {@link BinaryOpcode#ASHR ashr}. */
  default Constant ashr(Constant left, Constant right) {
    return binary(BinaryOpcode.ASHR, left, right);
  }

  /** Makes {@link BinaryOpcode#AND and}. */
  default Constant and(Constant left, Constant right) {
    return binary(BinaryOpcode.AND, left, right);
  }

  /** Makes {@link BinaryOpcode#OR or}. */
  default Constant or(Constant left, Constant right) {
    return binary(BinaryOpcode.OR, left, right);
  }

  /** Makes {@link BinaryOpcode#XOR xor}. */
  default Constant xor(Constant left, Constant right) {
    return binary(BinaryOpcode.XOR, left, right);
  }

  /** Makes {@link BinaryOpcode#FADD fadd}. */
  default Constant fadd(Constant left, Constant right) {
    return binary(BinaryOpcode.FADD, left, right);
  }

  /** Makes {@link BinaryOpcode#FSUB fsub}. */
  default Constant fsub(Constant left, Constant right) {
    return binary(BinaryOpcode.FSUB, left, right);
  }

  /** Makes {@link BinaryOpcode#FMUL fmul}. */
  default Constant fmul(Constant left, Constant right) {
    return binary(BinaryOpcode.FMUL, left, right);
  }

  /** Makes {@link BinaryOpcode#FDIV fdiv}. */
  default Constant fdiv(Constant left, Constant right) {
    return binary(BinaryOpcode.FDIV, left, right);
  }

  /** Makes {@link BinaryOpcode#FREM frem}. */
  default Constant frem(Constant left, Constant right) {
    return binary(BinaryOpcode.FREM, left, right);
  }

  /** Makes {@code sub 0, value}. */
  default Constant neg(Constant value) {
    return sub(context().zero(value.type()), value);
  }

  /** Makes {@code xor value, -1}. */
  default Constant not(Constant value) {
    return xor(value, context().allOnes(value.type()));
  }

  /** Makes {@code fneg} with fast-math flags. */
  default Constant fneg(Flags flags, Constant value) {
    return build(ConstantExprKeyType.fneg(value).withFlags(flags));
  }

  /** Makes {@code fneg}. */
  default Constant fneg(Constant value) {
    return build(ConstantExprKeyType.fneg(value));
  }

  /** Makes a cast with flags. */
  default Constant cast(CastOpcode opcode, Flags flags, Constant value, Type type) {
    return build(ConstantExprKeyType.cast(opcode, flags, value, type));
  }

  /** Makes a cast. */
  default Constant cast(CastOpcode opcode, Constant value, Type type) {
    return cast(opcode, Flags.NONE, value, type);
  }

  /** Makes {@link CastOpcode#TRUNC trunc}. */
  default Constant trunc(Constant value, Type type) {
    return cast(CastOpcode.TRUNC, value, type);
  }

  /** Makes {@link CastOpcode#ZEXT zext}. */
  default Constant zext(Constant value, Type type) {
    return cast(CastOpcode.ZEXT, value, type);
  }

  /** Makes {@link CastOpcode#SEXT sext}. */
  default Constant sext(Constant value, Type type) {
    return cast(CastOpcode.SEXT, value, type);
  }

  /** Makes {@link CastOpcode#FP_TRUNC fptrunc}. */
  default Constant fpTrunc(Constant value, Type type) {
    return cast(CastOpcode.FP_TRUNC, value, type);
  }

  /** Makes {@link CastOpcode#FP_EXT fpext}. */
  default Constant fpExt(Constant value, Type type) {
    return cast(CastOpcode.FP_EXT, value, type);
  }

  /** Makes {@link CastOpcode#FP_TO_UI fptoui}. */
  default Constant fpToUi(Constant value, Type type) {
    return cast(CastOpcode.FP_TO_UI, value, type);
  }

  /** Makes {@link CastOpcode#FP_TO_SI fptosi}. */
  default Constant fpToSi(Constant value, Type type) {
    return cast(CastOpcode.FP_TO_SI, value, type);
  }

  /** Makes {@link CastOpcode#UI_TO_FP uitofp}. */
  default Constant uiToFp(Constant value, Type type) {
    return cast(CastOpcode.UI_TO_FP, value, type);
  }

  /** Makes {@link CastOpcode#SI_TO_FP sitofp}. */
  default Constant siToFp(Constant value, Type type) {
    return cast(CastOpcode.SI_TO_FP, value, type);
  }

  /** Makes {@link CastOpcode#PTR_TO_INT ptrtoint}. */
  default Constant ptrToInt(Constant value, Type type) {
    return cast(CastOpcode.PTR_TO_INT, value, type);
  }

  /** Makes {@link CastOpcode#PTR_TO_ADDR ptrtoaddr}. */
  default Constant ptrToAddr(Constant value, Type type) {
    return cast(CastOpcode.PTR_TO_ADDR, value, type);
  }

  /** Makes {@link CastOpcode#INT_TO_PTR inttoptr}. */
  default Constant intToPtr(Constant value, Type type) {
    return cast(CastOpcode.INT_TO_PTR, value, type);
  }

  /** Makes {@link CastOpcode#BITCAST bitcast}. */
  default Constant bitcast(Constant value, Type type) {
    return cast(CastOpcode.BITCAST, value, type);
  }

  /** Makes {@link CastOpcode#ADDR_SPACE_CAST addrspacecast}. */
  default Constant addrSpaceCast(Constant value, Type type) {
    return cast(CastOpcode.ADDR_SPACE_CAST, value, type);
  }

  /** Resizes an unsigned integer, or a vector of them. The same type needs no operation. */
  default Constant zextOrTrunc(Constant value, Type type) {
    return resize(CastOpcode.ZEXT, value, type);
  }

  /** Resizes a signed integer, or a vector of them. The same type needs no operation. */
  default Constant sextOrTrunc(Constant value, Type type) {
    return resize(CastOpcode.SEXT, value, type);
  }

  private Constant resize(CastOpcode extension, Constant value, Type type) {
    if (Nodes.typeOf(value) == type && type.scalarType() instanceof IntegerType) {
      context().checkOwns(value);
      return value;
    }
    boolean narrows =
        Nodes.typeOf(value).scalarType() instanceof IntegerType from
            && type.scalarType() instanceof IntegerType to
            && to.width() < from.width();
    return cast(narrows ? CastOpcode.TRUNC : extension, value, type);
  }

  /** Makes an {@code icmp} or an {@code fcmp} with flags. */
  default Constant compare(ComparePredicate predicate, Flags flags, Constant left, Constant right) {
    return build(ConstantExprKeyType.compare(predicate, flags, left, right));
  }

  /** Makes an {@code icmp} or an {@code fcmp}. */
  default Constant compare(ComparePredicate predicate, Constant left, Constant right) {
    return compare(predicate, Flags.NONE, left, right);
  }

  /** Makes {@code select} with fast-math flags. */
  default Constant select(Flags flags, Constant condition, Constant ifTrue, Constant ifFalse) {
    return build(ConstantExprKeyType.select(condition, ifTrue, ifFalse).withFlags(flags));
  }

  /** Makes {@code select}. */
  default Constant select(Constant condition, Constant ifTrue, Constant ifFalse) {
    return build(ConstantExprKeyType.select(condition, ifTrue, ifFalse));
  }

  /**
   * Makes {@code getelementptr} with flags. An index into a struct is an {@code i32} literal. For
   * {@code inrange}, use {@link ConstantExprKeyType#withInRange}.
   */
  default Constant getElementPtr(Type source, Flags flags, Constant base, Constant... indices) {
    return build(ConstantExprKeyType.getElementPtr(source, flags, base, indices));
  }

  /** Makes {@code getelementptr}. An index into a struct is an {@code i32} literal. */
  default Constant getElementPtr(Type source, Constant base, Constant... indices) {
    return getElementPtr(source, Flags.NONE, base, indices);
  }

  /** Makes {@code getelementptr (i8, base, i64 bytes)}. */
  default Constant offset(Constant base, long bytes) {
    return getElementPtr(IntegerType.I8, base, context().integer(IntegerType.I64, bytes));
  }

  /** Makes {@code getelementptr (i8, base, bytes)}. The index is signed, and as wide as given. */
  default Constant offset(Flags flags, Constant base, ApInt bytes) {
    return getElementPtr(IntegerType.I8, flags, base, context().integer(bytes));
  }

  /** Makes {@code extractelement}. */
  default Constant extractElement(Constant vector, Constant index) {
    return build(ConstantExprKeyType.extractElement(vector, index));
  }

  /** Makes {@code insertelement}. */
  default Constant insertElement(Constant vector, Constant element, Constant index) {
    return build(ConstantExprKeyType.insertElement(vector, element, index));
  }

  /** Makes {@code shufflevector}. In the mask, -1 asks for a poison lane. */
  default Constant shuffleVector(Constant first, Constant second, int... mask) {
    return build(ConstantExprKeyType.shuffleVector(first, second, Ints.asList(mask)));
  }

  /** Makes {@code extractvalue}. */
  default Constant extractValue(Constant aggregate, int... path) {
    return build(ConstantExprKeyType.extractValue(aggregate, Ints.asList(path)));
  }

  /** Makes {@code insertvalue}. */
  default Constant insertValue(Constant aggregate, Constant element, int... path) {
    return build(ConstantExprKeyType.insertValue(aggregate, element, Ints.asList(path)));
  }

  /** Makes a call of an intrinsic whose arguments decide the type of its result. */
  default Constant call(Intrinsic intrinsic, Constant... arguments) {
    return call(intrinsic, Signature.impliedResult(intrinsic, arguments), arguments);
  }

  /** Makes a call of an intrinsic with a given type of result. */
  default Constant call(Intrinsic intrinsic, Type result, Constant... arguments) {
    return build(ConstantExprKeyType.call(intrinsic, result, Arrays.asList(arguments)));
  }

  /** Makes a call with fast-math flags, whose arguments decide the type of its result. */
  default Constant call(Intrinsic intrinsic, Flags flags, Constant... arguments) {
    return call(intrinsic, flags, Signature.impliedResult(intrinsic, arguments), arguments);
  }

  /** Makes a call with fast-math flags and a given type of result. */
  default Constant call(Intrinsic intrinsic, Flags flags, Type result, Constant... arguments) {
    return build(
        ConstantExprKeyType.call(intrinsic, result, Arrays.asList(arguments)).withFlags(flags));
  }

  /** Makes a constrained float operation whose arguments decide the type of its result. */
  default Constant call(Constraint constraint, Constant... arguments) {
    return call(constraint, ConstrainedTypes.impliedResult(constraint, arguments), arguments);
  }

  /** Makes a constrained float operation with a given type of result. */
  default Constant call(Constraint constraint, Type result, Constant... arguments) {
    return build(ConstantExprKeyType.call(constraint, result, Arrays.asList(arguments)));
  }

  /**
   * Makes a call of a {@linkplain Context#operation pure operation} or a {@link LibraryFunction}.
   */
  default Constant call(GlobalFunction function, Constant... arguments) {
    return build(ConstantExprKeyType.call(function, Arrays.asList(arguments)));
  }
}
