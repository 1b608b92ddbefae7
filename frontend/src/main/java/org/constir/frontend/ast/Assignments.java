package org.constir.frontend.ast;

import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import java.util.List;
import org.constir.frontend.ast.Expr.Assignment.Result;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;

/** Types assignments, compound assignments and increments. */
final class Assignments {
  private Assignments() {}

  static Expr assign(Site site, Expr target, Expr value) {
    checkModifiable(site, target);
    return node(
        site, usualResult(site), List.of(target, Conversions.implicit(site, value, target.type())));
  }

  /** The right operand is evaluated before the target is read, as C++17 says and Clang does. */
  static Expr compound(Site site, BinaryOperator operator, Expr target, Expr operand) {
    if (!operator.hasAssignmentForm()) {
      throw site.error("there is no operator '" + operator.spelling() + "='");
    }
    Expr value = Conversions.rvalue(site, operand);
    if (value instanceof Expr.IntegerLiteral || value instanceof Expr.FloatLiteral) {
      return update(site, operator, target, value, usualResult(site));
    }
    Expr.Saved saved = new Expr.Saved(value);
    return new Expr.Let(
        site.position(), saved, value, update(site, operator, target, saved, usualResult(site)));
  }

  static Expr increment(Site site, BinaryOperator operator, Expr target, boolean postfix) {
    if (site.isCxx() && target.type().isBool()) {
      throw site.error("cannot increment or decrement a 'bool'");
    }
    CInteger unit =
        target.type() instanceof CInteger own && own.isBitPrecise() ? own : site.target().intType();
    return update(
        site,
        operator,
        target,
        site.integer(unit, 1),
        postfix ? Result.OLD_VALUE : usualResult(site));
  }

  private static Expr update(
      Site site, BinaryOperator operator, Expr target, Expr operand, Result result) {
    checkModifiable(site, target);
    Expr.Saved old = new Expr.Saved(Conversions.rvalue(site, target));
    Expr value =
        Conversions.implicit(site, Operators.binary(site, operator, old, operand), target.type());
    return node(site, result, List.of(target, value, old));
  }

  private static Result usualResult(Site site) {
    return site.isCxx() ? Result.TARGET : Result.NEW_VALUE;
  }

  private static Expr node(Site site, Result wanted, List<Expr> operands) {
    Expr target = operands.get(0);
    Result result =
        wanted == Result.TARGET && target.bitField().isPresent() ? Result.NEW_VALUE : wanted;
    CType value =
        target.type() instanceof CAtomic atomic ? atomic.value() : target.type().unqualified();
    return new Expr.Assignment(
        site.position(), result == Result.TARGET ? target.type() : value, result, operands);
  }

  private static void checkModifiable(Site site, Expr target) {
    CType type = target.type();
    if (target.category() != Expr.Category.LVALUE || type instanceof CArray || !type.isComplete()) {
      throw site.error("this '" + type + "' is not assignable");
    }
    for (CType part : Traverser.forGraph(Assignments::parts).breadthFirst(type)) {
      if (part.qualifiers().isConst()) {
        String reason = part == type ? "is const" : "has a const member";
        throw site.error("cannot assign to '" + type + "', which " + reason);
      }
    }
  }

  private static List<CType> parts(CType type) {
    if (type instanceof CRecord record) {
      return Lists.transform(record.fields(), CField::type);
    }
    return type instanceof CArray array ? List.of(array.elementType()) : List.of();
  }
}
