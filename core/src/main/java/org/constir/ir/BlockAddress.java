package org.constir.ir;

import org.constir.internal.Hashes;
import org.constir.type.PointerType;

/** {@code blockaddress(@f, %label)}: the address of a label. Its one operand is the function. */
public final class BlockAddress extends NaryNode implements ConstantAddress {
  private final String label;

  private BlockAddress(TypeInContext owner, int hash, GlobalFunction function, String label) {
    super(owner, hash, Head.of(ConstantKind.BLOCK_ADDRESS), new Constant[] {function});
    this.label = label;
  }

  static BlockAddress of(Context context, GlobalFunction function, String label) {
    int hash = Hashes.finish(Hashes.mixText(Hashes.mix(0, function.hash), label));
    return context.table.intern(new BlockAddress(function.owner, hash, function, label));
  }

  @Override
  boolean isTwinOf(Node other) {
    return super.isTwinOf(other) && label.equals(((BlockAddress) other).label);
  }

  /** Returns the function that holds the label. */
  public GlobalFunction function() {
    return (GlobalFunction) operands[0];
  }

  /** Returns the label's name, without its {@code %}. */
  public String label() {
    return label;
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitBlockAddress(this);
  }
}
