package org.constir.frontend.type;

import java.util.List;
import org.constir.type.IntegerType;

/** A fixed-point type of Embedded C: an integer that counts units of 2<sup>-scale</sup>. */
public final class CFixedPoint extends CType {
  /** The size class of a fixed-point type, in order of increasing conversion rank. */
  public enum Kind {
    /** {@code short _Fract}: 8 bits, scale 7. */
    SHORT_FRACT("short _Fract", 8, 7),
    /** {@code _Fract}: 16 bits, scale 15. */
    FRACT("_Fract", 16, 15),
    /** {@code long _Fract}: 32 bits, scale 31. */
    LONG_FRACT("long _Fract", 32, 31),
    /** {@code short _Accum}: 16 bits, scale 7. */
    SHORT_ACCUM("short _Accum", 16, 7),
    /** {@code _Accum}: 32 bits, scale 15. */
    ACCUM("_Accum", 32, 15),
    /** {@code long _Accum}: 64 bits, scale 31. */
    LONG_ACCUM("long _Accum", 64, 31);

    private final String spelling;
    private final int width;
    private final int signedScale;

    Kind(String spelling, int width, int signedScale) {
      this.spelling = spelling;
      this.width = width;
      this.signedScale = signedScale;
    }

    /** Returns the keywords that name the signed type that does not saturate. */
    public String spelling() {
      return spelling;
    }
  }

  private final Kind kind;
  private final boolean signed;
  private final boolean saturating;

  CFixedPoint(Target target, Kind kind, boolean signed, boolean saturating) {
    super(target, List.of(), kind.spelling, signed, saturating);
    this.kind = kind;
    this.signed = signed;
    this.saturating = saturating;
  }

  private CFixedPoint(CFixedPoint original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.kind = original.kind;
    this.signed = original.signed;
    this.saturating = original.saturating;
  }

  /** Returns the size class. */
  public Kind kind() {
    return kind;
  }

  /** Returns the number of bits, the sign included. */
  public int width() {
    return kind.width;
  }

  /** Returns the number of fraction bits. An unsigned type has one more than its signed twin. */
  public int scale() {
    return signed ? kind.signedScale : kind.signedScale + 1;
  }

  /** Returns whether the type has negative values. */
  public boolean isSigned() {
    return signed;
  }

  /** Returns whether this is a {@code _Sat} type, which clamps what it cannot hold. */
  public boolean isSaturating() {
    return saturating;
  }

  /** Returns the unqualified {@code unsigned} twin of this type. */
  public CFixedPoint toUnsigned() {
    return new CFixedPoint(target(), kind, false, saturating);
  }

  /** Returns the unqualified {@code _Sat} twin of this type. */
  public CFixedPoint toSaturating() {
    return new CFixedPoint(target(), kind, signed, true);
  }

  @Override
  public long size() {
    return kind.width / 8;
  }

  @Override
  public IntegerType irType() {
    return IntegerType.of(kind.width);
  }

  @Override
  int naturalAlignment() {
    return kind.width / 8;
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CFixedPoint(this, qualifiers, sugar);
  }
}
