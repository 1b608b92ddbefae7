package org.constir.number;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.stream.Stream;

/** One operation on floats, which both constir and the program apfloat.cpp can answer. */
record Question(String operation, FloatFormat format, Rounding rounding, List<String> operands) {
  // Both in the order of APFloat's numbers for them.
  private static final List<FloatOrder> ORDERS =
      List.of(FloatOrder.LESS, FloatOrder.EQUAL, FloatOrder.GREATER, FloatOrder.UNORDERED);
  private static final List<FloatStatus> FLAGS =
      List.of(
          FloatStatus.INVALID,
          FloatStatus.DIVISION_BY_ZERO,
          FloatStatus.OVERFLOW,
          FloatStatus.UNDERFLOW,
          FloatStatus.INEXACT);

  static Question of(String operation, FloatFormat format, Rounding rounding, Object... operands) {
    return new Question(
        operation, format, rounding, Stream.of(operands).map(Question::spell).toList());
  }

  private static String spell(Object operand) {
    Object plain = operand instanceof ApFloat real ? real.toBits() : operand;
    return plain instanceof ApInt bits ? bits.toUnsignedString(16) : plain.toString();
  }

  static Question parse(String line) {
    List<String> words = Splitter.on(' ').splitToList(line);
    return new Question(
        words.get(0),
        FloatFormat.valueOf(words.get(1)),
        Rounding.valueOf(words.get(2)),
        words.subList(3, words.size()));
  }

  @Override
  public String toString() {
    return operands.stream()
        .collect(joining(" ", operation + " " + format + " " + rounding + " ", ""));
  }

  boolean hasRealOperand() {
    return !operation.equals("parse") && !operation.startsWith("from");
  }

  ApFloat real(int index) {
    return ApFloat.fromBits(format, ApInt.parse(format.width(), operands.get(index), 16));
  }

  private int number(int index) {
    return Integer.parseInt(operands.get(index));
  }

  private ApInt integer() {
    return ApInt.parse(number(0), operands.get(1), 16);
  }

  /** Returns constir's answer, which is an ApFloat or an ApInt. */
  Rounded<?> answer() {
    return switch (operation) {
      case "parse" -> ApFloat.parse(format, operands.get(0), rounding);
      case "fromSigned" -> ApFloat.fromSigned(format, integer(), rounding);
      case "fromUnsigned" -> ApFloat.fromUnsigned(format, integer(), rounding);
      case "toSigned" -> real(0).toSigned(number(1), rounding);
      case "toUnsigned" -> real(0).toUnsigned(number(1), rounding);
      case "convert" -> real(0).convert(FloatFormat.valueOf(operands.get(1)), rounding);
      case "add" -> real(0).add(real(1), rounding);
      case "subtract" -> real(0).subtract(real(1), rounding);
      case "multiply" -> real(0).multiply(real(1), rounding);
      case "divide" -> real(0).divide(real(1), rounding);
      case "mod" -> real(0).modWithStatus(real(1));
      case "remainder" -> real(0).remainderWithStatus(real(1));
      case "fma" -> real(0).fusedMultiplyAdd(real(1), real(2), rounding);
      case "integral" -> real(0).roundToIntegral(rounding);
      default -> Rounded.exact(answerWithoutFlags(real(0)));
    };
  }

  private Object answerWithoutFlags(ApFloat x) {
    return switch (operation) {
      case "class" -> ApInt.of(16, x.classify().mask());
      case "compare" -> ApInt.of(2, ORDERS.indexOf(x.compare(real(1))));
      case "scaleB" -> x.scaleB(number(1), rounding).value();
      case "frexp" -> x.frexpFraction();
      case "frexpExponent" -> ApInt.of(32, x.frexpExponent());
      case "negate" -> x.negate();
      case "minNum" -> x.minNum(real(1));
      case "maximum" -> x.maximum(real(1));
      case "minimumNumber" -> x.minimumNumber(real(1));
      case "largest" -> ApFloat.largest(format, x.isNegative());
      case "smallest" -> ApFloat.smallest(format, x.isNegative());
      case "smallestNormal" -> ApFloat.smallestNormal(format, x.isNegative());
      default -> throw new AssertionError(operation);
    };
  }

  /** Reads LLVM's answer, as a value of the kind of constir's. */
  static Rounded<?> read(String answer, Object like) {
    List<String> words = Splitter.on(' ').splitToList(answer);
    int mask = Integer.parseInt(words.get(1));
    FloatStatus status = FloatStatus.OK;
    for (int i = 0; i < FLAGS.size(); i++) {
      status = (mask >> i & 1) == 0 ? status : status.union(FLAGS.get(i));
    }
    return like instanceof ApFloat real
        ? new Rounded<>(
            ApFloat.fromBits(real.format(), ApInt.parse(real.format().width(), words.get(0), 16)),
            status)
        : new Rounded<>(ApInt.parse(((ApInt) like).width(), words.get(0), 16), status);
  }
}
