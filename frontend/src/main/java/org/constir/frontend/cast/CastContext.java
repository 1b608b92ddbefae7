package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;

/**
 * The circumstances of a conversion, which decide whether it is allowed and what it does.
 *
 * @param language whose rules apply
 * @param style how the conversion is written
 * @param nullPointerConstant whether the operand is a null pointer constant, such as {@code 0}
 */
public record CastContext(Language language, Style style, boolean nullPointerConstant) {
  /** How a conversion is written. */
  public enum Style {
    /** Not at all: assignment, initialization or argument passing. */
    IMPLICIT,
    /** As {@code (T) x}. */
    EXPLICIT,
    /** As {@code __builtin_bit_cast(T, x)}. */
    BIT_CAST
  }

  /** Returns the context of an assignment. */
  public static CastContext implicit(Language language) {
    return new CastContext(language, Style.IMPLICIT, false);
  }

  /** Returns the context of {@code (T) x}. */
  public static CastContext explicit(Language language) {
    return new CastContext(language, Style.EXPLICIT, false);
  }

  /** Returns the context of {@code __builtin_bit_cast(T, x)}. */
  public static CastContext bitCast(Language language) {
    return new CastContext(language, Style.BIT_CAST, false);
  }

  /** Returns this context for an operand that is, or is not, a null pointer constant. */
  public CastContext withNullPointerConstant(boolean isNull) {
    return new CastContext(language, style, isNull);
  }

  /**
   * Returns the steps that Clang takes from one type to another, or why it would refuse.
   *
   * <p>The operand is a value of type {@code from}, and arrays and functions decay. A reference
   * type {@code T &} stands for an lvalue of type {@code T}: it is read unless {@code to} is a
   * reference too. Making a temporary for a reference to bind to is the caller's job.
   *
   * @throws IllegalArgumentException if the types belong to different targets
   */
  public Conversion classify(CType from, CType to) {
    checkArgument(
        from.target() == to.target(),
        "'%s' and '%s' belong to different targets, %s and %s",
        from,
        to,
        from.target(),
        to.target());
    return Classifier.classify(this, from, to);
  }
}
