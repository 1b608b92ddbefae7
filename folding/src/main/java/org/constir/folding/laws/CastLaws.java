package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.op;
import static org.constir.ir.CastOpcode.BITCAST;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;

import java.util.List;
import org.constir.folding.facts.Estimate;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.jspecify.annotations.Nullable;

/** Casts that undo each other. Each law applies only if it ends in the type that it began with. */
final class CastLaws {
  static final List<Law> ALL =
      List.of(
          law(op(TRUNC, op(ZEXT, X)), X),
          law(op(TRUNC, op(SEXT, X)), X),
          law(op(BITCAST, X), X),
          law(op(BITCAST, op(BITCAST, X)), X),
          law("an extension restores the bits that were cut off", CastLaws::restore, ZEXT, SEXT)
              .onlyFor(operand(0, Outline.shapes(ConstantKind.CAST))));

  private CastLaws() {}

  private static @Nullable Constant restore(Scope scope, ConstantExprKeyType extension) {
    if (!(extension.operand(0) instanceof CastConstantExpr cut)
        || cut.opcode() != TRUNC
        || cut.source().type() != extension.type()) {
      return null;
    }
    Estimate whole = scope.analysis().estimate(cut.source());
    int lost = whole.width() - scope.analysis().width(cut.type());
    boolean restores =
        extension.opcode() == ZEXT
            ? cut.flags().contains(NUW) || whole.bits().leadingZeros() >= lost
            : cut.flags().contains(NSW) || whole.signBits() > lost;
    return restores ? cut.source() : null;
  }
}
