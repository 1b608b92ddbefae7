package org.constir.folding.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.number.ApInt;

/** Known bits or ranges, as one driver sees both. A set of small numbers is a mask of 32 bits. */
interface Domain<T> {
  List<T> all(int width);

  /** Returns a random element that holds a value. */
  T around(ApInt value, Random random);

  boolean contains(T element, ApInt value);

  /** Returns how many values the smallest element that holds a set has. */
  int bestSize(int set, int width);

  T binary(BinaryOpcode opcode, Flags flags, T left, T right);

  T cast(CastOpcode opcode, Flags flags, T value, int width);

  T intrinsic(Intrinsic intrinsic, int width, List<T> arguments);

  Optional<Boolean> compare(IntPredicate predicate, T left, T right);

  Optional<Boolean> overflows(Intrinsic intrinsic, T left, T right);

  default int values(T element, int width) {
    int set = 0;
    for (int value = 0; value < 1 << width; value++) {
      set |= contains(element, ApInt.of(width, value)) ? 1 << value : 0;
    }
    return set;
  }

  /** Returns a number whose magnitude is as likely to be short as long. */
  static ApInt randomNumber(int width, Random random) {
    ApInt bits = ApInt.ofWords(width, random.longs(width / 64 + 1).toArray());
    int dropped =
        random.nextBoolean() ? random.nextInt(width) : Math.max(0, width - random.nextInt(9));
    return bits.shiftRightArithmetic(dropped)
        .shiftLeft(random.nextInt(4) == 0 ? random.nextInt(width) : 0);
  }

  final class Bits implements Domain<KnownBits> {
    @Override
    public List<KnownBits> all(int width) {
      List<KnownBits> all = new ArrayList<>();
      for (int zeros = 0; zeros < 1 << width; zeros++) {
        for (int ones = 0; ones < 1 << width; ones++) {
          if ((zeros & ones) == 0) {
            all.add(new KnownBits(ApInt.of(width, zeros), ApInt.of(width, ones)));
          }
        }
      }
      return all;
    }

    @Override
    public KnownBits around(ApInt value, Random random) {
      ApInt known = randomNumber(value.width(), random);
      return new KnownBits(value.not().and(known), value.and(known));
    }

    @Override
    public boolean contains(KnownBits bits, ApInt value) {
      return value.and(bits.zeros()).isZero() && value.not().and(bits.ones()).isZero();
    }

    @Override
    public int bestSize(int set, int width) {
      int varying = 0;
      for (int rest = set; rest != 0; rest &= rest - 1) {
        varying |= Integer.numberOfTrailingZeros(rest) ^ Integer.numberOfTrailingZeros(set);
      }
      return 1 << Integer.bitCount(varying);
    }

    @Override
    public KnownBits binary(BinaryOpcode opcode, Flags flags, KnownBits left, KnownBits right) {
      return left.binary(opcode, flags, right);
    }

    @Override
    public KnownBits cast(CastOpcode opcode, Flags flags, KnownBits value, int width) {
      return value.cast(opcode, flags, width);
    }

    @Override
    public KnownBits intrinsic(Intrinsic intrinsic, int width, List<KnownBits> arguments) {
      return KnownBits.intrinsic(intrinsic, width, arguments);
    }

    @Override
    public Optional<Boolean> compare(IntPredicate predicate, KnownBits left, KnownBits right) {
      return left.compare(predicate, right);
    }

    @Override
    public Optional<Boolean> overflows(Intrinsic intrinsic, KnownBits left, KnownBits right) {
      return left.overflows(intrinsic, right);
    }
  }

  final class Ranges implements Domain<IntRange> {
    @Override
    public List<IntRange> all(int width) {
      List<IntRange> all = new ArrayList<>(List.of(IntRange.empty(width), IntRange.full(width)));
      for (int lower = 0; lower < 1 << width; lower++) {
        for (int size = 1; size < 1 << width; size++) {
          all.add(IntRange.of(ApInt.of(width, lower), ApInt.of(width, lower + size)));
        }
      }
      return all;
    }

    @Override
    public IntRange around(ApInt value, Random random) {
      int width = value.width();
      ApInt below = randomNumber(width, random).abs().shiftRightLogical(1);
      ApInt above = randomNumber(width, random).abs().shiftRightLogical(2);
      return IntRange.of(value.subtract(below), value.add(above).add(ApInt.one(width)));
    }

    @Override
    public boolean contains(IntRange range, ApInt value) {
      ApInt size = range.upper().subtract(range.lower());
      return range.isFull() || value.subtract(range.lower()).compareUnsigned(size) < 0;
    }

    /** All but the longest gap. */
    @Override
    public int bestSize(int set, int width) {
      int count = 1 << width;
      int longest = 0;
      int gap = 0;
      for (int i = 0; i < 2 * count; i++) {
        gap = (set >> (i % count) & 1) != 0 ? 0 : gap + 1;
        longest = Math.max(longest, gap);
      }
      return Math.max(0, count - longest);
    }

    @Override
    public IntRange binary(BinaryOpcode opcode, Flags flags, IntRange left, IntRange right) {
      return left.binary(opcode, flags, right);
    }

    @Override
    public IntRange cast(CastOpcode opcode, Flags flags, IntRange value, int width) {
      return value.cast(opcode, flags, width);
    }

    @Override
    public IntRange intrinsic(Intrinsic intrinsic, int width, List<IntRange> arguments) {
      return IntRange.intrinsic(intrinsic, width, arguments);
    }

    @Override
    public Optional<Boolean> compare(IntPredicate predicate, IntRange left, IntRange right) {
      return left.compare(predicate, right);
    }

    @Override
    public Optional<Boolean> overflows(Intrinsic intrinsic, IntRange left, IntRange right) {
      return left.overflows(intrinsic, right);
    }
  }
}
