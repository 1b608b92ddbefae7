package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Outline.operand;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NNEG;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.Intrinsic.SMAX;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMIN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.Overflow;
import org.constir.folding.engine.Rules;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * Gives one spelling to operations that mean the same, so that they are one node. Each of these
 * laws makes one operation in place of one, and keeps the flags that still hold.
 */
final class Spelling {
  static final String COMMUTED = "operands that commute are in a fixed order, a literal last";

  static final List<Law> ALL =
      List.of(
          law("x - c is x + -c", Spelling::addNegation, SUB).onlyFor(operand(1, Outline.LITERAL)),
          law("-1 - x is ~x", Spelling::complement, SUB).onlyFor(operand(0, Outline.NUMBERS)),
          law(
                  "numbers that are added and subtracted in turn are summed",
                  Spelling::sum,
                  ADD,
                  SUB,
                  XOR)
              .onlyFor(operand(0, Outline.LITERAL), operand(1, Outline.LITERAL)),
          law(
                  "(x op c) op d is x op (c op d)",
                  Spelling::regroup,
                  MUL,
                  AND,
                  OR,
                  XOR,
                  SMIN,
                  SMAX,
                  UMIN,
                  UMAX)
              .onlyFor(operand(1, Outline.LITERAL)),
          law("two shifts by numbers are one", Spelling::shiftOnce, SHL, LSHR, ASHR)
              .onlyFor(operand(1, Outline.LITERAL)),
          law("(x / c) / d is x / (c * d)", Spelling::divideOnce, UDIV)
              .onlyFor(operand(1, Outline.LITERAL)),
          law("a chain of casts is one cast", Spelling::castOnce, TRUNC, ZEXT, SEXT));

  static final LawIndex INDEX = new LawIndex(ALL);

  private Spelling() {}

  /** Returns the operation with the operands that commute in their fixed order. */
  @DontInline
  static ConstantExprKeyType inOrder(ConstantExprKeyType operation) {
    Opcode opcode = operation.opcode();
    if (!(opcode instanceof ComparePredicate
            || Shapes.isCommutative(operation.unconstrained().opcode()))
        || !isOutOfOrder(operation.operand(0), operation.operand(1))) {
      return operation;
    }
    Constant left = operation.operand(0);
    Constant right = operation.operand(1);
    if (opcode instanceof ComparePredicate predicate) {
      return ConstantExprKeyType.compare(predicate.swapped(), operation.flags(), right, left);
    }
    if (opcode instanceof BinaryOpcode binary) {
      return ConstantExprKeyType.binary(
          binary, operation.flags(), /* left= */ right, /* right= */ left);
    }
    List<Constant> swapped = new ArrayList<>(operation.operands());
    Collections.swap(swapped, 0, 1);
    return operation.withOperands(swapped);
  }

  private static boolean isOutOfOrder(Constant left, Constant right) {
    int byRank = rank(left) - rank(right);
    return byRank != 0 ? byRank > 0 : Constant.ORDER.compare(left, right) > 0;
  }

  /** Run-time values come first, then link-time values, then literals. */
  private static int rank(Constant value) {
    return Nodes.hasPlaceholder(value) ? 0 : Shapes.isLiteral(value) ? 2 : 1;
  }

  /** An unsigned promise has no form as a sum, so it keeps the difference. */
  private static @Nullable Constant addNegation(Scope scope, ConstantExprKeyType difference) {
    Constant c = difference.operand(1);
    if (!isNumbers(c) || difference.flags().contains(NUW)) {
      return null;
    }
    Estimate numbers = scope.analysis().estimate(c);
    Flags flags =
        numbers.allows(ApInt.signedMin(numbers.width())) ? Flags.NONE : difference.flags();
    return scope.rules().binary(ADD, flags, difference.operand(0), scope.rules().neg(c));
  }

  private static @Nullable Constant complement(Scope scope, ConstantExprKeyType difference) {
    return Shapes.isAllOnes(difference.operand(0))
        ? scope.rules().not(difference.operand(1))
        : null;
  }

  /** A literal whose every use has the same value. */
  private static boolean isNumbers(Constant value) {
    return Shapes.isLiteral(value) && !Shapes.hasUndefLane(value);
  }

  /** Numbers plus or minus a value: {@code x + c}, {@code x - c}, {@code c - x} or {@code ~x}. */
  private record Step(Constant value, boolean negated, Constant numbers) {
    static @Nullable Step of(Rules rules, @Nullable ConstantExprKeyType operation) {
      if (operation == null || !(operation.opcode() instanceof BinaryOpcode opcode)) {
        return null;
      }
      Constant left = operation.operand(0);
      Constant right = operation.operand(1);
      if (opcode == SUB && isNumbers(left)) {
        return new Step(right, true, left);
      } else if (opcode == XOR && Shapes.isAllOnes(right)) {
        return new Step(left, true, right);
      }
      return (opcode == ADD || opcode == SUB) && isNumbers(right)
          ? new Step(left, false, opcode == ADD ? right : rules.neg(right))
          : null;
    }
  }

  private static @Nullable Constant sum(Scope scope, ConstantExprKeyType operation) {
    Rules rules = scope.rules();
    if (!(operation.operand(0) instanceof BinaryConstantExpr
        || operation.operand(1) instanceof BinaryConstantExpr)) {
      return null;
    }
    Step outer = Step.of(rules, operation);
    Step inner = outer == null ? null : Step.of(rules, Shapes.operation(outer.value));
    if (outer == null || inner == null) {
      return null;
    }
    Constant numbers = rules.binary(outer.negated ? SUB : ADD, outer.numbers, inner.numbers);
    if (outer.negated != inner.negated) {
      return rules.sub(numbers, inner.value);
    }
    boolean sums = operation.opcode() == ADD && Shapes.is(outer.value, ADD);
    return rules.binary(ADD, sums ? keptFlags(scope, operation) : Flags.NONE, inner.value, numbers);
  }

  /** A promise of both steps holds for the one, unless combining their numbers breaks it. */
  private static Flags keptFlags(Scope scope, ConstantExprKeyType outer) {
    ConstantExpr inner = (ConstantExpr) outer.operand(0);
    Flags both = outer.flags().intersect(inner.flags());
    if (outer.opcode() != ADD && outer.opcode() != MUL) {
      return both;
    }
    Flags kept = Flags.NONE;
    for (boolean signed : new boolean[] {false, true}) {
      Overflow overflow = new Overflow((BinaryOpcode) outer.opcode(), signed);
      if (both.contains(overflow.promise())
          && overflow.isImpossible(scope.analysis(), inner.operand(1), outer.operand(1))) {
        kept = kept.with(overflow.promise());
      }
    }
    return kept;
  }

  /** Returns whether an operation and its first operand are alike, each with numbers second. */
  private static boolean repeats(ConstantExprKeyType outer) {
    return Shapes.is(outer.operand(0), outer.opcode())
        && isNumbers(outer.operand(1))
        && isNumbers(outer.operand(0).operand(1));
  }

  private static @Nullable Constant regroup(Scope scope, ConstantExprKeyType outer) {
    if (!repeats(outer)) {
      return null;
    }
    Constant inner = outer.operand(0);
    Constant numbers =
        scope
            .rules()
            .build(
                outer
                    .withFlags(Flags.NONE)
                    .withOperands(List.of(inner.operand(1), outer.operand(1))));
    return once(scope, outer, numbers);
  }

  private static Constant once(Scope scope, ConstantExprKeyType outer, Constant numbers) {
    Constant x = outer.operand(0).operand(0);
    return scope
        .rules()
        .build(outer.withFlags(keptFlags(scope, outer)).withOperands(List.of(x, numbers)));
  }

  /** A total that is too large leaves zero, which the laws have found, or copies of the sign. */
  private static @Nullable Constant shiftOnce(Scope scope, ConstantExprKeyType outer) {
    if (!repeats(outer)) {
      return null;
    }
    Constant c = outer.operand(0).operand(1);
    Constant d = outer.operand(1);
    Analysis analysis = scope.analysis();
    int width = analysis.width(outer.type());
    if (!new Overflow(ADD, false).isImpossible(analysis, c, d)) {
      return null;
    }
    Constant total = scope.rules().add(c, d);
    if (Literals.isBelow(analysis.estimate(total).unsignedMax(), width)) {
      return once(scope, outer, total);
    }
    Constant last = scope.number(outer.type(), ApInt.of(width, width - 1));
    return outer.opcode() == ASHR
        ? scope.rules().ashr(outer.operand(0).operand(0), scope.rules().call(UMIN, total, last))
        : null;
  }

  private static @Nullable Constant divideOnce(Scope scope, ConstantExprKeyType outer) {
    return repeats(outer)
            && new Overflow(MUL, false)
                .isImpossible(scope.analysis(), outer.operand(0).operand(1), outer.operand(1))
        ? once(scope, outer, scope.rules().mul(outer.operand(0).operand(1), outer.operand(1)))
        : null;
  }

  /** The default folder merges the other pairs. These need a promise, or keep one. */
  private static @Nullable Constant castOnce(Scope scope, ConstantExprKeyType outer) {
    if (!(outer.operand(0) instanceof CastConstantExpr inner)) {
      return null;
    }
    Rules rules = scope.rules();
    if (inner.opcode() == TRUNC && outer.opcode() == TRUNC) {
      return rules.cast(
          TRUNC, inner.flags().intersect(outer.flags()), inner.source(), outer.type());
    } else if (outer.opcode() == ZEXT && Shapes.is(inner, TRUNC, NUW)) {
      return rules.zextOrTrunc(inner.source(), outer.type());
    }
    boolean signed = outer.opcode() == SEXT || outer.flags().contains(NNEG);
    return signed
            && (Shapes.is(inner, TRUNC, NSW) || (outer.opcode() == ZEXT && inner.opcode() == SEXT))
        ? rules.sextOrTrunc(inner.source(), outer.type())
        : null;
  }
}
