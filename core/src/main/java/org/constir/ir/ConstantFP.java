package org.constir.ir;

import java.util.Objects;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.jspecify.annotations.Nullable;

/** A floating-point number. Its identity is its bits: 0.0 is not -0.0, and NaNs differ. */
public final class ConstantFP extends Node implements ConstantLiteral {
  private final FloatFormat format;
  private final long low;

  /** The value if it is wider than 64 bits. */
  private final @Nullable ApFloat wide;

  private ConstantFP(
      Context context, int hash, FloatFormat format, long low, @Nullable ApFloat wide) {
    super(context.owner(FloatType.of(format)), hash, Head.of(ConstantKind.FLOAT), 0);
    this.format = format;
    this.low = low;
    this.wide = wide;
  }

  /** The format is at most 64 bits wide. */
  static ConstantFP of(Context context, FloatFormat format, long bits) {
    int hash = Hashes.finish(Hashes.mix(Hashes.mix(-1, format.precision()), bits));
    return context.table.firstWithHash(ConstantKind.FLOAT, hash) instanceof ConstantFP found
            && found.low == bits
            && found.format == format
        ? found
        : add(context, hash, format, bits);
  }

  @DontInline
  private static ConstantFP add(Context context, int hash, FloatFormat format, long bits) {
    return context.table.intern(new ConstantFP(context, hash, format, bits, null));
  }

  static ConstantFP of(Context context, ApFloat value) {
    return value.format().width() <= Long.SIZE
        ? of(context, value.format(), value.word(0))
        : wide(context, value);
  }

  @DontInline
  private static ConstantFP wide(Context context, ApFloat value) {
    int hash = value.hashCode();
    return context.table.firstWithHash(ConstantKind.FLOAT, hash) instanceof ConstantFP found
            && value.equals(found.wide)
        ? found
        : context.table.intern(new ConstantFP(context, hash, value.format(), value.word(0), value));
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof ConstantFP x
        && format == x.format
        && low == x.low
        && Objects.equals(wide, x.wide);
  }

  /** Returns the value. */
  public ApFloat value() {
    return wide != null ? wide : ApFloat.fromBits(format, low);
  }

  /** Returns the low 64 bits of the encoding. It allocates nothing. */
  public long lowBits() {
    return low;
  }

  @Override
  public boolean isZero() {
    return low == 0 && (wide == null || wide.word(1) == 0);
  }

  @Override
  public FloatType type() {
    return (FloatType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitFloat(this);
  }
}
