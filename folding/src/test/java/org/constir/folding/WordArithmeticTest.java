package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.number.Rounding.NEAREST_EVEN;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Context;
import org.constir.ir.IntPredicate;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arithmetic on one word must equal that on numbers of any width. */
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

  /** The reference is the soft-float arithmetic, which rounds once. */
  @Test
  void floatsAreNotRoundedTwice() {
    Context context = new Context();
    Folder folder = Folder.of(context, DataLayout.DEFAULT);
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      ApFloat a = ApFloat.fromBits(FloatFormat.FLOAT, random.nextInt() >> random.nextInt(12));
      ApFloat b = ApFloat.fromBits(FloatFormat.FLOAT, random.nextInt() >>> random.nextInt(3));
      Map.of(
              BinaryOpcode.FADD, a.add(b, NEAREST_EVEN),
              BinaryOpcode.FSUB, a.subtract(b, NEAREST_EVEN),
              BinaryOpcode.FMUL, a.multiply(b, NEAREST_EVEN),
              BinaryOpcode.FDIV, a.divide(b, NEAREST_EVEN))
          .forEach(
              (opcode, result) ->
                  assertThat(folder.binary(opcode, context.floating(a), context.floating(b)))
                      .isSameAs(context.floating(result.value())));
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
