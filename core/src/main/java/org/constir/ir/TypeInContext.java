package org.constir.ir;

import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** A node's type and context, shared by all nodes with both, so that one reference serves. */
final class TypeInContext {
  private final Type type;
  private final Context context;

  // Each is set once it is in the table. A race sets the same node, whose fields are final.
  @Nullable Constant zero;
  @Nullable UndefValue undef;
  @Nullable PoisonValue poison;

  TypeInContext(Type type, Context context) {
    this.type = type;
    this.context = context;
  }

  Type type() {
    return type;
  }

  Context context() {
    return context;
  }
}
