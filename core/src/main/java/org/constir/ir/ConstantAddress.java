package org.constir.ir;

import org.constir.type.PointerType;

/** A pointer whose value the linker or the loader decides. */
public sealed interface ConstantAddress extends Constant
    permits GlobalValue, BlockAddress, DsoLocalEquivalent, NoCfiValue, ConstantPtrAuth {
  @Override
  PointerType type();
}
