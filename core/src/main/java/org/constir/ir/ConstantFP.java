package org.constir.ir;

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

  private ConstantFP(Context context, int hash, ApFloat value) {
    super(context.owner(FloatType.of(value.format())), hash, 0);
    this.format = value.format();
    this.low = value.word(0);
    this.wide = format.width() > Long.SIZE ? value : null;
  }

  static ConstantFP of(Context context, ApFloat value) {
    int hash = value.hashCode();
    return context.table.firstWithHash(hash) instanceof ConstantFP found && found.holds(value)
        ? found
        : context.table.intern(new ConstantFP(context, hash, value));
  }

  private boolean holds(ApFloat value) {
    return low == value.word(0)
        && format == value.format()
        && (wide == null || wide.word(1) == value.word(1));
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof ConstantFP x && x.holds(value());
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
  public ConstantKind kind() {
    return ConstantKind.FLOAT;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitFloat(this);
  }
}
