package org.constir.text.syntax;

import java.util.EnumSet;
import java.util.Set;
import org.constir.number.FloatClass;

/** The words of {@code nofpclass}. */
public final class FloatClassNames {
  private FloatClassNames() {}

  public static String of(FloatClass floatClass) {
    return switch (floatClass) {
      case SIGNALING_NAN -> "snan";
      case QUIET_NAN -> "qnan";
      case NEGATIVE_INFINITY -> "ninf";
      case NEGATIVE_NORMAL -> "nnorm";
      case NEGATIVE_SUBNORMAL -> "nsub";
      case NEGATIVE_ZERO -> "nzero";
      case POSITIVE_ZERO -> "pzero";
      case POSITIVE_SUBNORMAL -> "psub";
      case POSITIVE_NORMAL -> "pnorm";
      case POSITIVE_INFINITY -> "pinf";
    };
  }

  /** Returns the classes that a word names. Without its first letter, a name covers a pair. */
  public static Set<FloatClass> named(String word) {
    Set<FloatClass> classes = EnumSet.allOf(FloatClass.class);
    classes.removeIf(
        c -> !word.equals("all") && !word.equals(of(c)) && !word.equals(of(c).substring(1)));
    return classes;
  }
}
