package org.constir.folding.memory;

import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I8;

import org.constir.folding.address.Address;
import org.constir.folding.address.PointerCasts;
import org.constir.folding.engine.Rules;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Intrinsic;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Calls that read constant data. */
public final class MemoryCalls {
  private MemoryCalls() {}

  /** Returns null for any other call. */
  public static @Nullable Constant fold(Rules rules, ConstantExprKeyType call) {
    return switch ((Intrinsic) call.opcode()) {
      case MASKED_LOAD -> maskedLoad(rules, call.operand(0), call.operand(1), call.operand(2));
      case LOAD_RELATIVE -> loadRelative(rules, call.operand(0), call.operand(1));
      case CALL -> StringCalls.fold(rules, call);
      default -> null;
    };
  }

  private static @Nullable Constant load(Rules rules, Type type, Constant pointer) {
    Constant value = Loads.from(rules, type, Loads.objectAddress(rules, pointer));
    return value == null ? null : FoldingPass.foldOne(rules, false, value);
  }

  private static @Nullable Constant maskedLoad(
      Rules rules, Constant pointer, Constant mask, Constant otherwise) {
    if (Literals.isZero(mask)) {
      return otherwise;
    }
    Constant loaded = Literals.isSymbolic(mask) ? null : load(rules, otherwise.type(), pointer);
    return loaded == null ? null : rules.select(mask, loaded, otherwise);
  }

  /** An entry of {@code target - table} gives the target, which is promised to be in reach. */
  private static @Nullable Constant loadRelative(Rules rules, Constant table, Constant offset) {
    Constant entry =
        offset instanceof ConstantInt
            ? load(rules, I32, rules.getElementPtr(I8, table, offset))
            : null;
    if (entry instanceof CastConstantExpr cast && cast.opcode() == CastOpcode.TRUNC) {
      entry = cast.source();
    }
    if (!(entry instanceof BinaryConstantExpr difference
        && difference.opcode() == BinaryOpcode.SUB)) {
      return null;
    }
    Constant target = PointerCasts.pointerUnder(difference.left());
    Constant origin = PointerCasts.pointerUnder(difference.right());
    if (target == null || origin == null || target.type() != table.type()) {
      return null;
    }
    Address stated = Address.of(rules.layout(), origin);
    Address actual = Address.of(rules.layout(), table);
    return stated.base() == actual.base() && stated.offset().equals(actual.offset())
        ? target
        : null;
  }
}
