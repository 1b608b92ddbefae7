package org.constir.number;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Replays answers of LLVM 22's APFloat in the cases that IEEE 754 leaves open. */
class LlvmAnswersTest {
  @Test
  void givesTheRecordedBits() throws IOException {
    List<String> lines =
        Resources.readLines(
            Resources.getResource(LlvmAnswersTest.class, "llvm-answers.txt"),
            StandardCharsets.UTF_8);
    assertThat(lines).hasSizeGreaterThan(100);
    for (String line : lines) {
      if (!line.startsWith("#")) {
        List<String> sides = Splitter.on(" = ").splitToList(line);
        ApInt answer = answer(Splitter.on(' ').splitToList(sides.get(0)));
        assertThat(answer.toUnsignedString(16)).as(line).isEqualTo(sides.get(1));
      }
    }
  }

  private static ApInt answer(List<String> words) {
    FloatFormat format = FloatFormat.valueOf(words.get(1));
    ApFloat a = operand(words, 2);
    return switch (words.get(0)) {
      case "class" -> ApInt.of(16, a.classify().mask());
      case "convert" -> a.convert(FloatFormat.valueOf(words.get(3))).toBits();
      case "nan" -> ApFloat.nan(format, false, words.get(3).equals("s"), a.toBits()).toBits();
      default -> compute(words, a).toBits();
    };
  }

  private static ApFloat compute(List<String> words, ApFloat a) {
    return switch (words.get(0)) {
      case "bits" -> a;
      case "zero" -> ApFloat.zero(a.format(), a.isNegative());
      case "infinity" -> ApFloat.infinity(a.format(), a.isNegative());
      case "largest" -> ApFloat.largest(a.format(), a.isNegative());
      case "smallest" -> ApFloat.smallest(a.format(), a.isNegative());
      case "smallestNormal" -> ApFloat.smallestNormal(a.format(), a.isNegative());
      case "negate" -> a.negate();
      case "abs" -> a.abs();
      case "quieted" -> a.quieted();
      case "frexp" -> a.frexpFraction();
      case "integral" -> a.roundToIntegral(Rounding.NEAREST_EVEN).value();
      case "scaleB" -> a.scaleB(Integer.parseInt(words.get(3)));
      case "copySign" -> a.copySign(operand(words, 3));
      case "add" -> a.add(operand(words, 3));
      case "subtract" -> a.subtract(operand(words, 3));
      case "multiply" -> a.multiply(operand(words, 3));
      case "divide" -> a.divide(operand(words, 3));
      case "mod" -> a.mod(operand(words, 3));
      case "remainder" -> a.remainder(operand(words, 3));
      case "minNum" -> a.minNum(operand(words, 3));
      case "maxNum" -> a.maxNum(operand(words, 3));
      case "minimum" -> a.minimum(operand(words, 3));
      case "maximum" -> a.maximum(operand(words, 3));
      case "minimumNumber" -> a.minimumNumber(operand(words, 3));
      case "maximumNumber" -> a.maximumNumber(operand(words, 3));
      case "fma" -> a.fusedMultiplyAdd(operand(words, 3), operand(words, 4));
      default -> throw new AssertionError("unknown operation in " + words);
    };
  }

  private static ApFloat operand(List<String> words, int index) {
    FloatFormat format = FloatFormat.valueOf(words.get(1));
    return ApFloat.fromBits(format, ApInt.parse(format.width(), words.get(index), 16));
  }
}
