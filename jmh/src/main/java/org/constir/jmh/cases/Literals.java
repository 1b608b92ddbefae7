package org.constir.jmh.cases;

import java.util.List;
import java.util.stream.Stream;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Random literals, rich in edge values. */
record Literals(Dice dice, Context context) {
  /** One in thirty, and as many of the lanes and members, is undef or poison. */
  Constant of(Type type) {
    if (dice.oneIn(30)) {
      return dice.pick(context.undef(type), context.poison(type));
    } else if (type instanceof IntegerType integer) {
      return context.integer(integer(integer.width()));
    } else if (type instanceof FloatType real) {
      return context.floating(
          magnitude(real.format()).copySign(ApFloat.zero(real.format(), dice.oneIn(3))));
    } else if (dice.oneIn(20)) {
      return context.zero(type);
    } else if (type instanceof VectorType vector) {
      return vector.isScalable() || dice.oneIn(8)
          ? context.splat(vector, of(vector.elementType()))
          : context.aggregate(type, several(vector.elementType(), vector.length()));
    } else if (type instanceof ArrayType array) {
      return context.aggregate(type, several(array.elementType(), array.length()));
    }
    return context.aggregate(type, type.parts().stream().map(this::of).toList());
  }

  List<Constant> several(Type type, long count) {
    return Stream.generate(() -> of(type)).limit(count).toList();
  }

  /** An integer, or a vector of one integer, in a range that includes both ends. */
  Constant between(Type type, int least, int most) {
    Constant number = context.integer((IntegerType) type.scalarType(), dice.between(least, most));
    return type instanceof VectorType vector ? context.splat(vector, number) : number;
  }

  private ApInt integer(int width) {
    return switch (dice.below(10)) {
      case 0 -> ApInt.of(width, dice.between(-1, 1));
      case 1 -> dice.pick(ApInt.signedMin(width), ApInt.signedMax(width), ApInt.zero(width));
      case 2 -> ApInt.oneBitSet(width, dice.below(width));
      case 3 -> ApInt.lowBitsSet(width, dice.between(1, width));
      case 4, 5 -> ApInt.of(width, dice.between(-16, 100));
      case 6 -> dice.bits(width).shiftRightArithmetic(dice.below(width));
      default -> dice.bits(width);
    };
  }

  private ApFloat magnitude(FloatFormat format) {
    return switch (dice.below(12)) {
      case 0 -> ApFloat.zero(format, false);
      case 1 ->
          dice.pick(
              ApFloat.infinity(format, false),
              ApFloat.nan(format, false, dice.oneIn(3), dice.between(1, 31)));
      case 2 ->
          dice.pick(
              ApFloat.smallest(format, false),
              ApFloat.smallestNormal(format, false),
              ApFloat.largest(format, false));
      case 3 ->
          near(
              format,
              dice.between(format.minExponent() - format.precision(), format.maxExponent()));
      case 4, 5, 6 -> ApFloat.of(dice.between(1, 400) / 4.0).convert(format);
      case 7, 8 -> near(format, dice.between(-14, Math.min(70, format.maxExponent())));
      default -> near(format, dice.between(-4, 8));
    };
  }

  /** A number with a random significand, just below a power of two. */
  private ApFloat near(FloatFormat format, int exponent) {
    return ApFloat.fromUnsigned(format, dice.bits(format.precision()))
        .scaleB(exponent - format.precision());
  }
}
