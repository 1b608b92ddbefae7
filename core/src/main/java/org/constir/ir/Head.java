package org.constir.ir;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node's kind, opcode and flags in sixteen bits, so that reading them needs no call. Intrinsics
 * are too many for that, and their nodes name them in a field.
 */
@SuppressWarnings("EnumOrdinal") // A head is never stored outside a node.
final class Head {
  private static final int BINARY = ConstantKind.values().length;
  private static final int CAST = BINARY + BinaryOpcode.values().length;
  private static final int ICMP = CAST + CastOpcode.values().length;
  private static final int FCMP = ICMP + IntPredicate.values().length;

  // Both are indexed by the bits above the flags.
  private static final ConstantKind[] KINDS =
      Arrays.copyOf(ConstantKind.values(), 1 << (Character.SIZE - Flags.CODE_WIDTH));
  private static final @Nullable Opcode[] OPCODES = new Opcode[KINDS.length];

  static {
    Stream.<Opcode[]>of(
            BinaryOpcode.values(),
            CastOpcode.values(),
            IntPredicate.values(),
            FloatPredicate.values(),
            OtherOpcode.values())
        .flatMap(Arrays::stream)
        .forEach(
            opcode -> {
              KINDS[indexOf(opcode)] = opcode.kind();
              OPCODES[indexOf(opcode)] = opcode;
            });
  }

  private Head() {}

  /** Returns the head of a node that is no expression. */
  static char of(ConstantKind kind) {
    return (char) (kind.ordinal() << Flags.CODE_WIDTH);
  }

  static char of(Opcode opcode, Flags flags) {
    return (char) (indexOf(opcode) << Flags.CODE_WIDTH | flags.code);
  }

  private static int indexOf(Opcode opcode) {
    if (opcode instanceof BinaryOpcode binary) {
      return BINARY + binary.ordinal();
    } else if (opcode instanceof CastOpcode cast) {
      return CAST + cast.ordinal();
    } else if (opcode instanceof IntPredicate predicate) {
      return ICMP + predicate.ordinal();
    } else if (opcode instanceof FloatPredicate predicate) {
      return FCMP + predicate.ordinal();
    }
    return (opcode instanceof OtherOpcode other ? other.kind() : ConstantKind.INTRINSIC).ordinal();
  }

  static ConstantKind kind(char head) {
    return KINDS[head >> Flags.CODE_WIDTH];
  }

  /** Returns null for an intrinsic, and for a node that is no expression. */
  static @Nullable Opcode opcode(char head) {
    return OPCODES[head >> Flags.CODE_WIDTH];
  }

  static Flags flags(char head) {
    return Flags.fromCode(head & ((1 << Flags.CODE_WIDTH) - 1));
  }
}
