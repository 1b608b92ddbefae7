package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.SDIV;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.CastOpcode.PTR_TO_ADDR;
import static org.constir.ir.CastOpcode.PTR_TO_INT;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Intrinsic.PTRMASK;
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import java.util.List;
import org.constir.folding.address.GepCursor;
import org.constir.folding.address.PointerCasts;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.PoisonValue;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/** Address arithmetic. A result must be the same pointer, and not just have the same address. */
final class PointerLaws {
  private static final int MOST_STEPS = 6;

  static final List<Law> ALL =
      List.of(
          law("an index is poison", PointerLaws::poisonIndex, GET_ELEMENT_PTR),
          law("every step is zero", PointerLaws::nowhere, GET_ELEMENT_PTR),
          law("p + (q - p) is q, within one object", PointerLaws::toOther, GET_ELEMENT_PTR),
          law(op(PTRMASK, UNDEF, X), ZERO),
          law(op(PTRMASK, ZERO, X), ZERO),
          law(op(PTRMASK, X, UNDEF), X),
          law(op(PTRMASK, X, op(PTR_TO_INT, X)), X),
          law(op(PTRMASK, X, op(PTR_TO_ADDR, X)), X),
          law(op(PTRMASK, op(PTRMASK, X, Y), Y), op(PTRMASK, X, Y)),
          law(op(PTRMASK, X, Y), X, when("y clears no bit of x", PointerLaws::clearsNothing)));

  private PointerLaws() {}

  private static @Nullable Constant poisonIndex(Scope scope, ConstantExprKeyType gep) {
    return Literals.anyOperand(gep, PoisonValue.class::isInstance)
        ? scope.poison(gep.type())
        : null;
  }

  private static @Nullable Constant nowhere(Scope scope, ConstantExprKeyType gep) {
    DataLayout layout = scope.analysis().layout();
    boolean fixed = layout.hasFixedSize(gep.sourceElementType());
    for (GepCursor step = new GepCursor(gep); step.next(); ) {
      boolean stays =
          Shapes.isZero(step.index())
              || (fixed && (step.isField() ? step.fieldOffset(layout) : step.stride(layout)) == 0);
      if (!stays) {
        return null;
      }
    }
    return gep.operand(0).type() == gep.type() && gep.inRange().isEmpty() ? gep.operand(0) : null;
  }

  private static @Nullable Constant toOther(Scope scope, ConstantExprKeyType gep) {
    DataLayout layout = scope.analysis().layout();
    if (gep.operandCount() != 2
        || gep.inRange().isPresent()
        || !layout.hasFixedSize(gep.sourceElementType())
        || gep.operand(1).type().scalarType()
            != layout.indexType((PointerType) gep.type().scalarType())) {
      return null;
    }
    Constant p = gep.operand(0);
    Constant bytes = dividend(gep.operand(1), layout.allocSize(gep.sourceElementType()));
    if (bytes == null
        || !Shapes.is(bytes, SUB)
        || PointerCasts.pointerUnder(bytes.operand(1)) != p) {
      return null;
    }
    Constant q = PointerCasts.pointerUnder(bytes.operand(0));
    return q != null && q.type() == gep.type() && origin(q) == origin(p) ? q : null;
  }

  /** Returns what an index is, exactly, the quotient of by a size. */
  private static @Nullable Constant dividend(Constant index, long size) {
    if (size == 1) {
      return index;
    }
    boolean divides = Shapes.is(index, SDIV, EXACT);
    ApInt by = divides || Shapes.is(index, ASHR, EXACT) ? Shapes.number(index.operand(1)) : null;
    if (by == null || !Literals.isBelow(by, divides ? Long.MAX_VALUE : Long.SIZE - 1)) {
      return null;
    }
    return (divides ? by.word(0) : 1L << by.word(0)) == size ? index.operand(0) : null;
  }

  /** Returns the pointer that another was derived from, and whose object it may access. */
  private static Constant origin(Constant pointer) {
    Constant base = pointer;
    for (int i = 0; i < MOST_STEPS && Shapes.is(base, GET_ELEMENT_PTR); i++) {
      base = base.operand(0);
    }
    return base;
  }

  private static boolean clearsNothing(Match match) {
    ApInt kept = match.estimate(Y).bits().ones();
    return kept.or(match.estimate(X).bits().zeros().truncate(kept.width())).isAllOnes();
  }
}
