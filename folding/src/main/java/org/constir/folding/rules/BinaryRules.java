package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I1;

import org.constir.folding.KnownBits;
import org.constir.folding.analysis.BitAnalysis;
import org.constir.folding.arithmetic.FloatArithmetic;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.Nodes;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** The order in which the rules for binary operations apply, and the algebraic ones among them. */
final class BinaryRules {
  private BinaryRules() {}

  static @Nullable Constant fold(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    if (left instanceof ConstantInt a && right instanceof ConstantInt b) {
      return IntegerRules.fold(rules, opcode, a, b);
    } else if (left instanceof ConstantFP a && right instanceof ConstantFP b) {
      double result = WordArithmetic.evaluate(opcode, a.type(), a.lowBits(), b.lowBits());
      return Double.isNaN(result)
          ? onFloats(rules, opcode, a, b)
          : rules.context().floating(a.type(), result);
    }
    return left instanceof ConstantData && right instanceof ConstantData
        ? onLanes(rules, opcode, flags, left, right)
        : onOthers(rules, opcode, flags, left, right);
  }

  @DontInline
  private static @Nullable Constant onLanes(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return Lanes.map(rules, ConstantExprKeyType.binary(opcode, flags, left, right));
  }

  @DontInline
  private static Constant onFloats(
      Rules rules, BinaryOpcode opcode, ConstantFP left, ConstantFP right) {
    ApFloat result = FloatArithmetic.evaluate(opcode, left.value(), right.value());
    // Computing with an identity could change the bits of a NaN, or of a pair of doubles.
    boolean fragile = result.isNaN() || result.format() == FloatFormat.PPC_FP128;
    Constant same = fragile ? identity(opcode, left, right) : null;
    return same != null ? same : rules.context().floating(result);
  }

  /** The laws for all that is not two numbers: undef, poison, vectors and expressions. */
  @DontInline
  private static @Nullable Constant onOthers(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    Type type = typeOf(right);
    Constant same = identity(opcode, left, right);
    if (same != null && !FloatRules.mayBeFlushed(rules, same)) {
      return same;
    } else if (left instanceof PoisonValue || right instanceof PoisonValue) {
      return rules.context().poison(type);
    }
    Constant lanes = type instanceof VectorType ? onLanes(rules, opcode, flags, left, right) : null;
    if (lanes != null) {
      return lanes;
    } else if (left instanceof UndefValue || right instanceof UndefValue) {
      return UndefRules.binary(rules, opcode, left, right);
    } else if (opcode.isFloatingPoint()) {
      return null;
    } else if (opcode.isCommutative() && left instanceof ConstantInt) {
      return rules.binary(
          opcode, rules.carriedFlags(flags, left, right), /* left= */ right, /* right= */ left);
    }
    Constant simpler = algebra(rules, opcode, type, left, right);
    return simpler != null ? simpler : fromAddresses(rules, opcode, type, left, right);
  }

  /** x op identity is x itself, even a signaling NaN. */
  private static @Nullable Constant identity(BinaryOpcode opcode, Constant left, Constant right) {
    if (opcode.isCommutative() && isRightIdentity(opcode, left)) {
      return right;
    }
    return isRightIdentity(opcode, right) ? left : null;
  }

  private static boolean isRightIdentity(BinaryOpcode opcode, Constant right) {
    return switch (opcode) {
      case ADD, SUB, OR, XOR, SHL, LSHR, ASHR, FSUB -> Literals.isZero(right);
      case MUL, UDIV, SDIV, FMUL, FDIV -> Literals.isOne(right);
      case AND -> Literals.isAllOnes(right);
      case FADD -> Literals.isNegativeZero(right);
      case UREM, SREM, FREM -> false;
    };
  }

  /** Laws that hold whatever the value of the operand that is not a number. */
  private static @Nullable Constant algebra(
      Rules rules, BinaryOpcode opcode, Type type, Constant left, Constant right) {
    if (type == I1 && opcode.isShift()) {
      return left; // The only defined amount is 0.
    }
    boolean partial = opcode.isShift() || opcode.isIntegerDivision();
    ApInt number = partial ? Literals.integer(right) : null;
    Constant poison = number == null ? null : IntegerRules.poisonFor(rules, opcode, type, number);
    if (poison != null) {
      return poison;
    } else if (absorbs(opcode, right)) {
      return right;
    } else if (absorbs(opcode, left) || (partial && Literals.isZero(left))) {
      return left;
    } else if (isRemainder(opcode) && number != null && number.isOne()) {
      return rules.context().zero(type);
    }
    Constant regrouped = regroup(rules, opcode, left, right);
    return regrouped == null && type == I1 ? oneBit(rules, opcode, left, right) : regrouped;
  }

  /** {@code x * 0} and {@code x & 0} are 0, and {@code x | -1} is -1. */
  private static boolean absorbs(BinaryOpcode opcode, Constant operand) {
    return switch (opcode) {
      case MUL, AND -> Literals.isZero(operand);
      case OR -> Literals.isAllOnes(operand);
      default -> false;
    };
  }

  private static boolean isRemainder(BinaryOpcode opcode) {
    return opcode == BinaryOpcode.UREM || opcode == BinaryOpcode.SREM;
  }

  /** (x op a) op b is x op (a op b), which is simpler when a and b are numbers. */
  private static @Nullable Constant regroup(
      Rules rules, BinaryOpcode opcode, Constant left, Constant right) {
    return opcode.isAssociative()
            && left instanceof BinaryConstantExpr inner
            && inner.opcode() == opcode
            && !Literals.isSymbolic(inner.right())
            && !Literals.isSymbolic(right)
        ? rules.binary(opcode, inner.left(), rules.binary(opcode, inner.right(), right))
        : null;
  }

  /** On one bit, a sum is an xor; the only divisor is 1. */
  private static @Nullable Constant oneBit(
      Rules rules, BinaryOpcode opcode, Constant left, Constant right) {
    return switch (opcode) {
      case ADD, SUB -> rules.xor(left, right);
      case UDIV, SDIV -> left;
      case UREM, SREM -> rules.context().bool(false);
      default -> null;
    };
  }

  /** Laws that use what is known about addresses. LLVM leaves add and xor as they are. */
  private static @Nullable Constant fromAddresses(
      Rules rules, BinaryOpcode opcode, Type result, Constant left, Constant right) {
    if (!rules.usesLayout() || !(result instanceof IntegerType type)) {
      return null;
    }
    return switch (opcode) {
      case ADD, XOR -> null;
      case SUB -> AddressRules.distance(rules, type, left, right);
      case AND -> fromKnownBits(rules, opcode, left, right);
      // The alignment of an address may decide these; a run-time value seldom repays the search.
      default ->
          Nodes.hasPlaceholder(left) || Nodes.hasPlaceholder(right)
              ? null
              : fromKnownBits(rules, opcode, left, right);
    };
  }

  /** A result whose every bit is known is a number, and a mask that clears no bit does nothing. */
  @DontInline
  private static @Nullable Constant fromKnownBits(
      Rules rules, BinaryOpcode opcode, Constant left, Constant right) {
    KnownBits a = BitAnalysis.shallow(rules, left);
    KnownBits b = BitAnalysis.shallow(rules, right);
    ApInt value = BitAnalysis.binary(opcode, a, b).value().orElse(null);
    boolean masks = opcode == BinaryOpcode.AND;
    if (masks && clearsNothing(b, a)) {
      return left;
    } else if (masks && clearsNothing(a, b)) {
      return right;
    }
    return value == null ? null : rules.context().integer(value);
  }

  private static boolean clearsNothing(KnownBits mask, KnownBits value) {
    return mask.ones().or(value.zeros()).isAllOnes();
  }
}
