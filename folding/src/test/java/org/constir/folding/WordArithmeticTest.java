package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.stream.LongStream;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.IntPredicate;
import org.constir.number.ApInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arithmetic on one word must equal that on integers of any width. */
class WordArithmeticTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 31, 32, 33, 63, 64})
  void equalsTheGeneralArithmetic(int width) {
    List<ApInt> edges =
        LongStream.of(0, 1L << (width - 1), width)
            .flatMap(edge -> LongStream.range(edge - 4, edge + 4))
            .mapToObj(n -> ApInt.of(width, n))
            .distinct()
            .toList();
    for (ApInt a : edges) {
      for (ApInt b : edges) {
        check(width, a, b);
      }
    }
  }

  private static void check(int width, ApInt a, ApInt b) {
    long x = a.word(0);
    long y = b.word(0);
    for (BinaryOpcode opcode : EnumSet.range(BinaryOpcode.ADD, BinaryOpcode.XOR)) {
      ApInt result =
          WordArithmetic.isDefined(opcode, width, x, y)
              ? ApInt.of(width, WordArithmetic.evaluate(opcode, width, x, y))
              : null;
      assertThat(result).isEqualTo(IntegerArithmetic.evaluate(opcode, a, b));
    }
    for (IntPredicate predicate : IntPredicate.values()) {
      assertThat(WordArithmetic.holds(predicate, width, x, y))
          .isEqualTo(IntegerArithmetic.holds(predicate, a, b));
    }
  }
}
