package org.constir.number;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.number.Samples.repeat;

import com.google.common.base.CharMatcher;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every operation against BigInteger, at widths on both sides of each word boundary. */
class ApIntTest {
  private static final int CASES = 6000;
  private static final List<Integer> WIDTHS =
      List.of(1, 2, 8, 32, 63, 64, 65, 127, 128, 129, 192, 256, 1000, 4096, 4097);

  /** A value under test, with its two readings worked out apart from it. */
  private record Operand(ApInt value, BigInteger unsigned, BigInteger signed) {
    static Operand of(Samples s, int width) {
      BigInteger bits = s.bits(width);
      BigInteger signed = bits.testBit(width - 1) ? bits.subtract(ONE.shiftLeft(width)) : bits;
      return new Operand(ApInt.of(width, s.between(0, 1) == 0 ? bits : signed), bits, signed);
    }
  }

  private static int width(Samples s) {
    return s.between(0, 1) == 0 ? s.oneOf(WIDTHS) : s.between(1, 300);
  }

  private static void assertWraps(ApInt actual, int width, BigInteger exact) {
    assertThat(actual.toUnsignedBigInteger()).isEqualTo(exact.mod(ONE.shiftLeft(width)));
    long[] words =
        IntStream.rangeClosed(0, width / 64)
            .mapToLong(i -> exact.shiftRight(64 * i).longValue())
            .toArray();
    assertThat(ApInt.ofWords(width, words)).isEqualTo(actual);
    assertThat(actual).isEqualTo(ApInt.of(width, exact)).hasSameHashCodeAs(ApInt.of(width, exact));
  }

  private static BigInteger clampSigned(BigInteger value, int width) {
    BigInteger half = ONE.shiftLeft(width - 1);
    return value.max(half.negate()).min(half.subtract(ONE));
  }

  private static BigInteger clampUnsigned(BigInteger value, int width) {
    return value.max(ZERO).min(ONE.shiftLeft(width).subtract(ONE));
  }

  private static void assertOverflows(
      boolean signed,
      boolean unsigned,
      Operand a,
      Operand b,
      BinaryOperator<BigInteger> operation) {
    int width = a.value.width();
    BigInteger signedResult = operation.apply(a.signed, b.signed);
    BigInteger unsignedResult = operation.apply(a.unsigned, b.unsigned);
    assertThat(signed).isEqualTo(!clampSigned(signedResult, width).equals(signedResult));
    assertThat(unsigned).isEqualTo(!clampUnsigned(unsignedResult, width).equals(unsignedResult));
  }

  @Test
  void arithmeticWrapsSaturatesAndReportsOverflow() {
    repeat(
        CASES,
        s -> {
          int w = width(s);
          Operand a = Operand.of(s, w);
          Operand b = Operand.of(s, w);
          ApInt x = a.value;
          ApInt y = b.value;
          assertWraps(x.add(y), w, a.signed.add(b.signed));
          assertWraps(x.subtract(y), w, a.signed.subtract(b.signed));
          assertWraps(x.multiply(y), w, a.signed.multiply(b.signed));
          assertWraps(x.negate(), w, a.signed.negate());
          assertWraps(x.abs(), w, a.signed.abs());
          assertWraps(x.and(y), w, a.signed.and(b.signed));
          assertWraps(x.or(y), w, a.signed.or(b.signed));
          assertWraps(x.xor(y), w, a.signed.xor(b.signed));
          assertWraps(x.not(), w, a.signed.not());
          assertWraps(x.addSaturatingSigned(y), w, clampSigned(a.signed.add(b.signed), w));
          assertWraps(x.addSaturatingUnsigned(y), w, clampUnsigned(a.unsigned.add(b.unsigned), w));
          assertWraps(
              x.subtractSaturatingSigned(y), w, clampSigned(a.signed.subtract(b.signed), w));
          assertWraps(
              x.subtractSaturatingUnsigned(y),
              w,
              clampUnsigned(a.unsigned.subtract(b.unsigned), w));
          assertOverflows(
              x.addOverflowsSigned(y), x.addOverflowsUnsigned(y), a, b, BigInteger::add);
          assertOverflows(
              x.subtractOverflowsSigned(y),
              x.subtractOverflowsUnsigned(y),
              a,
              b,
              BigInteger::subtract);
          assertOverflows(
              x.multiplyOverflowsSigned(y),
              x.multiplyOverflowsUnsigned(y),
              a,
              b,
              BigInteger::multiply);
          assertThat(x.compareSigned(y)).isEqualTo(a.signed.compareTo(b.signed));
          assertThat(x.compareUnsigned(y)).isEqualTo(a.unsigned.compareTo(b.unsigned));
          assertThat(x.equals(y)).isEqualTo(a.signed.equals(b.signed));
        });
  }

  @Test
  void divides() {
    repeat(
        10 * CASES,
        s -> {
          int w = s.between(0, 1) == 0 ? 128 : width(s);
          Operand a = Operand.of(s, w);
          Operand b = Operand.of(s, w);
          if (b.signed.signum() != 0) {
            BigInteger quotient = a.signed.divide(b.signed);
            assertWraps(a.value.divideSigned(b.value), w, quotient);
            assertWraps(a.value.remainderSigned(b.value), w, a.signed.remainder(b.signed));
            assertWraps(a.value.divideUnsigned(b.value), w, a.unsigned.divide(b.unsigned));
            assertWraps(a.value.remainderUnsigned(b.value), w, a.unsigned.remainder(b.unsigned));
            assertThat(a.value.divideOverflowsSigned(b.value)).isEqualTo(quotient.bitLength() >= w);
          }
        });
  }

  @Test
  void shiftsAndRotates() {
    repeat(
        CASES,
        s -> {
          int w = width(s);
          Operand a = Operand.of(s, w);
          ApInt x = a.value;
          int n = s.between(0, w + 2);
          assertWraps(x.shiftLeft(n), w, a.unsigned.shiftLeft(n));
          assertWraps(x.shiftRightLogical(n), w, a.unsigned.shiftRight(n));
          assertWraps(x.shiftRightArithmetic(n), w, a.signed.shiftRight(n));
          assertThat(x.shiftLeftOverflowsSigned(n))
              .isEqualTo(n >= w || a.signed.shiftLeft(n).bitLength() >= w);
          assertThat(x.shiftLeftOverflowsUnsigned(n))
              .isEqualTo(n >= w || a.unsigned.shiftLeft(n).bitLength() > w);
          BigInteger doubled = a.unsigned.shiftLeft(w).or(a.unsigned);
          assertWraps(x.rotateRight(n), w, doubled.shiftRight(n % w));
          assertWraps(x.rotateLeft(n), w, doubled.shiftRight(w - n % w));

          Operand b = Operand.of(s, w);
          Operand amount = Operand.of(s, w);
          BigInteger joined = a.unsigned.shiftLeft(w).or(b.unsigned);
          int reduced = amount.unsigned.mod(BigInteger.valueOf(w)).intValueExact();
          assertWraps(x.funnelShiftLeft(b.value, amount.value), w, joined.shiftRight(w - reduced));
          assertWraps(x.funnelShiftRight(b.value, amount.value), w, joined.shiftRight(reduced));
        });
  }

  @Test
  void resizesAndSplices() {
    repeat(
        CASES,
        s -> {
          int w = width(s);
          int v = width(s);
          Operand a = Operand.of(s, w);
          Operand b = Operand.of(s, v);
          assertWraps(v < w ? a.value.truncate(v) : a.value.zeroExtend(v), v, a.unsigned);
          assertWraps(v < w ? a.value.signExtendOrTruncate(v) : a.value.signExtend(v), v, a.signed);
          assertWraps(a.value.concat(b.value), w + v, a.unsigned.shiftLeft(v).or(b.unsigned));
          if (v <= w) {
            int at = s.between(0, w - v);
            BigInteger field = ONE.shiftLeft(v).subtract(ONE).shiftLeft(at);
            assertWraps(a.value.extractBits(at, v), v, a.unsigned.shiftRight(at));
            assertWraps(
                a.value.insertBits(at, b.value),
                w,
                a.unsigned.andNot(field).or(b.unsigned.shiftLeft(at)));
          }
        });
  }

  @Test
  void answersQuestionsAboutItsBits() {
    repeat(
        CASES,
        s -> {
          int w = width(s);
          Operand a = Operand.of(s, w);
          ApInt x = a.value;
          String bits = a.unsigned.setBit(w).toString(2).substring(1);
          assertThat(x.leadingZeros())
              .isEqualTo(w - CharMatcher.is('0').trimLeadingFrom(bits).length());
          assertThat(x.leadingOnes())
              .isEqualTo(w - CharMatcher.is('1').trimLeadingFrom(bits).length());
          assertThat(x.trailingZeros())
              .isEqualTo(w - CharMatcher.is('0').trimTrailingFrom(bits).length());
          assertThat(x.trailingOnes())
              .isEqualTo(w - CharMatcher.is('1').trimTrailingFrom(bits).length());
          assertThat(x.bitCount()).isEqualTo(a.unsigned.bitCount());
          assertWraps(
              x.reverseBits(), w, new BigInteger(new StringBuilder(bits).reverse().toString(), 2));
          assertThat(
                  List.of(
                      x.isZero(),
                      x.isOne(),
                      x.isAllOnes(),
                      x.isNegative(),
                      x.isSignedMin(),
                      x.isSignedMax(),
                      x.isPowerOfTwo()))
              .isEqualTo(
                  List.of("0+", "0*1", "1+", "1.*", "10*", "01*", "0*10*").stream()
                      .map(bits::matches)
                      .toList());
          int n = s.between(0, w - 1);
          assertThat(x.testBit(n)).isEqualTo(a.unsigned.testBit(n));
          assertThat(x.fitsSigned(n)).isEqualTo(a.signed.bitLength() < n);
          assertThat(x.fitsUnsigned(n)).isEqualTo(a.unsigned.bitLength() <= n);
          assertThat(x.word(n % 7)).isEqualTo(a.unsigned.shiftRight(n % 7 * 64).longValue());
        });
  }

  @Test
  void convertsBothWays() {
    repeat(
        CASES,
        s -> {
          int w = width(s);
          Operand a = Operand.of(s, w);
          assertThat(a.value.toBigInteger()).isEqualTo(a.signed);
          assertThat(a.value).hasToString(a.signed.toString());
          int radix = s.between(2, 36);
          assertThat(a.value.toUnsignedString(radix)).isEqualTo(a.unsigned.toString(radix));
          BigInteger any = Operand.of(s, s.between(1, 1500)).signed;
          assertWraps(ApInt.parse(w, any.toString(radix), radix), w, any);
          long word = any.longValue();
          assertWraps(ApInt.of(w, word), w, BigInteger.valueOf(word));
          assertWraps(ApInt.ofUnsigned(w, word), w, any.mod(ONE.shiftLeft(64)));

          byte[] bytes = a.value.toBytes(BIG_ENDIAN);
          assertThat(bytes).hasSize((w + 7) / 8);
          assertThat(new BigInteger(1, bytes)).isEqualTo(a.unsigned);
          assertThat(ApInt.fromBytes(w, a.value.toBytes(LITTLE_ENDIAN), 0, LITTLE_ENDIAN))
              .isEqualTo(a.value);
          assertThat(ApInt.fromBytes(8 * bytes.length, bytes, 0, LITTLE_ENDIAN))
              .isEqualTo(a.value.zeroExtend(8 * bytes.length).reverseBytes());
        });
    assertThat(ApInt.fromBytes(12, new byte[] {9, -1, 2, 9}, 1, BIG_ENDIAN))
        .isEqualTo(ApInt.of(12, 0xF02));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 64, 65, 128, 129, ApInt.MAX_WIDTH})
  void buildsItsLimitsAtAnyWidth(int w) {
    BigInteger half = ONE.shiftLeft(w - 1);
    assertThat(ApInt.signedMin(w).toBigInteger()).isEqualTo(half.negate());
    assertThat(ApInt.signedMax(w).toBigInteger()).isEqualTo(half.subtract(ONE));
    assertThat(ApInt.signedMax(w).add(ApInt.one(w))).isEqualTo(ApInt.oneBitSet(w, w - 1));
    assertThat(ApInt.allOnes(w).multiply(ApInt.lowBitsSet(w, w)).isOne()).isTrue();
    assertThat(ApInt.parse(w, "f".repeat(w / 4 + 1), 16).isAllOnes()).isTrue();
    assertThat(ApInt.lowBitsSet(w, 0)).isEqualTo(ApInt.zero(w));
    assertThat(ApInt.allOnes(w).shiftLeft(Integer.MAX_VALUE).isZero()).isTrue();
    assertThatThrownBy(() -> ApInt.one(w).divideSigned(ApInt.zero(w)))
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(() -> ApInt.one(w).remainderUnsigned(ApInt.zero(w)))
        .isInstanceOf(ArithmeticException.class);
  }

  @Test
  void gettersRefuseToTruncate() {
    ApInt big = ApInt.ofUnsigned(65, -1);
    assertThat(big.unsignedLongValueExact()).isEqualTo(-1);
    assertThat(ApInt.of(200, Long.MIN_VALUE).longValueExact()).isEqualTo(Long.MIN_VALUE);
    assertThat(ApInt.of(8, 255).intValueExact()).isEqualTo(-1);
    assertThatThrownBy(big::longValueExact).isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(big.not()::unsignedLongValueExact).isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(ApInt.of(64, 1L << 31)::intValueExact)
        .isInstanceOf(ArithmeticException.class);
  }

  @Test
  void regularValuesSpreadOverTheLowBitsOfTheHash() {
    for (int shift : new int[] {0, 32, 52, 64, 116, 180}) {
      assertThat(
              LongStream.range(0, 4096)
                  .map(i -> ApInt.of(192, i).shiftLeft(shift).hashCode() & 4095)
                  .distinct()
                  .count())
          .isGreaterThan(2300);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "+-1", "1 ", "1a", "0x1", "１"})
  void refusesOtherText(String text) {
    assertThatThrownBy(() -> ApInt.parse(32, text, 10)).isInstanceOf(NumberFormatException.class);
  }

  @Test
  void misuseNamesTheWidths() {
    ApInt x = ApInt.one(12);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.add(ApInt.one(8)))
        .withMessage("widths differ: i12 and i8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> x.truncate(13))
        .withMessageContainingAll("i12", "i13");
    assertThatIllegalArgumentException().isThrownBy(() -> x.signExtend(11));
    assertThatIllegalArgumentException().isThrownBy(() -> x.extractBits(8, 5));
    assertThatIllegalArgumentException().isThrownBy(() -> x.shiftLeft(-1));
    assertThatIllegalArgumentException().isThrownBy(x::reverseBytes);
    assertThatIllegalArgumentException().isThrownBy(() -> ApInt.zero(0));
    assertThatIllegalArgumentException().isThrownBy(() -> ApInt.zero(ApInt.MAX_WIDTH + 1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ApInt.fromBytes(12, new byte[2], 1, BIG_ENDIAN));
  }
}
