package org.constir.ir;

import org.constir.internal.Hashes;
import org.constir.number.ApFloat;
import org.constir.type.FloatType;
import org.jspecify.annotations.Nullable;

/** A floating-point number. Its identity is its bits: 0.0 is not -0.0, and NaNs differ. */
public final class ConstantFP extends Node implements ConstantLiteral {
  private final long low;

  /** The value if it is wider than 64 bits. */
  private final @Nullable ApFloat wide;

  private ConstantFP(TypeInContext owner, int hash, long low, @Nullable ApFloat wide) {
    super(owner, hash, 0);
    this.low = low;
    this.wide = wide;
  }

  /** The type is at most 64 bits wide. */
  static ConstantFP of(Context context, FloatType type, long bits) {
    int hash = Hashes.finish(Hashes.mix(ConstantKind.FLOAT.seed(type), bits));
    return context.table.firstWithHash(hash) instanceof ConstantFP found
            && found.low == bits
            && found.owner.type() == type
        ? found
        : intern(context, type, hash, bits, null);
  }

  static ConstantFP of(Context context, ApFloat value) {
    FloatType type = FloatType.of(value.format());
    long low = value.word(0);
    if (type.width() <= Long.SIZE) {
      return of(context, type, low);
    }
    int hash =
        Hashes.finish(Hashes.mix(Hashes.mix(ConstantKind.FLOAT.seed(type), low), value.word(1)));
    return context.table.firstWithHash(hash) instanceof ConstantFP found && value.equals(found.wide)
        ? found
        : intern(context, type, hash, low, value);
  }

  private static ConstantFP intern(
      Context context, FloatType type, int hash, long low, @Nullable ApFloat wide) {
    return context.table.intern(
        hash,
        ConstantFP.class,
        node -> node.type() == type && (wide == null ? node.low == low : wide.equals(node.wide)),
        () -> new ConstantFP(context.owner(type), hash, low, wide));
  }

  /** Returns the value. */
  public ApFloat value() {
    return wide != null ? wide : ApFloat.fromBits(type().format(), low);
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
