package org.constir.folding.address;

import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/** Looks through the casts between pointers and integers. */
public final class PointerCasts {
  private PointerCasts() {}

  /** Returns the pointer under a ptrtoint or a ptrtoaddr. */
  public static @Nullable Constant pointerUnder(Constant integer) {
    return integer instanceof CastConstantExpr cast
            && (cast.opcode() == CastOpcode.PTR_TO_INT || cast.opcode() == CastOpcode.PTR_TO_ADDR)
        ? cast.source()
        : null;
  }

  /** Returns the integer under an inttoptr. */
  public static @Nullable Constant integerUnder(Constant pointer) {
    return pointer instanceof CastConstantExpr cast && cast.opcode() == CastOpcode.INT_TO_PTR
        ? cast.source()
        : null;
  }
}
