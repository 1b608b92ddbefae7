package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.when;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.constir.folding.facts.FloatEstimate;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.OtherOpcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.Type;

/** The words in which the laws of floats are written, beside {@link Terms}. */
final class FloatTerms {
  static final Term.Literal PLUS_ZERO = zero("0.0", x -> x.isZero() && !x.isNegative(), false);
  static final Term.Literal MINUS_ZERO = zero("-0.0", x -> x.isZero() && x.isNegative(), true);
  static final Term.Literal EITHER_ZERO = zero("either zero", ApFloat::isZero, false);
  static final Term.Literal PLUS_ONE = whole(1);
  static final Term.Literal NEGATIVE_ONE = whole(-1);
  static final Term.Literal TWO = whole(2);
  static final Term.Literal TEN = whole(10);
  static final Term.Literal NAN = literal("nan", ApFloat::isNaN, ApFloat::nan);

  private FloatTerms() {}

  private static Term.Literal zero(String name, Predicate<ApFloat> test, boolean negative) {
    return literal(name, test, format -> ApFloat.zero(format, negative));
  }

  private static Term.Literal whole(int number) {
    Map<FloatFormat, ApFloat> values = new EnumMap<>(FloatFormat.class);
    for (FloatType type : FloatType.all()) {
      values.put(type.format(), ApFloat.fromSigned(type.format(), ApInt.of(Integer.SIZE, number)));
    }
    return literal(
        number + ".0",
        x -> x.equals(values.get(x.format())),
        format -> requireNonNull(values.get(format)));
  }

  private static Term.Literal literal(
      String name, Predicate<ApFloat> test, Function<FloatFormat, ApFloat> inFormat) {
    return new Term.Literal(
        name,
        Outline.NUMBERS,
        node -> FloatLanes.all(node, test),
        (scope, type) -> number(scope, type, inFormat.apply(FloatLanes.format(type))));
  }

  /** Returns a number, in every lane if the type is a vector. */
  static Constant number(Scope scope, Type type, ApFloat value) {
    return Literals.shaped(type, scope.context().floating(value));
  }

  static Term.Operation fneg(Term value) {
    return op(OtherOpcode.FNEG, value);
  }

  static Term.Operation fadd(Term left, Term right) {
    return op(BinaryOpcode.FADD, left, right);
  }

  static Term.Operation fsub(Term left, Term right) {
    return op(BinaryOpcode.FSUB, left, right);
  }

  static Term.Operation fmul(Term left, Term right) {
    return op(BinaryOpcode.FMUL, left, right);
  }

  static Term.Operation fdiv(Term left, Term right) {
    return op(BinaryOpcode.FDIV, left, right);
  }

  static Term.Operation frem(Term left, Term right) {
    return op(BinaryOpcode.FREM, left, right);
  }

  static Term.Operation nnan(Term.Operation operation) {
    return operation.with(Flags.NNAN);
  }

  static Term.Operation nsz(Term.Operation operation) {
    return operation.with(Flags.NSZ);
  }

  static Term.Operation reassoc(Term.Operation operation) {
    return operation.with(Flags.REASSOC);
  }

  /** Returns a guard on what is known of one float. */
  static Law.Guard knownFloat(
      Term.Variable value, String statement, Predicate<FloatEstimate> test) {
    return when(
        value + " " + statement,
        match -> test.test(match.analysis().floats().estimate(match.get(value))));
  }

  /** Arithmetic that leaves a number alone may still read a subnormal one as zero. */
  static Law.Guard unflushed(Term.Variable value) {
    return when(
        value + " is not flushed",
        match -> match.analysis().floats().isNeverFlushed(match.get(value)));
  }

  static Law.Guard infinite(Term.Variable value) {
    return when(
        value + " is an infinity", match -> FloatLanes.all(match.get(value), ApFloat::isInfinite));
  }
}
