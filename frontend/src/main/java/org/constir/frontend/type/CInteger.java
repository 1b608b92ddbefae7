package org.constir.frontend.type;

import com.google.common.math.IntMath;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/** The type {@code bool}, or a character, standard, extended or bit-precise integer type. */
public final class CInteger extends CIntegral {
  /** Which integer type it is. Types of different kinds are distinct even at the same width. */
  public enum Kind {
    /** {@code bool}. */
    BOOL("bool"),
    /** Plain {@code char}, signed or not as the target says. */
    CHAR("char"),
    /** {@code signed char}. */
    SIGNED_CHAR("signed char"),
    /** {@code unsigned char}. */
    UNSIGNED_CHAR("unsigned char"),
    /** {@code short}. */
    SHORT("short"),
    /** {@code unsigned short}. */
    UNSIGNED_SHORT("unsigned short"),
    /** {@code int}. */
    INT("int"),
    /** {@code unsigned int}. */
    UNSIGNED_INT("unsigned int"),
    /** {@code long}. */
    LONG("long"),
    /** {@code unsigned long}. */
    UNSIGNED_LONG("unsigned long"),
    /** {@code long long}. */
    LONG_LONG("long long"),
    /** {@code unsigned long long}. */
    UNSIGNED_LONG_LONG("unsigned long long"),
    /** {@code __int128}, which some targets lack. */
    INT128("__int128"),
    /** {@code unsigned __int128}, which some targets lack. */
    UNSIGNED_INT128("unsigned __int128"),
    /** {@code _BitInt(N)}, made by {@link Target#bitInt}. */
    BIT_INT("_BitInt"),
    /** {@code unsigned _BitInt(N)}, made by {@link Target#unsignedBitInt}. */
    UNSIGNED_BIT_INT("unsigned _BitInt"),
    /** C++'s distinct {@code wchar_t}. C's is {@link Target#wcharType}. */
    WCHAR("wchar_t"),
    /** C++'s distinct {@code char8_t}. C's is {@code unsigned char}. */
    CHAR8("char8_t"),
    /** C++'s distinct {@code char16_t}. C's is {@code unsigned short}. */
    CHAR16("char16_t"),
    /** C++'s distinct {@code char32_t}. C's is {@code unsigned int}. */
    CHAR32("char32_t");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    /** Returns the keywords that name the type, without a {@code _BitInt}'s width. */
    public String spelling() {
      return spelling;
    }
  }

  private final Kind kind;
  private final int width;
  private final boolean signed;

  CInteger(Target target, Kind kind, int width, boolean signed) {
    super(target, kind.spelling, width);
    this.kind = kind;
    this.width = width;
    this.signed = signed;
  }

  private CInteger(CInteger original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.kind = original.kind;
    this.width = original.width;
    this.signed = original.signed;
  }

  /** Returns which integer type this is. */
  public Kind kind() {
    return kind;
  }

  /** Returns whether this is a {@code _BitInt}, signed or not. */
  public boolean isBitPrecise() {
    return kind == Kind.BIT_INT || kind == Kind.UNSIGNED_BIT_INT;
  }

  /** Returns the unqualified unsigned type of the same rank. */
  public CInteger toUnsigned() {
    return switch (kind) {
      case BOOL -> target().boolType();
      case CHAR, SIGNED_CHAR, UNSIGNED_CHAR, CHAR8 -> target().integer(Kind.UNSIGNED_CHAR);
      case SHORT, UNSIGNED_SHORT, CHAR16 -> target().integer(Kind.UNSIGNED_SHORT);
      case INT, UNSIGNED_INT, CHAR32 -> target().integer(Kind.UNSIGNED_INT);
      case LONG, UNSIGNED_LONG -> target().integer(Kind.UNSIGNED_LONG);
      case LONG_LONG, UNSIGNED_LONG_LONG -> target().integer(Kind.UNSIGNED_LONG_LONG);
      case INT128, UNSIGNED_INT128 -> target().integer(Kind.UNSIGNED_INT128);
      case BIT_INT, UNSIGNED_BIT_INT -> target().unsignedBitInt(width);
      case WCHAR -> target().wcharType().toUnsigned();
    };
  }

  @Override
  public CInteger underlying() {
    return (CInteger) unqualified();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public boolean isSigned() {
    return signed;
  }

  @Override
  public long size() {
    long bytes = (width + 7L) / 8;
    return isBitPrecise() ? Alignments.roundUp(bytes, naturalAlignment()) : bytes;
  }

  /**
   * {@inheritDoc}
   *
   * <p>A {@code _BitInt} is extended to its full size, and held as an array of bytes where an IR
   * integer that wide would be allocated more.
   */
  @Override
  public Type memoryType() {
    IntegerType extended = IntegerType.of((int) size() * 8);
    return target().irSize(extended) == size() ? extended : IrStructs.bytes(size());
  }

  @Override
  int naturalAlignment() {
    return isBitPrecise()
        ? Math.min(
            IntMath.ceilingPowerOfTwo((width + 7) / 8), target().description.maxBitIntAlignment)
        : target().irAlignment(IntegerType.of(Math.max(width, 8)));
  }

  @Override
  int naturalPreferredAlignment() {
    boolean longLong = kind == Kind.LONG_LONG || kind == Kind.UNSIGNED_LONG_LONG;
    return longLong ? Math.max(naturalAlignment(), Long.BYTES) : naturalAlignment();
  }

  @Override
  CInteger variant(Qualifiers qualifiers, Sugar sugar) {
    return new CInteger(this, qualifiers, sugar);
  }
}
