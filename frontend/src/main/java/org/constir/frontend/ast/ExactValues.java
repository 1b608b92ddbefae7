package org.constir.frontend.ast;

import org.constir.frontend.cast.CastKind;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;

/** C23's rule that the initializer of a {@code constexpr} object must not change in conversion. */
final class ExactValues {
  private ExactValues() {}

  static void check(Site site, Expr value) {
    if (value instanceof Expr.InitList) {
      value.children().forEach(part -> check(site, (Expr) part));
      return;
    }
    Site at = site.at(value.position());
    if (value.type() instanceof CPointer
        && at.constant(Conversions.condition(at, value)).signum() != 0) {
      throw at.error("a constexpr pointer must be null");
    }
    if (value instanceof Expr.Cast cast && cast.isImplicit() && changes(at, cast)) {
      throw at.error(
          "this '%s' is not exactly a '%s', as constexpr needs"
              .formatted(cast.operand(0).type(), cast.type()));
    }
  }

  private static boolean changes(Site site, Expr.Cast cast) {
    Expr source = cast.operand(0);
    if (cast.kind() == CastKind.LVALUE_TO_RVALUE) {
      return false;
    } else if (cast.type() instanceof CIntegral type) {
      return source.type() instanceof CFloat
          || (source.type() instanceof CIntegral && !type.canRepresent(site.constant(source)));
    } else if (!(cast.type() instanceof CFloat)) {
      return false;
    }
    // Unlike !=, this is false for a NaN.
    Expr back = Conversions.explicit(site, cast, source.type());
    Expr differs =
        Operators.binary(
            site,
            BinaryOperator.OR,
            Operators.binary(site, BinaryOperator.LESS, back, source),
            Operators.binary(site, BinaryOperator.GREATER, back, source));
    return site.constant(differs).signum() != 0;
  }
}
