package org.constir.type;

import java.util.List;
import org.constir.number.FloatFormat;

/**
 * A floating-point type. There is one for each {@link FloatFormat} that {@linkplain
 * FloatFormat#hasIrType has one}.
 */
public final class FloatType extends Type {
  /** {@code half}. */
  public static final FloatType HALF = new FloatType(FloatFormat.HALF, "half");

  /** {@code bfloat}. */
  public static final FloatType BFLOAT = new FloatType(FloatFormat.BFLOAT, "bfloat");

  /** {@code float}. */
  public static final FloatType FLOAT = new FloatType(FloatFormat.FLOAT, "float");

  /** {@code double}. */
  public static final FloatType DOUBLE = new FloatType(FloatFormat.DOUBLE, "double");

  /** {@code x86_fp80}. */
  public static final FloatType X86_FP80 = new FloatType(FloatFormat.X86_FP80, "x86_fp80");

  /** {@code fp128}. */
  public static final FloatType FP128 = new FloatType(FloatFormat.FP128, "fp128");

  /** {@code ppc_fp128}. */
  public static final FloatType PPC_FP128 = new FloatType(FloatFormat.PPC_FP128, "ppc_fp128");

  private final FloatFormat format;
  final String keyword;

  private FloatType(FloatFormat format, String keyword) {
    super(keyword, List.of());
    this.format = format;
    this.keyword = keyword;
  }

  /** Returns all floating-point types, in the order of their formats. */
  public static List<FloatType> all() {
    return List.of(HALF, BFLOAT, FLOAT, DOUBLE, X86_FP80, FP128, PPC_FP128);
  }

  /**
   * Returns the type whose values have this format.
   *
   * @throws IllegalArgumentException if the IR has none
   */
  public static FloatType of(FloatFormat format) {
    return switch (format) {
      case HALF -> HALF;
      case BFLOAT -> BFLOAT;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case X86_FP80 -> X86_FP80;
      case FP128 -> FP128;
      case PPC_FP128 -> PPC_FP128;
      default ->
          throw new IllegalArgumentException(
              format + " has no type in the IR; convert the value, or use its bits as an integer");
    };
  }

  /** Returns the format of this type's values. */
  public FloatFormat format() {
    return format;
  }

  /** Returns the number of bits. */
  public int width() {
    return format.width();
  }
}
