package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.constir.number.ApInt;
import org.junit.jupiter.api.Test;

/** Holds each operation against all the values that its four-bit operands allow. */
class KnownBitsTest {
  private static final int WIDTH = 4;
  private static final int MASK = (1 << WIDTH) - 1;

  private static List<KnownBits> all() {
    List<KnownBits> all = new ArrayList<>();
    for (int zeros = 0; zeros <= MASK; zeros++) {
      for (int ones = 0; ones <= MASK; ones++) {
        if ((zeros & ones) == 0) {
          all.add(new KnownBits(ApInt.of(WIDTH, zeros), ApInt.of(WIDTH, ones)));
        }
      }
    }
    return all;
  }

  private static int[] values(KnownBits bits) {
    return IntStream.rangeClosed(0, MASK)
        .filter(v -> (v & bits.zeros().word(0)) == 0 && (~v & bits.ones().word(0)) == 0)
        .toArray();
  }

  private static void check(
      BinaryOperator<KnownBits> known, IntBinaryOperator exact, boolean best) {
    for (KnownBits a : all()) {
      for (KnownBits b : all()) {
        int zeros = MASK;
        int ones = MASK;
        for (int x : values(a)) {
          for (int y : values(b)) {
            zeros &= ~exact.applyAsInt(x, y);
            ones &= exact.applyAsInt(x, y);
          }
        }
        KnownBits truth = new KnownBits(ApInt.of(WIDTH, zeros), ApInt.of(WIDTH, ones));
        KnownBits result = known.apply(a, b);
        assertThat(result).isEqualTo(best ? truth : result.inCommonWith(truth));
      }
    }
  }

  @Test
  void eachOperationGivesAllThatIsCertain() {
    check(KnownBits::and, (x, y) -> x & y, true);
    check(KnownBits::or, (x, y) -> x | y, true);
    check(KnownBits::xor, (x, y) -> x ^ y, true);
    check(KnownBits::add, (x, y) -> x + y, true);
    check(KnownBits::subtract, (x, y) -> x - y, true);
    check((a, b) -> a.shiftLeft(1).or(b.shiftRightLogical(3)), (x, y) -> x << 1 | y >> 3, true);
    check((a, b) -> a.shiftRightArithmetic(2), (x, y) -> x << 28 >> 30, true);
    check(
        (a, b) -> a.zeroExtendOrTruncate(2).signExtendOrTruncate(WIDTH),
        (x, y) -> x << 30 >> 30,
        true);
  }

  @Test
  void aProductGivesNothingThatIsNotCertain() {
    check(KnownBits::multiply, (x, y) -> x * y, false);
  }
}
