package org.constir.number;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the values and flags of every function against MPFR. */
class MathAgainstMpfrTest {
  private static final String RECORDING = "mpfr-answers.txt";
  private static final List<Rounding> ALL_MODES = List.of(Rounding.values());
  private static final long SEED = Long.getLong("constir.seed", 1);

  private record Call(MathFunction function, List<ApFloat> arguments) {
    FloatFormat format() {
      return arguments.get(0).format();
    }

    String question() {
      return arguments.stream()
          .map(Call::hexadecimal)
          .collect(joining(" ", function.cName() + " " + (format().precision() + 2) + " ", ""));
    }

    /** A pair of doubles is written as one number. */
    private static String hexadecimal(ApFloat x) {
      if (x.format() != FloatFormat.PPC_FP128 || !x.isFinite() || x.isZero()) {
        return x.toHexString();
      }
      Dyadic sum = Dyadic.of(x);
      return (x.isNegative() ? "-0x" : "0x") + sum.magnitude().toString(16) + "p" + sum.exponent();
    }

    Rounded<ApFloat> expected(String answer, Rounding rounding) {
      Rounded<ApFloat> rounded = ApFloat.parse(format(), answer.replace(" pole", ""), rounding);
      FloatStatus status =
          answer.endsWith("pole") ? FloatStatus.DIVISION_BY_ZERO : rounded.status();
      return new Rounded<>(rounded.value(), answer.equals("nan") ? FloatStatus.INVALID : status);
    }

    void check(String answer, List<Rounding> modes) {
      for (Rounding rounding : modes) {
        Rounded<ApFloat> actual = function.apply(arguments, rounding);
        if (!actual.equals(expected(answer, rounding))) {
          assertThat(actual)
              .as("%s %s %s", format(), question(), rounding)
              .isEqualTo(expected(answer, rounding));
        }
      }
    }

    String record(String answer) {
      return arguments.stream()
          .map(argument -> argument.toBits().toUnsignedString(16))
          .collect(joining(" ", function + " " + format() + " ", " = " + answer));
    }
  }

  @Test
  void agreesOnHardArguments() throws IOException {
    List<Call> calls = randomCalls(20);
    List<String> answers = checkInAllModes(calls);
    Llvm.offerRecording(
        RECORDING,
        IntStream.range(0, calls.size())
            .filter(i -> i % 7 == 0)
            .mapToObj(i -> calls.get(i).record(answers.get(i)))
            .toList());
  }

  @Test
  void agreesOnSpecialValues() throws IOException {
    List<ApFloat> values =
        Stream.of(
                0,
                Double.MIN_VALUE,
                0.5,
                1,
                2,
                3,
                0x1p53,
                Double.MAX_VALUE,
                Double.POSITIVE_INFINITY)
            .map(value -> ApFloat.of(value.doubleValue()))
            .flatMap(value -> Stream.of(value, value.negate()))
            .toList();
    List<Call> calls = new ArrayList<>();
    for (MathFunction function : MathFunction.values()) {
      for (ApFloat x : values) {
        if (function.arity() == 1) {
          calls.add(new Call(function, List.of(x)));
        } else {
          values.forEach(y -> calls.add(new Call(function, List.of(x, y))));
        }
      }
    }
    checkInAllModes(calls);
  }

  @Test
  void agreesWithTheRecordedSample() throws IOException {
    for (String line : Llvm.recorded(MathAgainstMpfrTest.class, RECORDING)) {
      List<String> sides = Splitter.on(" = ").splitToList(line);
      List<String> words = Splitter.on(' ').splitToList(sides.get(0));
      FloatFormat format = FloatFormat.valueOf(words.get(1));
      List<ApFloat> arguments =
          words.stream()
              .skip(2)
              .map(bits -> ApFloat.fromBits(format, ApInt.parse(format.width(), bits, 16)))
              .toList();
      new Call(MathFunction.valueOf(words.get(0)), arguments).check(sides.get(1), ALL_MODES);
    }
  }

  @Test
  @Tag("exhaustive")
  void agreesOnManyHardArguments() throws IOException {
    checkInAllModes(randomCalls(Integer.getInteger("constir.cases", 100)));
  }

  /** The modes take turns, since all of them round one enclosure. The seed shifts the turns. */
  @ParameterizedTest
  @MethodSource("formatsOfUpTo16Bits")
  @Tag("exhaustive")
  void agreesOnEveryInput(FloatFormat format) throws IOException {
    List<Call> calls =
        IntStream.range(0, 1 << format.width())
            .mapToObj(bits -> List.of(ApFloat.fromBits(format, bits)))
            .filter(x -> !x.get(0).isNaN())
            .flatMap(
                x ->
                    Stream.of(MathFunction.values())
                        .filter(f -> f.arity() == 1)
                        .map(f -> new Call(f, x)))
            .toList();
    List<String> answers = Mpfr.ask(calls.stream().map(Call::question).toList());
    for (int i = 0; i < calls.size(); i++) {
      Rounding rounding = ALL_MODES.get(Math.floorMod(i + SEED, ALL_MODES.size()));
      calls.get(i).check(answers.get(i), List.of(rounding));
    }
  }

  static Stream<FloatFormat> formatsOfUpTo16Bits() {
    return Stream.of(FloatFormat.values()).filter(format -> format.width() <= Short.SIZE);
  }

  private static List<Call> randomCalls(int count) {
    Samples samples = new Samples(SEED);
    List<Call> calls = new ArrayList<>();
    for (FloatFormat format : FloatFormat.values()) {
      MathArguments arguments = new MathArguments(samples, format);
      for (MathFunction function : MathFunction.values()) {
        for (int i = 0;
            i < count * function.arity() * function.arity() / (format.hasIrType() ? 1 : 10);
            i++) {
          calls.add(new Call(function, arguments.of(function)));
        }
      }
    }
    return calls;
  }

  private static List<String> checkInAllModes(List<Call> calls) throws IOException {
    List<String> answers = Mpfr.ask(calls.stream().map(Call::question).toList());
    for (int i = 0; i < calls.size(); i++) {
      calls.get(i).check(answers.get(i), ALL_MODES);
    }
    return answers;
  }
}
