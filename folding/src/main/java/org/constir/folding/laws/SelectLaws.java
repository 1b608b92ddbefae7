package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;
import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.select;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantVector;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Nodes;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** {@code select}. The arm that is not chosen may be poison, which most of these must allow for. */
final class SelectLaws {
  static final List<Law> ALL =
      List.of(
          law(select(POISON, X, Y), POISON),
          law(
              select(UNDEF, X, Y),
              Y,
              when("y is a literal", match -> Shapes.isLiteral(match.get(Y)))),
          law(select(UNDEF, X, Y), X),
          law("the condition is known", SelectLaws::decided, SELECT),
          law(select(Z, X, X), X),
          law(select(Z, POISON, X), X),
          law(select(Z, X, POISON), X),
          law(select(Z, UNDEF, X), X, noMorePoisonous(X, Z)),
          law(select(Z, X, UNDEF), X, noMorePoisonous(X, Z)),
          law("one value is each arm where that is chosen", SelectLaws::byCases, SELECT),
          law(
                  "two literal vectors differ only in undef or poison lanes",
                  SelectLaws::mergeLanes,
                  SELECT)
              .onlyFor(
                  operand(1, Outline.shapes(ConstantKind.VECTOR)),
                  operand(2, Outline.shapes(ConstantKind.VECTOR))),
          law("as an and or an or, it reduces without exposing poison", SelectLaws::asLogic, SELECT)
              .onlyFor(operand(1, Outline.NUMBERS), operand(2, Outline.NUMBERS)));

  private SelectLaws() {}

  private static Law.Guard noMorePoisonous(Term.Variable value, Term.Variable other) {
    return when(
        value + " is poison only where " + other + " is",
        match -> match.analysis().isNoMorePoisonous(match.get(value), match.get(other)));
  }

  private static @Nullable Constant decided(Scope scope, ConstantExprKeyType select) {
    Constant condition = select.operand(0);
    Analysis analysis = scope.analysis();
    // With no facts, a condition that the laws could decide would be a literal by now.
    ApInt outcome =
        Shapes.isLiteral(condition) || !analysis.knowledge().isEmpty()
            ? analysis.estimate(condition).value()
            : null;
    return outcome == null ? null : select.operand(outcome.isOne() ? 1 : 2);
  }

  private static @Nullable Constant mergeLanes(Scope scope, ConstantExprKeyType select) {
    Constant ifTrue = select.operand(1);
    Constant ifFalse = select.operand(2);
    if (!(ifTrue instanceof ConstantVector || ifFalse instanceof ConstantVector)
        || !Shapes.isLiteral(ifTrue)
        || !Shapes.isLiteral(ifFalse)) {
      return null;
    }
    List<Constant> lanes = new ArrayList<>();
    for (int i = 0; i < Members.count(select.type()); i++) {
      Constant a = requireNonNull(Members.at(ifTrue, i));
      Constant b = requireNonNull(Members.at(ifFalse, i));
      if (a != b && !a.isUndefOrPoison() && !b.isUndefOrPoison()) {
        return null;
      }
      lanes.add(a instanceof PoisonValue || !b.isUndefOrPoison() ? b : a);
    }
    return scope.context().aggregate(select.type(), lanes);
  }

  private static @Nullable Constant byCases(Scope scope, ConstantExprKeyType select) {
    Constant condition = select.operand(0);
    if (Shapes.isLiteral(condition)
        || Literals.anyOperand(select, Shapes::hasUndefLane)
        || !armsMayMeet(scope.analysis(), select)
        || !scope.canSuppose()) {
      return null;
    }
    Arm first = Arm.of(new Case(scope, condition, true), select.operand(1));
    Arm second = Arm.of(new Case(scope, condition, false), select.operand(2));
    if (first.reduced == second.reduced) {
      return first.reduced;
    } else if (typeOf(condition) == select.type()) {
      if (Shapes.isAllOnes(first.reduced) && Shapes.isZero(second.reduced)) {
        return condition;
      }
      Constant negated = Shapes.complemented(condition);
      if (negated != null && Shapes.isZero(first.reduced) && Shapes.isAllOnes(second.reduced)) {
        return negated;
      }
    }
    return first.mayBe(second.value, condition)
        ? second.value
        : second.mayBe(first.value, condition) ? first.value : null;
  }

  /** An arm that the condition leaves alone must be what the other comes to. */
  private static boolean armsMayMeet(Analysis analysis, ConstantExprKeyType select) {
    Constant condition = select.operand(0);
    Constant a = select.operand(1);
    Constant b = select.operand(2);
    if (Shapes.isLiteral(a) && Shapes.isLiteral(b)) {
      return typeOf(condition) == select.type();
    }
    boolean onFirst = bearsOn(analysis, condition, a);
    boolean onSecond = bearsOn(analysis, condition, b);
    return onFirst == onSecond
        ? onFirst
        : Shapes.isLiteral(onFirst ? b : a) || analysis.mayRelate(a, b);
  }

  /** Returns false if a condition is unlikely to say what an arm is. */
  private static boolean bearsOn(Analysis analysis, Constant condition, Constant arm) {
    // An order of two unknowns leaves each of them many values.
    boolean ordersUnknowns =
        opcodeOf(condition) instanceof IntPredicate predicate
            && !predicate.isEquality()
            && condition.operand(0) instanceof Placeholder
            && condition.operand(1) instanceof Placeholder
            && !Shapes.isBoolean(typeOf(arm));
    return !Shapes.isLiteral(arm)
        && (Nodes.operandCount(arm) > 0 || (Shapes.hasBits(typeOf(arm)) && !ordersUnknowns))
        && analysis.mayRelate(condition, arm);
  }

  /** One arm, and what it comes to where it is chosen. */
  private record Arm(Case chosen, Constant value, Constant reduced) {
    static Arm of(Case chosen, Constant value) {
      return new Arm(chosen, value, chosen.valueOf(value));
    }

    /** Returns whether another value may stand for this arm where it is chosen. */
    boolean mayBe(Constant other, Constant condition) {
      if (reduced == other || reduced instanceof PoisonValue) {
        return true;
      }
      Case reversed = chosen.reversed();
      return (chosen.agree(value, reduced, other)
              || (reversed != null && reversed.agree(value, reversed.valueOf(value), other)))
          && chosen.scope().analysis().isNoMorePoisonous(other, condition, value);
    }
  }

  /**
   * {@code select a, b, false} is {@code a & b}, but for being false where a is and b is poison.
   */
  private static @Nullable Constant asLogic(Scope scope, ConstantExprKeyType select) {
    Constant a = select.operand(0);
    if (typeOf(a) != select.type()) {
      return null;
    }
    boolean isAnd = Shapes.isZero(select.operand(2));
    if (!isAnd && !Shapes.isAllOnes(select.operand(1))) {
      return null;
    }
    Constant b = select.operand(isAnd ? 1 : 2);
    Constant result =
        scope.reduceAside(
            Spelling.inOrder(ConstantExprKeyType.binary(isAnd ? AND : OR, Flags.NONE, a, b)));
    Constant shortCircuit = scope.bool(select.type(), !isAnd);
    return result == null
            || result == a
            || result == shortCircuit
            || scope.analysis().isNoMorePoisonous(b, a)
        ? result
        : null;
  }
}
