package org.constir.ir;

import org.constir.type.Type;

/** A node's type and context, shared by all nodes with both, so that one reference serves. */
record TypeInContext(Type type, Context context) {}
