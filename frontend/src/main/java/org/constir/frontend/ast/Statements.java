package org.constir.frontend.ast;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Checks the statements that have rules of their own. */
final class Statements {
  private Statements() {}

  static Stmt returning(Site site, Function function, @Nullable Expr result) {
    CType type = function.type().resultType();
    Expr value = result == null ? new Expr.Zero(site.position(), site.target().voidType()) : result;
    if (type instanceof CVoid != value.type() instanceof CVoid) {
      throw site.error(
          "'" + function.name() + "' returns '" + type + "', not '" + value.type() + "'");
    }
    return new Stmt.Return(
        site.position(),
        function,
        type instanceof CVoid
            ? Conversions.discard(value)
            : Conversions.implicit(site, value, type));
  }

  static Expr expression(Site site, List<Stmt> statements) {
    List<AstNode> children = new ArrayList<>(statements);
    Expr value = new Expr.Zero(site.position(), site.target().voidType());
    if (!statements.isEmpty() && Iterables.getLast(statements) instanceof Stmt.Evaluate last) {
      children.remove(children.size() - 1);
      value = Conversions.rvalue(site, last.operand(0));
    }
    children.add(value);
    return new Expr.Statements(site.position(), value.type(), children);
  }

  static Stmt switchOn(Site site, Expr controller, Stmt body) {
    Expr value = Conversions.promote(site, controller);
    if (!(value.type() instanceof CIntegral type)) {
      throw site.error("cannot switch on a '" + value.type() + "'");
    }
    List<Stmt.Switch.Arm> arms = new ArrayList<>();
    Stmt.Case fallback = null;
    for (AstNode node :
        Traverser.forGraph(Statements::childrenInSameSwitch).depthFirstPreOrder(body)) {
      if (!(node instanceof Stmt.Case label)) {
        continue;
      }
      if (!label.bounds.isEmpty()) {
        arms.add(
            new Stmt.Switch.Arm(
                wrap(label.bounds.get(0), type), wrap(label.bounds.get(1), type), label));
      } else if (fallback == null) {
        fallback = label;
      } else {
        throw new AstException(label.position(), "a second default label in one switch");
      }
    }
    arms.removeIf(arm -> arm.low().compareTo(arm.high()) > 0);
    arms.sort(Comparator.comparing(Stmt.Switch.Arm::low));
    for (int i = 1; i < arms.size(); i++) {
      Stmt.Switch.Arm arm = arms.get(i);
      if (arm.low().compareTo(arms.get(i - 1).high()) <= 0) {
        throw new AstException(arm.label().position(), "duplicate case value " + arm.low());
      }
    }
    return new Stmt.Switch(site.position(), value, body, arms, fallback);
  }

  private static List<AstNode> childrenInSameSwitch(AstNode node) {
    return node instanceof Expr || node instanceof Stmt.Switch ? List.of() : node.children();
  }

  private static BigInteger wrap(BigInteger value, CIntegral type) {
    ApInt bits = ApInt.of(type.width(), value);
    return type.isSigned() ? bits.toBigInteger() : bits.toUnsignedBigInteger();
  }
}
