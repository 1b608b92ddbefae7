package org.constir.frontend.type;

import java.util.List;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;

/** A real floating type. */
public final class CFloat extends CType {
  /** Which floating type it is, in order of increasing conversion rank. */
  public enum Kind {
    /** {@code __bf16}, which some targets lack. */
    BFLOAT16("__bf16"),
    /** {@code _Float16}, which some targets lack. */
    FLOAT16("_Float16"),
    /** {@code __fp16}, a storage format that promotes to {@code float}. */
    FP16("__fp16"),
    /** {@code float}. */
    FLOAT("float"),
    /** {@code double}. */
    DOUBLE("double"),
    /** {@code long double}, in the target's format. */
    LONG_DOUBLE("long double"),
    /** {@code __float128}, which some targets lack. */
    FLOAT128("__float128");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    /** Returns the keywords that name the type. */
    public String spelling() {
      return spelling;
    }
  }

  private final Kind kind;
  private final FloatFormat format;

  CFloat(Target target, Kind kind, FloatFormat format) {
    super(target, List.of(), kind.spelling);
    this.kind = kind;
    this.format = format;
  }

  private CFloat(CFloat original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.kind = original.kind;
    this.format = original.format;
  }

  /** Returns which floating type this is. */
  public Kind kind() {
    return kind;
  }

  /** Returns the format of its values. */
  public FloatFormat format() {
    return format;
  }

  @Override
  public long size() {
    return target().irSize(irType());
  }

  @Override
  public FloatType irType() {
    return FloatType.of(format);
  }

  @Override
  int naturalPreferredAlignment() {
    return kind == Kind.DOUBLE ? Math.max(naturalAlignment(), Double.BYTES) : naturalAlignment();
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CFloat(this, qualifiers, sugar);
  }
}
