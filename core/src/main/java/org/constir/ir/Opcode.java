package org.constir.ir;

/** The operation of a {@link ConstantExpr}. Every implementation is an enum. */
public sealed interface Opcode
    permits BinaryOpcode, CastOpcode, ComparePredicate, Intrinsic, OtherOpcode {
  /** Returns the operation as LLVM spells it: {@code add}, {@code icmp eq}, {@code llvm.ctpop}. */
  String mnemonic();

  /** Returns the class of the nodes that have this operation. */
  ConstantKind kind();

  /**
   * Returns every flag that this operation can have. A {@code select} or a call can have them only
   * if its result is made of floats.
   */
  default Flags allowedFlags() {
    return kind() == ConstantKind.INTRINSIC ? Flags.FAST : Flags.NONE;
  }

  /** Returns whether LLVM 22 has a constant expression for this, and not just an instruction. */
  default boolean isLlvmConstant() {
    return false;
  }
}
