package org.constir.folding.rules;

import static com.google.common.base.Preconditions.checkArgument;

import org.constir.folding.arithmetic.Conversions;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Casts of numbers and casts of casts. */
final class CastRules {
  private CastRules() {}

  static @Nullable Constant fold(
      Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
    if (!Literals.isNumber(value)) {
      return ofOthers(rules, opcode, flags, value, to);
    }
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT -> resize(rules, opcode, (ConstantInt) value, (IntegerType) to);
      case UI_TO_FP, SI_TO_FP ->
          rules
              .context()
              .floating(Conversions.toFloat(opcode, ((ConstantInt) value).value(), (FloatType) to));
      case FP_TRUNC, FP_EXT, FP_TO_UI, FP_TO_SI ->
          ofFloat(rules, opcode, ((ConstantFP) value).value(), to);
      default -> ofOthers(rules, opcode, flags, value, to);
    };
  }

  @DontInline
  private static @Nullable Constant ofOthers(
      Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
    Context context = rules.context();
    if (opcode == CastOpcode.PTR_TO_ADDR) {
      IntegerType address = rules.layout().indexType((PointerType) value.type().scalarType());
      checkArgument(to.scalarType() == address, "ptrtoaddr must give %s, not %s", address, to);
    }
    if (value instanceof PoisonValue) {
      return context.poison(to);
    } else if (value instanceof UndefValue) {
      return reachesEveryValue(opcode) ? context.undef(to) : context.zero(to);
    } else if (opcode != CastOpcode.ADDR_SPACE_CAST && Literals.isZero(value)) {
      return context.zero(to);
    }
    Constant merged =
        value instanceof CastConstantExpr inner ? pair(rules, inner, opcode, to) : null;
    if (merged != null) {
      return merged;
    } else if (opcode == CastOpcode.BITCAST) {
      return BitcastRules.fold(rules, value, to);
    }
    Constant lanes =
        to instanceof VectorType
            ? Lanes.map(rules, ConstantExprKeyType.cast(opcode, flags, value, to))
            : null;
    return lanes == null && rules.usesLayout()
        ? AddressRules.cast(rules, opcode, value, to)
        : lanes;
  }

  /** As LLVM counts it: fpext does not reach every value either, yet keeps undef. */
  private static boolean reachesEveryValue(CastOpcode opcode) {
    return switch (opcode) {
      case ZEXT, SEXT, UI_TO_FP, SI_TO_FP -> false;
      default -> true;
    };
  }

  /** Returns one cast that does the work of two, whatever the layout. */
  private static @Nullable Constant pair(
      Rules rules, CastConstantExpr first, CastOpcode second, Type to) {
    Constant source = first.source();
    return switch (first.opcode()) {
      case TRUNC, PTR_TO_INT ->
          second == CastOpcode.TRUNC ? rules.cast(first.opcode(), source, to) : null;
      case ZEXT -> isResize(second) ? rules.zextOrTrunc(source, to) : null;
      case SEXT ->
          isResize(second) && second != CastOpcode.ZEXT ? rules.sextOrTrunc(source, to) : null;
      case BITCAST, ADDR_SPACE_CAST ->
          second != first.opcode()
              ? null
              : source.type() == to ? source : rules.cast(second, source, to);
      default -> null;
    };
  }

  private static boolean isResize(CastOpcode opcode) {
    return opcode == CastOpcode.TRUNC || opcode == CastOpcode.ZEXT || opcode == CastOpcode.SEXT;
  }

  private static Constant resize(Rules rules, CastOpcode opcode, ConstantInt n, IntegerType type) {
    return type.width() <= Long.SIZE
        ? rules
            .context()
            .integer(type, WordArithmetic.resize(opcode, n.type().width(), n.lowBits()))
        : rules.context().integer(Conversions.resize(opcode, n.value(), type));
  }

  @DontInline
  private static Constant ofFloat(Rules rules, CastOpcode opcode, ApFloat value, Type to) {
    if (to instanceof FloatType real) {
      return rules.context().floating(value.convert(real.format()));
    }
    ApInt whole = Conversions.toInteger(opcode, value, (IntegerType) to);
    String sign = opcode == CastOpcode.FP_TO_SI ? "a signed" : "an unsigned";
    return whole == null
        ? rules.poison(to, "%s does not fit %s %s", value, sign, to)
        : rules.context().integer(whole);
  }
}
