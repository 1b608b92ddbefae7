package org.constir.folding.transfer;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.jspecify.annotations.Nullable;

/** An integer operation at given widths, which the strict folder and a domain both compute. */
record Operation(Opcode opcode, Flags flags, int resultWidth, List<Integer> widths) {
  private static final List<Flags> FLAGS =
      List.of(
          Flags.NONE,
          Flags.NUW,
          Flags.NSW,
          Flags.NUW.with(Flags.NSW),
          Flags.EXACT,
          Flags.DISJOINT,
          Flags.NNEG);

  /** Returns every operation that has a transfer function, with each set of flags. */
  static List<Operation> all(int width) {
    List<Operation> all = new ArrayList<>();
    for (BinaryOpcode opcode : BinaryOpcode.values()) {
      if (!opcode.isFloatingPoint()) {
        add(all, opcode, width, width, width);
      }
    }
    add(all, CastOpcode.ZEXT, width + 1, width);
    add(all, CastOpcode.SEXT, width + 1, width);
    Stream.of(1, width / 2, width - 1)
        .filter(to -> to > 0 && to < width)
        .distinct()
        .forEach(to -> add(all, CastOpcode.TRUNC, to, width));
    for (Intrinsic intrinsic : Intrinsic.values()) {
      switch (intrinsic) {
        case CTPOP, BITREVERSE -> add(all, intrinsic, width, width);
        case ABS, CTLZ, CTTZ -> add(all, intrinsic, width, width, 1);
        case SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT ->
            add(all, intrinsic, width, width, width);
        case SCMP, UCMP -> add(all, intrinsic, 3, width, width);
        case FSHL, FSHR -> add(all, intrinsic, width, width, width, width);
        default -> {}
      }
    }
    if (width % 16 == 0) {
      add(all, Intrinsic.BSWAP, width, width);
    }
    return all;
  }

  private static void add(List<Operation> all, Opcode opcode, int result, Integer... widths) {
    FLAGS.stream()
        .filter(opcode.allowedFlags()::contains)
        .forEach(flags -> all.add(new Operation(opcode, flags, result, List.of(widths))));
  }

  /** Returns the result, or null for poison. */
  @Nullable ApInt evaluate(Folder strict, List<ApInt> values) {
    List<Constant> operands =
        values.stream().<Constant>map(value -> strict.context().integer(value)).toList();
    IntegerType type = IntegerType.of(resultWidth);
    Constant result;
    if (opcode instanceof BinaryOpcode binary) {
      result = strict.binary(binary, flags, operands.get(0), operands.get(1));
    } else if (opcode instanceof CastOpcode cast) {
      result = strict.cast(cast, flags, operands.get(0), type);
    } else {
      result = strict.call((Intrinsic) opcode, type, operands.toArray(Constant[]::new));
    }
    return result instanceof ConstantInt number ? number.value() : null;
  }

  <T> T transfer(Domain<T> domain, List<T> operands) {
    if (opcode instanceof BinaryOpcode binary) {
      return domain.binary(binary, flags, operands.get(0), operands.get(1));
    } else if (opcode instanceof CastOpcode cast) {
      return domain.cast(cast, flags, operands.get(0), resultWidth);
    }
    return domain.intrinsic((Intrinsic) opcode, resultWidth, operands);
  }

  /** Returns a name such as {@code add nuw} or {@code umax}. */
  String name() {
    return (opcode.mnemonic().replace("llvm.", "") + " " + flags).strip();
  }
}
