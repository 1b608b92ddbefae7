package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SDIV;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SREM;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.UREM;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.OtherOpcode.SELECT;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.Shapes;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;

/** The words in which laws are written. */
final class Terms {
  static final Term.Variable X = Term.Variable.X;
  static final Term.Variable Y = Term.Variable.Y;
  static final Term.Variable Z = Term.Variable.Z;
  static final Term.Variable W = Term.Variable.W;

  static final Term.Literal ZERO =
      new Term.Literal("0", Outline.NUMBERS, Shapes::isZero, Scope::zero);
  static final Term.Literal ONE = number("1", ApInt::one);
  static final Term.Literal MINUS_ONE = number("-1", ApInt::allOnes);
  static final Term.Literal SIGNED_MIN = number("signed min", ApInt::signedMin);
  static final Term.Literal SIGNED_MAX = number("signed max", ApInt::signedMax);
  static final Term.Literal LAST_BIT = number("width - 1", width -> ApInt.of(width, width - 1));
  static final Term.Literal UNDEF =
      new Term.Literal(
          "undef",
          Outline.UNDEF,
          UndefValue.class::isInstance,
          (scope, type) -> scope.context().undef(type));
  static final Term.Literal POISON =
      new Term.Literal("poison", Outline.POISON, PoisonValue.class::isInstance, Scope::poison);

  private Terms() {}

  private static Term.Literal number(String name, IntFunction<ApInt> atWidth) {
    return new Term.Literal(
        name,
        Outline.NUMBERS,
        node -> {
          ApInt number = Shapes.number(node);
          return number != null && number.equals(atWidth.apply(number.width()));
        },
        (scope, type) -> scope.number(type, atWidth.apply(scope.analysis().width(type))));
  }

  /** Returns any operation, such as a cast or an intrinsic. */
  static Term.Operation op(Opcode opcode, Term... operands) {
    return new Term.Operation(opcode, Flags.NONE, List.of(operands));
  }

  static Term.Operation add(Term left, Term right) {
    return op(ADD, left, right);
  }

  static Term.Operation sub(Term left, Term right) {
    return op(SUB, left, right);
  }

  static Term.Operation mul(Term left, Term right) {
    return op(MUL, left, right);
  }

  static Term.Operation udiv(Term left, Term right) {
    return op(UDIV, left, right);
  }

  static Term.Operation sdiv(Term left, Term right) {
    return op(SDIV, left, right);
  }

  static Term.Operation urem(Term left, Term right) {
    return op(UREM, left, right);
  }

  static Term.Operation srem(Term left, Term right) {
    return op(SREM, left, right);
  }

  static Term.Operation shl(Term left, Term right) {
    return op(SHL, left, right);
  }

  static Term.Operation lshr(Term left, Term right) {
    return op(LSHR, left, right);
  }

  static Term.Operation ashr(Term left, Term right) {
    return op(ASHR, left, right);
  }

  static Term.Operation and(Term left, Term right) {
    return op(AND, left, right);
  }

  static Term.Operation or(Term left, Term right) {
    return op(OR, left, right);
  }

  static Term.Operation xor(Term left, Term right) {
    return op(XOR, left, right);
  }

  static Term.Operation neg(Term value) {
    return sub(ZERO, value);
  }

  static Term.Operation not(Term value) {
    return xor(value, MINUS_ONE);
  }

  static Term.Operation select(Term condition, Term ifTrue, Term ifFalse) {
    return op(SELECT, condition, ifTrue, ifFalse);
  }

  static Term.Operation nuw(Term.Operation operation) {
    return operation.with(NUW);
  }

  static Term.Operation nsw(Term.Operation operation) {
    return operation.with(NSW);
  }

  static Term.Operation exact(Term.Operation operation) {
    return operation.with(EXACT);
  }

  static Law.Guard when(String statement, Predicate<Match> test) {
    return new Law.Guard(statement, test);
  }

  /** Returns a guard on what is known of one value. */
  static Law.Guard known(Term.Variable value, String statement, Predicate<Estimate> test) {
    return when(value + " " + statement, match -> test.test(match.estimate(value)));
  }

  static Law.Guard holds(Term.Variable left, IntPredicate predicate, Term.Variable right) {
    return when(
        left + predicate.mnemonic().replace("icmp", "") + " " + right,
        match -> match.analysis().holds(predicate, match.get(left), match.get(right)));
  }

  static Law.Guard singleBit(Term.Variable value) {
    return when(
        value + " has at most one bit set",
        match -> match.analysis().isPowerOfTwoOrZero(match.get(value)));
  }

  static Law.Guard oneBitWide(Term.Variable value) {
    return when(value + " is an i1", match -> Shapes.isBoolean(match.get(value).type()));
  }
}
