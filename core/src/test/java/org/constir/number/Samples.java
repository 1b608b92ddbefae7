package org.constir.number;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Seeded test inputs that favour the edges: long runs of bits, ties, and the ends of a range. */
final class Samples {
  static final List<FloatFormat> IEEE_FORMATS =
      Arrays.stream(FloatFormat.values()).filter(format -> format.isIeee).toList();

  private final Random random;

  Samples(long seed) {
    random = new Random(seed);
  }

  /** Runs a check many times. A failure names the seed of its own case. */
  static void repeat(int times, Consumer<Samples> check) {
    Random seeds = new Random(times);
    for (int i = 0; i < times; i++) {
      long seed = seeds.nextLong();
      try {
        check.accept(new Samples(seed));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("fails for new Samples(" + seed + "L)", e);
      }
    }
  }

  Rounding rounding() {
    return oneOf(List.of(Rounding.values()));
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Returns an unsigned number of at most {@code width} bits. */
  BigInteger bits(int width) {
    BigInteger mask = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
    BigInteger bits =
        switch (between(0, 6)) {
          case 0 -> BigInteger.valueOf(between(0, 2));
          case 1 -> mask.shiftRight(1).add(BigInteger.valueOf(between(-1, 2)));
          case 2 -> mask.shiftRight(between(0, width)).xor(mask.shiftRight(between(0, width)));
          case 3 -> BigInteger.ZERO.setBit(between(0, width)).setBit(between(0, width));
          case 4 -> new BigInteger(between(0, width), random);
          case 5 -> new BigInteger(width, random).shiftLeft(between(0, width));
          default -> new BigInteger(width, random);
        };
    return (between(0, 3) == 0 ? bits.not() : bits).and(mask);
  }

  /** Returns any bit pattern of a format, which for x86_fp80 may not be canonical. */
  ApInt floatBits(FloatFormat format) {
    if (format == FloatFormat.PPC_FP128) {
      return floatBits(FloatFormat.DOUBLE).concat(floatBits(FloatFormat.DOUBLE));
    } else if (!format.isIeee) {
      return ApInt.of(format.width(), random.nextLong());
    }
    int top = (1 << format.exponentWidth()) - 1;
    int spread = 2 * format.precision();
    int field =
        switch (between(0, 7)) {
          case 0 -> between(0, 1) * between(0, spread);
          case 1 -> top - between(0, 1) * between(0, 3);
          case 2 -> between(0, top);
          case 3 -> (top >> oneOf(List.of(2, 1))) + between(-3, 3);
          case 4 -> top / 2 + edgeExponent(oneOf(IEEE_FORMATS));
          default -> top / 2 + between(-spread, spread) / between(1, 8);
        };
    return withExponent(format, field);
  }

  private int edgeExponent(FloatFormat format) {
    return oneOf(List.of(format.maxExponent(), format.minExponent(), format.minUnitExponent()))
        + between(-2, 2);
  }

  private ApInt withExponent(FloatFormat format, int field) {
    int width = format.significandWidth();
    ApInt exponent = ApInt.of(format.exponentWidth(), field);
    BigInteger significand = between(0, 5) == 0 ? BigInteger.ZERO : bits(width);
    if (format == FloatFormat.X86_FP80 && between(0, 19) > 0) {
      significand = exponent.isZero() ? significand.clearBit(63) : significand.setBit(63);
    }
    return ApInt.of(1, between(0, 1)).concat(exponent).concat(ApInt.of(width, significand));
  }

  ApFloat anyFloat(FloatFormat format) {
    return format == FloatFormat.PPC_FP128
        ? pairWith(anyFloat(FloatFormat.DOUBLE))
        : ApFloat.fromBits(format, floatBits(format));
  }

  /** Returns a ppc_fp128 with this head, whose tail is too small to change it. */
  ApFloat pairWith(ApFloat head) {
    int gap = oneOf(List.of(53, 54, between(53, 60), between(53, 120), between(53, 2000)));
    ApFloat tail = finite(FloatFormat.DOUBLE).frexpFraction().scaleB(head.frexpExponent() - gap);
    boolean fits = head.isFinite() && head.add(tail).equals(head) && between(0, 7) > 0;
    return fits ? DoubleDouble.pair(head, tail) : DoubleDouble.pair(head);
  }

  ApFloat finite(FloatFormat format) {
    ApFloat value = anyFloat(format);
    return value.isFinite() ? value : finite(format);
  }

  ApFloat finitePartnerOf(ApFloat value) {
    ApFloat partner = partnerOf(value);
    return partner.isFinite() ? partner : finitePartnerOf(value);
  }

  /** Returns a second operand that often cancels {@code value} or meets its last place. */
  ApFloat partnerOf(ApFloat value) {
    FloatFormat format = value.format();
    if (format == FloatFormat.PPC_FP128) {
      return pairWith(partnerOf(DoubleDouble.head(value)));
    }
    ApInt bits =
        switch (format.isIeee ? between(0, 4) : 4) {
          case 0 -> value.toBits().add(ApInt.of(format.width(), between(-2, 2)));
          case 1 ->
              withExponent(format, value.exponentField() - format.precision() + between(-2, 2));
          case 2 -> withExponent(format, value.exponentField() + between(-2, 2));
          default -> floatBits(format);
        };
    ApFloat partner = ApFloat.fromBits(format, bits);
    return random.nextBoolean() ? partner.negate() : partner;
  }
}
