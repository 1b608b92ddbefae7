package org.constir.ir;

import java.util.Objects;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** An integer of any width. */
public final class ConstantInt extends Node implements ConstantLiteral {
  private final int width;
  private final long low;

  /** The value if it is wider than 64 bits; most integers need no second object. */
  private final @Nullable ApInt wide;

  private ConstantInt(Context context, int hash, int width, long low, @Nullable ApInt wide) {
    super(context.owner(IntegerType.of(width)), hash, Head.of(ConstantKind.INTEGER), 0);
    this.width = width;
    this.low = low;
    this.wide = wide;
  }

  static ConstantInt of(Context context, IntegerType type, long value) {
    int width = type.width();
    return width <= Long.SIZE
        ? narrow(context, width, value & (-1L >>> -width))
        : wide(context, ApInt.of(width, value));
  }

  static ConstantInt of(Context context, ApInt value) {
    return value.width() <= Long.SIZE
        ? narrow(context, value.width(), value.word(0))
        : wide(context, value);
  }

  private static ConstantInt narrow(Context context, int width, long bits) {
    int hash = hashOf(width, bits);
    return context.table.firstWithHash(ConstantKind.INTEGER, hash) instanceof ConstantInt found
            && found.low == bits
            && found.width == width
        ? found
        : add(context, hash, width, bits);
  }

  @DontInline
  private static ConstantInt add(Context context, int hash, int width, long bits) {
    return context.table.intern(new ConstantInt(context, hash, width, bits, null));
  }

  @DontInline
  private static ConstantInt wide(Context context, ApInt value) {
    int hash = value.hashCode();
    return context.table.firstWithHash(ConstantKind.INTEGER, hash) instanceof ConstantInt found
            && value.equals(found.wide)
        ? found
        : context.table.intern(new ConstantInt(context, hash, value.width(), value.word(0), value));
  }

  /** Returns the hash of the node that has a value. */
  static int hashOf(ApInt value) {
    return value.width() <= Long.SIZE ? hashOf(value.width(), value.word(0)) : value.hashCode();
  }

  /** The width is spread out, so that the small numbers of two widths do not share their hashes. */
  private static int hashOf(int width, long bits) {
    return Hashes.finish(Hashes.mix(Hashes.mix(0, width), bits));
  }

  boolean has(ApInt value) {
    return wide == null ? width == value.width() && low == value.word(0) : wide.equals(value);
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof ConstantInt n
        && width == n.width
        && low == n.low
        && Objects.equals(wide, n.wide);
  }

  /** Returns the value. */
  public ApInt value() {
    return wide != null ? wide : ApInt.ofUnsigned(width, low);
  }

  /** Returns the low 64 bits, with zeros above a narrower value. It allocates nothing. */
  public long lowBits() {
    return low;
  }

  @Override
  public boolean isZero() {
    return low == 0 && (wide == null || wide.isZero());
  }

  @Override
  public IntegerType type() {
    return (IntegerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitInteger(this);
  }
}
