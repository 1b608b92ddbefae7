package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.F8E8M0_FNU;
import static org.constir.number.FloatFormat.FLOAT;
import static org.constir.number.FloatFormat.HALF;
import static org.constir.number.FloatFormat.PPC_FP128;
import static org.constir.number.FloatFormat.TF32;
import static org.constir.number.Rounding.NEAREST_EVEN;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.testing.Llvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds ppc_fp128 and the small formats against LLVM 22's APFloat. */
class FormatsAgainstLlvmTest {
  private static final String RECORDING = "apfloat-answers.txt";
  private static final List<String> ARITHMETIC = List.of("add", "subtract", "multiply", "divide");
  private static final List<String> OTHER_BINARY =
      List.of("mod", "remainder", "compare", "minNum", "maximum", "minimumNumber");
  private static final List<String> UNARY =
      List.of("class", "negate", "frexp", "frexpExponent", "largest", "smallest", "smallestNormal");

  private final Samples samples = new Samples(Long.getLong("constir.seed", 1));
  private final List<Question> questions = new ArrayList<>();
  private final List<Rounded<?>> ourAnswers = new ArrayList<>();
  private final List<String> recording = new ArrayList<>();

  @Test
  void agreesWithTheRecordedSample() throws IOException {
    for (String line : Llvm.recorded(getClass(), RECORDING)) {
      List<String> sides = Splitter.on(" = ").splitToList(line);
      Question question = Question.parse(sides.get(0));
      check(question, question.answer(), sides.get(1));
    }
  }

  @Test
  @Tag("exhaustive")
  void agreesWithLlvm(@TempDir Path directory) throws IOException, URISyntaxException {
    String oracle =
        Llvm.buildProgram(Path.of(getClass().getResource("apfloat.cpp").toURI()), directory);
    for (FloatFormat format : FloatFormat.values()) {
      if (format == PPC_FP128 || !format.hasIrType()) {
        askAtRandom(format);
        checkQuestions(oracle, /* recorded= */ format == PPC_FP128 ? 600 : 70);
      }
      if (!format.hasIrType()) {
        askAboutEveryInput(format);
        checkQuestions(oracle, /* recorded= */ 0);
      }
    }
    Llvm.offerRecording(RECORDING, recording);
  }

  private void askAtRandom(FloatFormat format) {
    for (int i = 0; i < (format.width() > Byte.SIZE ? 4000 : 500); i++) {
      ApFloat a = samples.anyFloat(format);
      ApFloat b = samples.partnerOf(a);
      Rounding mode = samples.between(0, 1) == 0 ? NEAREST_EVEN : samples.rounding();
      askAbout(a, mode);
      Stream.concat(ARITHMETIC.stream(), OTHER_BINARY.stream())
          .forEach(operation -> ask(operation, format, mode, a, b));
      ask("fma", format, mode, a, b, samples.partnerOf(a.multiply(b)));
      int width = samples.oneOf(List.of(1, 4, 8, 32, 64, 128, 256));
      ask("fromSigned", format, mode, width, ApInt.of(width, samples.bits(width)));
      ask("fromUnsigned", format, mode, width, ApInt.of(width, samples.bits(width)));
      FloatFormat source = samples.oneOf(Samples.IEEE_FORMATS);
      ask("convert", source, mode, samples.anyFloat(source), format);
      int decades = format.maxExponent() / 3 + 4;
      ask(
          "parse",
          format,
          mode,
          samples.between(1, 99_999) + "e" + samples.between(-decades, decades));
    }
  }

  private void askAboutEveryInput(FloatFormat format) {
    List<ApFloat> values = allValues(format);
    if (format == TF32) {
      values.forEach(
          x -> ask("convert", format, samples.rounding(), x, samples.oneOf(List.of(HALF, FLOAT))));
      return;
    }
    for (ApFloat a : values) {
      Stream.of(Rounding.values()).forEach(mode -> askAbout(a, mode));
      for (ApFloat b : values) {
        ARITHMETIC.forEach(operation -> ask(operation, format, samples.rounding(), a, b));
        ask(samples.oneOf(OTHER_BINARY), format, NEAREST_EVEN, a, b);
      }
    }
    allValues(HALF).forEach(x -> ask("convert", HALF, samples.rounding(), x, format));
  }

  private static List<ApFloat> allValues(FloatFormat format) {
    return IntStream.range(0, 1 << format.width())
        .mapToObj(bits -> ApFloat.fromBits(format, bits))
        .toList();
  }

  private void askAbout(ApFloat x, Rounding mode) {
    FloatFormat format = x.format();
    UNARY.forEach(operation -> ask(operation, format, NEAREST_EVEN, x));
    ask("integral", format, mode, x);
    ask(
        "scaleB",
        format,
        mode,
        x,
        samples.between(-2, 2) * samples.between(0, format.maxExponent()));
    ask("toSigned", format, mode, x, samples.oneOf(List.of(1, 4, 8, 64, 128, 1100)));
    ask("toUnsigned", format, mode, x, samples.oneOf(List.of(1, 4, 8, 64, 128, 1100)));
    ask("convert", format, mode, x, samples.oneOf(List.of(FloatFormat.values())));
  }

  private void ask(String operation, FloatFormat format, Rounding mode, Object... operands) {
    Question question = Question.of(operation, format, mode, operands);
    Rounded<?> ours = question.answer();
    if (!llvmMayBeWrong(question, ours)) {
      questions.add(question);
      ourAnswers.add(ours);
    }
  }

  /** Whether this is a case in which APFloat is known to err, or to have no defined answer. */
  private static boolean llvmMayBeWrong(Question question, Rounded<?> ours) {
    FloatStatus status = ours.status();
    String operation = question.operation();
    FloatFormat format = question.format();
    ApFloat x = question.hasRealOperand() ? question.real(0) : null;
    if (!(ours.value() instanceof ApFloat result)) {
      return (operation.equals("frexpExponent") && !x.isFinite())
          || (operation.equals("toUnsigned")
              && format == PPC_FP128
              && DoubleDouble.tail(x).isNegative());
    }
    boolean directed = question.rounding().compareTo(Rounding.TOWARD_ZERO) >= 0;
    boolean lacksNaN =
        !result.format().hasNaN()
            && (status.isInvalid() || status.isDivisionByZero() || (x != null && !x.isFinite()));
    boolean lacksSignOrZero =
        result.format() == F8E8M0_FNU
            && (status.isInvalid()
                || (x != null && x.isNegative())
                || Set.of("negate", "mod", "remainder", "integral").contains(operation));
    return lacksNaN
        || lacksSignOrZero
        || (result.format() == PPC_FP128
            && status.isOverflow()
            && directed
            && !operation.equals("add")
            && !operation.equals("multiply"))
        || switch (operation) {
          case "convert" ->
              (format == F8E8M0_FNU && x.isNaN())
                  || (format == PPC_FP128
                      && !DoubleDouble.tail(x).isZero()
                      && (question.rounding() != NEAREST_EVEN
                          || result.format().width() > DOUBLE.width()));
          case "integral" ->
              format.precision() > format.maxExponent() + 1
                  || (format == PPC_FP128 && result.isZero());
          case "fromSigned" -> format == PPC_FP128 && directed && result.isNegative();
          case "scaleB" ->
              format == PPC_FP128
                  && x.scaleB(Integer.parseInt(question.operands().get(1))).isInfinite();
          default -> false;
        };
  }

  private void checkQuestions(String oracle, int recorded) {
    String text = questions.stream().map(Question::toString).collect(Collectors.joining("\n"));
    List<String> answers = Llvm.run(text, oracle);
    assertThat(answers.size()).isEqualTo(questions.size());
    for (int i = 0; i < answers.size(); i++) {
      check(questions.get(i), ourAnswers.get(i), answers.get(i));
    }
    for (int n = 0; n < recorded; n++) {
      int i = samples.between(0, answers.size() - 1);
      recording.add(questions.get(i) + " = " + answers.get(i));
    }
    questions.clear();
    ourAnswers.clear();
  }

  private static void check(Question question, Rounded<?> ours, String answer) {
    Rounded<?> llvms = Question.read(answer, ours.value());
    boolean sameFlags =
        !hasSoundFlags(question, ours)
            || withoutRange(ours.status()).equals(withoutRange(llvms.status()));
    if (!ours.value().equals(llvms.value()) || !sameFlags) {
      assertThat(ours).as("%s = %s", question, answer).isEqualTo(llvms);
    }
  }

  /**
   * APFloat reports the flags of a pair's steps, and has its own view of a zero that is lacking.
   */
  private static boolean hasSoundFlags(Question question, Rounded<?> ours) {
    return !(ours.value() instanceof ApFloat result)
        || (question.format() != PPC_FP128
            && !(result.format() == PPC_FP128 && ours.status().isOverflow())
            && (result.format().hasNegativeZero() || result.word(0) != 0));
  }

  /** Overflow and underflow follow IEEE 754 here, and not in APFloat. */
  private static FloatStatus withoutRange(FloatStatus status) {
    return status.union(FloatStatus.OVERFLOW).union(FloatStatus.UNDERFLOW);
  }
}
