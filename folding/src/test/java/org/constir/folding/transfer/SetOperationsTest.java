package org.constir.folding.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;
import org.junit.jupiter.api.Test;

/** Holds known bits and ranges against the sets of three-bit numbers that they stand for. */
class SetOperationsTest {
  private static final int WIDTH = 3;
  private static final Domain<KnownBits> BITS = new Domain.Bits();
  private static final Domain<IntRange> RANGES = new Domain.Ranges();

  private static int set(KnownBits bits) {
    return BITS.values(bits, WIDTH);
  }

  private static int set(IntRange range) {
    return RANGES.values(range, WIDTH);
  }

  private static List<ApInt> members(int set) {
    return IntStream.range(0, 1 << WIDTH)
        .filter(value -> (set >> value & 1) != 0)
        .mapToObj(value -> ApInt.of(WIDTH, value))
        .toList();
  }

  private static <T> void assertBest(Domain<T> domain, int set, T answer) {
    int given = domain.values(answer, WIDTH);
    assertEquals(set, set & given, answer::toString);
    assertEquals(domain.bestSize(set, WIDTH), Integer.bitCount(given), answer::toString);
  }

  private static List<ApInt> bounds(int set) {
    List<ApInt> unsigned = members(set);
    List<ApInt> signed = unsigned.stream().sorted(ApInt::compareSigned).toList();
    int last = unsigned.size() - 1;
    return List.of(unsigned.get(0), unsigned.get(last), signed.get(0), signed.get(last));
  }

  private static int signBits(int set) {
    return members(set).stream()
        .map(value -> WIDTH - value.toBigInteger().bitLength())
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  @Test
  void knownBitsJoinAndMeet() {
    for (KnownBits a : BITS.all(WIDTH)) {
      assertEquals(
          bounds(set(a)), List.of(a.unsignedMin(), a.unsignedMax(), a.signedMin(), a.signedMax()));
      assertEquals(signBits(set(a)), a.signBits());
      assertEquals(members(set(a)), members(-1).stream().filter(a::contains).toList());
      assertBest(RANGES, set(a), a.toRange());
      assertBest(RANGES, set(a), a.toSignedRange());
      for (KnownBits b : BITS.all(WIDTH)) {
        assertBest(BITS, set(a) | set(b), a.union(b));
        assertEquals(set(a) & set(b), a.intersect(b).map(SetOperationsTest::set).orElse(0));
        assertEquals((set(b) & ~set(a)) == 0, a.contains(b));
      }
    }
  }

  @Test
  void rangesJoinAndMeet() {
    for (IntRange a : RANGES.all(WIDTH)) {
      assertEquals(set(a) ^ 0xFF, set(a.inverse()));
      assertEquals(members(set(a)), members(-1).stream().filter(a::contains).toList());
      assertEquals(Integer.bitCount(set(a)) == 1, a.single().isPresent());
      if (!a.isEmpty()) {
        assertEquals(
            bounds(set(a)),
            List.of(a.unsignedMin(), a.unsignedMax(), a.signedMin(), a.signedMax()));
        assertEquals(signBits(set(a)), a.signBits());
        assertBest(BITS, set(a), a.toKnownBits());
      }
      for (IntRange b : RANGES.all(WIDTH)) {
        assertBest(RANGES, set(a) | set(b), a.union(b));
        assertBest(RANGES, set(a) & set(b), a.intersect(b));
        assertEquals(a.union(b), b.union(a));
        assertEquals(a.intersect(b), b.intersect(a));
        assertEquals((set(b) & ~set(a)) == 0, a.contains(b));
        assertEquals(set(a) == set(b), a.equals(b));
      }
    }
  }

  @Test
  void aComparisonAllowsExactlyItsRegion() {
    for (IntPredicate predicate : IntPredicate.values()) {
      for (IntRange right : RANGES.all(WIDTH)) {
        List<ApInt> others = members(set(right));
        for (ApInt x : members(-1)) {
          long holding =
              others.stream().filter(y -> TransferFunctionsTest.holds(predicate, x, y)).count();
          assertEquals(holding > 0, IntRange.allowedBy(predicate, right).contains(x));
          assertEquals(holding == others.size(), IntRange.satisfying(predicate, right).contains(x));
        }
      }
    }
  }

  @Test
  void boundsMakeRanges() {
    ApInt minusThree = ApInt.of(8, -3);
    ApInt four = ApInt.of(8, 4);
    assertThat(IntRange.signed(minusThree, four)).hasToString("i8 [-3, 5)");
    assertThat(IntRange.unsigned(minusThree, four)).hasToString("i8 empty");
    assertThat(IntRange.of(four, four)).hasToString("i8 full");
  }

  @Test
  void theWidestIntegersNeedNoWiderOne() {
    int width = ApInt.MAX_WIDTH;
    IntRange small = IntRange.unsigned(ApInt.of(width, 2), ApInt.of(width, 7));
    assertThat(small.multiply(small).contains(ApInt.of(width, 49))).isTrue();
    assertThat(small.divideSigned(small).contains(ApInt.of(width, 3))).isTrue();
    assertThat(small.toKnownBits().shiftRightLogical(KnownBits.unknown(width)).leadingZeros())
        .isEqualTo(width - 3);
  }

  @Test
  void misuseIsRefused() {
    KnownBits bits = KnownBits.unknown(8);
    IntRange range = IntRange.full(8);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> range.add(IntRange.full(9)))
        .withMessage("the widths of i8 and i9 differ");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bits.binary(BinaryOpcode.FADD, Flags.NONE, bits))
        .withMessage("fadd is not an integer operation");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bits.binary(BinaryOpcode.ADD, Flags.EXACT, bits))
        .withMessage("add cannot be exact");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> range.cast(CastOpcode.ZEXT, Flags.NONE, 4))
        .withMessage("cannot zext i8 to i4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IntRange.intrinsic(Intrinsic.ABS, 8, List.of(range)))
        .withMessage("llvm.abs cannot give i8 from widths [8]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bits.overflows(Intrinsic.UMAX, bits))
        .withMessage("llvm.umax does not report overflow");
  }
}
