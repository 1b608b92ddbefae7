package org.constir.frontend.ast;

import org.constir.frontend.cast.Promotions;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Types {@code c ? a : b} and GNU's {@code a ?: b}. */
final class Conditionals {
  private Conditionals() {}

  static Expr elvis(Site site, Expr first, Expr otherwise) {
    Expr value = Conversions.rvalue(site, first);
    Expr.Saved saved = new Expr.Saved(value);
    return new Expr.Let(site.position(), saved, value, conditional(site, saved, saved, otherwise));
  }

  static Expr conditional(Site site, Expr condition, Expr ifTrue, Expr ifFalse) {
    Expr test = Conversions.condition(site, condition);
    if (site.isCxx() && areAlikeObjects(ifTrue, ifFalse)) {
      CType type = ifTrue.type().qualified(ifFalse.type().qualifiers());
      return new Expr.Conditional(site.position(), type, test, ifTrue, ifFalse);
    }
    Expr a = Conversions.rvalue(site, ifTrue);
    Expr b = Conversions.rvalue(site, ifFalse);
    // A throw takes the type of the other arm.
    if (site.isCxx() && a instanceof Expr.NonConstant thrown && a.type() instanceof CVoid) {
      a = new Expr.NonConstant(a.position(), b.type(), thrown.description());
    } else if (site.isCxx() && b instanceof Expr.NonConstant thrown && b.type() instanceof CVoid) {
      b = new Expr.NonConstant(b.position(), a.type(), thrown.description());
    }
    CType type = commonType(site, a, b);
    return new Expr.Conditional(
        site.position(),
        type,
        test,
        Conversions.explicit(site, a, type),
        Conversions.explicit(site, b, type));
  }

  private static boolean areAlikeObjects(Expr a, Expr b) {
    return a.isObject()
        && a.category() == b.category()
        && a.type().unqualified().equals(b.type().unqualified())
        && a.bitField().isEmpty()
        && b.bitField().isEmpty();
  }

  private static CType commonType(Site site, Expr a, Expr b) {
    if (a.type() instanceof CVoid || b.type() instanceof CVoid) {
      return site.target().voidType();
    }
    boolean arithmetic = a.type().isArithmetic() && b.type().isArithmetic();
    if (a.type().equals(b.type()) && (site.isCxx() || !arithmetic)) {
      return a.type();
    }
    CType common =
        arithmetic
            ? Promotions.commonType(
                    Conversions.promote(site, a).type(),
                    Conversions.promote(site, b).type(),
                    site.language())
                .orElse(null)
            : Operators.commonPointer(site, a, b);
    if (common == null) {
      throw site.error("incompatible operands of '?:': '" + a.type() + "' and '" + b.type() + "'");
    }
    return common;
  }
}
