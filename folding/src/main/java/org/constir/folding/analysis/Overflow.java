package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.UGE;

import org.constir.folding.IntRange;
import org.constir.folding.facts.Estimate;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The signed or unsigned overflow of a sum, a difference, a product or a left shift. */
public record Overflow(BinaryOpcode opcode, boolean signed) {
  /** Returns the overflow that an intrinsic such as {@code sadd.with.overflow} reports. */
  public static @Nullable Overflow checkedBy(@Nullable Opcode opcode) {
    if (!(opcode instanceof Intrinsic intrinsic)) {
      return null;
    }
    return switch (intrinsic) {
      case SADD_WITH_OVERFLOW -> new Overflow(ADD, true);
      case UADD_WITH_OVERFLOW -> new Overflow(ADD, false);
      case SSUB_WITH_OVERFLOW -> new Overflow(SUB, true);
      case USUB_WITH_OVERFLOW -> new Overflow(SUB, false);
      case SMUL_WITH_OVERFLOW -> new Overflow(MUL, true);
      case UMUL_WITH_OVERFLOW -> new Overflow(MUL, false);
      default -> null;
    };
  }

  /** Returns the flag that promises that this does not happen. */
  public Flags promise() {
    return signed ? NSW : NUW;
  }

  public boolean isImpossible(Analysis analysis, Constant left, Constant right) {
    Estimate a = analysis.estimate(left);
    return (canDouble(a) && representable(a).contains(exact(a, analysis.estimate(right))))
        || (opcode == SUB && analysis.holds(signed ? EQ : UGE, left, right));
  }

  boolean isCertain(Estimate a, Estimate b) {
    return canDouble(a) && representable(a).intersect(exact(a, b)).isEmpty();
  }

  private static boolean canDouble(Estimate operand) {
    return operand.width() <= ApInt.MAX_WIDTH / 2;
  }

  /** Twice the width holds every result. */
  private IntRange exact(Estimate a, Estimate b) {
    return doubled(a.range()).binary(opcode, Flags.NONE, doubled(b.range()));
  }

  private IntRange representable(Estimate operand) {
    return doubled(IntRange.full(operand.width()));
  }

  private IntRange doubled(IntRange range) {
    return range.cast(signed ? SEXT : ZEXT, Flags.NONE, 2 * range.width());
  }
}
