package org.constir.number;

import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FLOAT;

import org.jspecify.annotations.Nullable;

/**
 * The fast paths for rounding to nearest-even without flags: hardware for float and double, and
 * {@link QuadArithmetic} for fp128. Null leaves an operation to {@link SoftFloat}. That goes for
 * every NaN result, because the JVM does not fix its bits.
 */
final class FastFloat {
  private FastFloat() {}

  static @Nullable ApFloat add(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) + asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) + asDouble(b));
      case FP128 -> QuadArithmetic.add(a.word(1), a.word(0), b.word(1), b.word(0));
      default -> null;
    };
  }

  static @Nullable ApFloat subtract(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) - asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) - asDouble(b));
      case FP128 -> QuadArithmetic.add(a.word(1), a.word(0), b.word(1) ^ Long.MIN_VALUE, b.word(0));
      default -> null;
    };
  }

  static @Nullable ApFloat multiply(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) * asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) * asDouble(b));
      case FP128 -> QuadArithmetic.multiply(a.word(1), a.word(0), b.word(1), b.word(0));
      default -> null;
    };
  }

  static @Nullable ApFloat divide(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) / asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) / asDouble(b));
      case FP128 -> QuadArithmetic.divide(a.word(1), a.word(0), b.word(1), b.word(0));
      default -> null;
    };
  }

  static @Nullable ApFloat convert(ApFloat a, FloatFormat target) {
    if (a.format() == FLOAT && target == DOUBLE) {
      return unlessNaN((double) asFloat(a));
    }
    return a.format() == DOUBLE && target == FLOAT ? unlessNaN((float) asDouble(a)) : null;
  }

  static @Nullable ApFloat fromLong(FloatFormat format, long value) {
    return switch (format) {
      case FLOAT -> ApFloat.of((float) value);
      case DOUBLE -> ApFloat.of((double) value);
      default -> null;
    };
  }

  private static float asFloat(ApFloat a) {
    return Float.intBitsToFloat((int) a.word(0));
  }

  private static double asDouble(ApFloat a) {
    return Double.longBitsToDouble(a.word(0));
  }

  private static @Nullable ApFloat unlessNaN(float result) {
    return Float.isNaN(result) ? null : ApFloat.of(result);
  }

  private static @Nullable ApFloat unlessNaN(double result) {
    return Double.isNaN(result) ? null : ApFloat.of(result);
  }
}
