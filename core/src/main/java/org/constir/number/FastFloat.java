package org.constir.number;

import static org.constir.number.FloatFormat.DOUBLE;
import static org.constir.number.FloatFormat.FLOAT;

import org.jspecify.annotations.Nullable;

/**
 * Hardware arithmetic, for rounding to nearest-even without flags. Null leaves an operation to
 * {@link SoftFloat}. That goes for every NaN result, because the JVM does not fix its bits.
 */
final class FastFloat {
  private FastFloat() {}

  static @Nullable ApFloat add(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) + asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) + asDouble(b));
      default -> null;
    };
  }

  static @Nullable ApFloat subtract(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) - asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) - asDouble(b));
      default -> null;
    };
  }

  static @Nullable ApFloat multiply(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) * asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) * asDouble(b));
      default -> null;
    };
  }

  static @Nullable ApFloat divide(ApFloat a, ApFloat b) {
    return switch (a.format()) {
      case FLOAT -> unlessNaN(asFloat(a) / asFloat(b));
      case DOUBLE -> unlessNaN(asDouble(a) / asDouble(b));
      default -> null;
    };
  }

  static @Nullable ApFloat convert(ApFloat a, FloatFormat target) {
    if (a.format() == FLOAT && target == DOUBLE) {
      return unlessNaN((double) asFloat(a));
    }
    return a.format() == DOUBLE && target == FLOAT ? unlessNaN((float) asDouble(a)) : null;
  }

  /** A double has over twice the bits of a narrower format, so rounding twice does no harm. */
  static @Nullable ApFloat sqrt(ApFloat a) {
    ApFloat root =
        a.format().width() <= Double.SIZE
            ? unlessNaN(Math.sqrt(asDouble(a.convert(DOUBLE))))
            : null;
    return root == null ? null : root.convert(a.format());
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
