package org.constir.ir;

import org.constir.internal.Hashes;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** An integer of any width. */
public final class ConstantInt extends Node implements ConstantLiteral {
  private final long low;

  /** The value if it is wider than 64 bits; most integers need no second object. */
  private final @Nullable ApInt wide;

  private ConstantInt(TypeInContext owner, int hash, long low, @Nullable ApInt wide) {
    super(owner, hash, 0);
    this.low = low;
    this.wide = wide;
  }

  static ConstantInt of(Context context, IntegerType type, long value) {
    if (type.width() > Long.SIZE) {
      return of(context, ApInt.of(type.width(), value));
    }
    long bits = value & (-1L >>> -type.width());
    int hash = Hashes.finish(Hashes.mix(ConstantKind.INTEGER.seed(type), bits));
    return context.table.firstWithHash(hash) instanceof ConstantInt found
            && found.low == bits
            && found.owner.type() == type
        ? found
        : intern(context, type, hash, bits, null);
  }

  static ConstantInt of(Context context, ApInt value) {
    IntegerType type = IntegerType.of(value.width());
    if (type.width() <= Long.SIZE) {
      return of(context, type, value.word(0));
    }
    long state = ConstantKind.INTEGER.seed(type);
    for (int word = 0; word * Long.SIZE < type.width(); word++) {
      state = Hashes.mix(state, value.word(word));
    }
    int hash = Hashes.finish(state);
    return context.table.firstWithHash(hash) instanceof ConstantInt found
            && value.equals(found.wide)
        ? found
        : intern(context, type, hash, value.word(0), value);
  }

  private static ConstantInt intern(
      Context context, IntegerType type, int hash, long low, @Nullable ApInt wide) {
    return context.table.intern(
        hash,
        ConstantInt.class,
        node -> node.type() == type && (wide == null ? node.low == low : wide.equals(node.wide)),
        () -> new ConstantInt(context.owner(type), hash, low, wide));
  }

  /** Returns the value. */
  public ApInt value() {
    return wide != null ? wide : ApInt.ofUnsigned(type().width(), low);
  }

  /** Returns the low 64 bits, with zeros above a narrower value. It allocates nothing. */
  public long lowBits() {
    return low;
  }

  @Override
  public boolean isZero() {
    return wide == null ? low == 0 : wide.isZero();
  }

  @Override
  public IntegerType type() {
    return (IntegerType) owner.type();
  }

  @Override
  public ConstantKind kind() {
    return ConstantKind.INTEGER;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitInteger(this);
  }
}
