package org.constir.folding.analysis;

import org.constir.folding.address.Address;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.ShuffleVectorConstantExpr;
import org.constir.ir.Traversal;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Where undef and poison can come from. */
public final class Definedness {
  private final Rules rules;
  private final Traversal<Boolean> mayHold;

  /** An instance remembers its answers, and is for one thread. */
  public Definedness(Rules rules) {
    this.rules = rules;
    this.mayHold =
        Traversal.of(
            (node, operands) ->
                operands.contains(true)
                    || node.isUndefOrPoison()
                    || (node instanceof ConstantExpr operation && mayCreate(rules, operation)));
  }

  public @Nullable Constant freeze(Constant value) {
    return rules.query(
        () -> "freeze " + value,
        () ->
            mayBeUndefOrPoison(value)
                ? rules.decline("the value may be undef or poison, so its choice is the program's")
                : value);
  }

  public boolean mayBeUndefOrPoison(Constant value) {
    return value.hasPlaceholder()
        ? !Analysis.forQuestion(rules).isDefined(value)
        : mayHold.apply(value);
  }

  /** Returns whether the operation can give poison for operands that are well defined. */
  static boolean mayCreate(Rules rules, ConstantExpr node) {
    if (node.flags().canCreatePoison()) {
      return !(node instanceof GetElementPtrConstantExpr gep && staysWithinVariable(rules, gep));
    }
    return switch (node.kind()) {
      case BINARY -> !isAlwaysDefined((BinaryConstantExpr) node);
      case CAST ->
          switch (((CastConstantExpr) node).opcode()) {
            case FP_TO_SI, FP_TO_UI, ADDR_SPACE_CAST -> true;
            default -> false;
          };
      case EXTRACT_ELEMENT, INSERT_ELEMENT -> {
        int lanes = ((VectorType) node.operand(0).type()).length();
        ApInt index = Literals.integer(node.operand(node.operandCount() - 1));
        yield index == null || !Literals.isBelow(index, lanes);
      }
      case SHUFFLE_VECTOR -> ((ShuffleVectorConstantExpr) node).mask().contains(-1);
      case INTRINSIC ->
          switch (((IntrinsicConstantExpr) node).opcode()) {
            case ABS, CTLZ, CTTZ -> !node.operand(1).isZero();
            case EXPERIMENTAL_CTTZ_ELTS -> true;
            case FREXP, LRINT, LLRINT, LROUND, LLROUND -> true; // Some results are unspecified.
            case SSHL_SAT, USHL_SAT, SMUL_FIX, UMUL_FIX, VSCALE, STEPVECTOR -> true;
            case VECTOR_EXTRACT, VECTOR_INSERT, EXPERIMENTAL_VP_REVERSE -> true;
            case VECTOR_SPLICE_LEFT, VECTOR_SPLICE_RIGHT -> node.type().isScalable();
            case MASKED_LOAD, LOAD_RELATIVE, EXPERIMENTAL_CONSTRAINED, CALL -> true;
            default -> false;
          };
      default -> false;
    };
  }

  private static boolean staysWithinVariable(Rules rules, GetElementPtrConstantExpr gep) {
    if (!(gep.type() instanceof PointerType) || gep.sourceElementType() != IntegerType.I8) {
      return false;
    }
    Address address = Address.of(rules.layout(), gep);
    return address.base() == gep.base()
        && gep.indices().stream()
            .allMatch(i -> i.type() == IntegerType.of(address.offset().width()))
        && address.isWithinOrPastEnd(rules.layout());
  }

  private static boolean isAlwaysDefined(BinaryConstantExpr node) {
    BinaryOpcode opcode = node.opcode();
    if (!opcode.isShift() && !opcode.isIntegerDivision()) {
      return true;
    }
    boolean signed = opcode == BinaryOpcode.SDIV || opcode == BinaryOpcode.SREM;
    ApInt right = Literals.integer(node.right());
    return right != null
        && IntegerArithmetic.isDefinedFor(opcode, right)
        && !(signed && right.isAllOnes());
  }
}
