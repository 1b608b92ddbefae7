package org.constir.ir;

import org.constir.internal.Hashes;
import org.constir.type.Type;

/**
 * A named unknown, such as a value that exists only at run time, to be substituted later. It is
 * identified by its name and type, and may stand for any value, poison included.
 */
public final class Placeholder extends Node implements Constant {
  private final String name;

  Placeholder(TypeInContext owner, int hash, String name) {
    super(owner, hash, Head.of(ConstantKind.PLACEHOLDER), HAS_PLACEHOLDER);
    this.name = name;
  }

  static Placeholder of(Context context, String name, Type type) {
    int hash = Hashes.finish(Hashes.mixText(ConstantKind.PLACEHOLDER.seed(type), name));
    return context.table.intern(new Placeholder(context.owner(type), hash, name));
  }

  @Override
  boolean isTwinOf(Node other) {
    return super.isTwinOf(other) && name.equals(((Placeholder) other).name);
  }

  /** Returns the name, without its {@code %}. */
  public String name() {
    return name;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitPlaceholder(this);
  }
}
