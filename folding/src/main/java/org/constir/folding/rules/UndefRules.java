package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.UndefValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.Type;

/**
 * Binary operations with an undef operand. The result is undef if some choice of that operand gives
 * any result; otherwise it is the result of one convenient choice.
 */
final class UndefRules {
  private UndefRules() {}

  /** The other operand is neither poison nor the operation's identity. */
  @DontInline
  static Constant binary(Rules rules, BinaryOpcode opcode, Constant left, Constant right) {
    Context context = rules.context();
    Type type = typeOf(left);
    Constant undef = context.undef(type);
    boolean both = left == right;
    return switch (opcode) {
      case ADD, SUB -> undef;
      case XOR -> both ? context.zero(type) : undef; // The idiom that clears a register.
      case AND -> both ? undef : context.zero(type);
      case OR -> both ? undef : context.allOnes(type);
      case MUL -> both || isOdd(left) || isOdd(right) ? undef : context.zero(type);
      case UDIV, SDIV, UREM, SREM ->
          right == undef || right.isZero()
              ? rules.poison(type, "the divisor %s zero", right == undef ? "may be" : "is")
              : context.zero(type);
      case SHL, LSHR, ASHR ->
          right instanceof UndefValue
              ? rules.poison(type, "an undef shift amount may be too large")
              : context.zero(type);
      case FSUB -> both || Literals.isNegativeZero(left) ? undef : nan(context, type);
      case FADD, FMUL, FDIV, FREM -> both ? undef : nan(context, type);
    };
  }

  private static boolean isOdd(Constant value) {
    ApInt n = Literals.integer(value);
    return n != null && n.testBit(0);
  }

  private static Constant nan(Context context, Type type) {
    FloatType scalar = (FloatType) type.scalarType();
    return Literals.shaped(type, context.floating(ApFloat.nan(scalar.format())));
  }
}
