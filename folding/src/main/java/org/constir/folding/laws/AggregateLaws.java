package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.op;
import static org.constir.ir.OtherOpcode.INSERT_VALUE;

import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ExtractValueConstantExpr;
import org.jspecify.annotations.Nullable;

/** Insertions that change nothing. The default folder already sees through one to extract. */
final class AggregateLaws {
  static final List<Law> ALL =
      List.of(
          law(op(INSERT_VALUE, X, POISON), X),
          law(op(INSERT_VALUE, X, UNDEF), X, VectorLaws.neverPoison(X)),
          law("a member is put back where it came from", AggregateLaws::putBack, INSERT_VALUE));

  private AggregateLaws() {}

  /** The other members are the source's own, or may become so. */
  private static @Nullable Constant putBack(Scope scope, ConstantExprKeyType insertion) {
    if (!(insertion.operand(1) instanceof ExtractValueConstantExpr member)
        || member.aggregate().type() != insertion.type()
        || !member.path().equals(insertion.indices())) {
      return null;
    }
    Constant into = insertion.operand(0);
    Constant source = member.aggregate();
    return into == source || VectorLaws.mayBecome(scope.analysis(), into, source) ? source : null;
  }
}
