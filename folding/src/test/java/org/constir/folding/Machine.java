package org.constir.folding;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.CompareConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantKind;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IntPredicate;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;

/**
 * Runs scalar integer and pointer expressions as the language reference defines them, on BigInteger
 * and with no help from the folder. Values are unsigned, and null is poison.
 */
final class Machine {
  /** The address of each variable and the value of each placeholder. */
  final Map<Constant, BigInteger> values = new HashMap<>();

  private final IrModule module;
  private final DataLayout layout;

  Machine(IrModule module) {
    this.module = module;
    this.layout = module.layout();
  }

  BigInteger run(Constant node) {
    if (node instanceof ConstantInt n) {
      return n.value().toUnsignedBigInteger();
    } else if (node instanceof GlobalAlias alias) {
      return run(module.definition(alias).orElseThrow());
    } else if (node.operandCount() == 0) {
      return node.isZero() ? ZERO : values.get(node);
    }
    BigInteger[] in = node.operands().stream().map(this::run).toArray(BigInteger[]::new);
    if (node.kind() == ConstantKind.SELECT) {
      return in[0] == null ? null : in[in[0].equals(ONE) ? 1 : 2];
    } else if (Arrays.asList(in).contains(null)) {
      return null;
    }
    BigInteger result =
        switch (node.kind()) {
          case BINARY -> binary((BinaryConstantExpr) node, in[0], in[1]);
          case CAST -> cast((CastConstantExpr) node, in[0]);
          case COMPARE -> compare((CompareConstantExpr) node, in[0], in[1]);
          default -> address((GetElementPtrConstantExpr) node, in);
        };
    return result == null ? null : wrap(result, width(node));
  }

  private BigInteger binary(BinaryConstantExpr node, BigInteger a, BigInteger b) {
    int width = width(node);
    BigInteger sa = signed(a, width);
    BigInteger sb = signed(b, width);
    if ((node.opcode().isIntegerDivision() && b.signum() == 0)
        || (node.opcode().isShift() && b.compareTo(BigInteger.valueOf(width)) >= 0)) {
      return null;
    }
    boolean exact = node.flags().contains(Flags.EXACT);
    return switch (node.opcode()) {
      case ADD -> checked(node.flags(), a.add(b), sa.add(sb), width);
      case SUB -> checked(node.flags(), a.subtract(b), sa.subtract(sb), width);
      case MUL -> checked(node.flags(), a.multiply(b), sa.multiply(sb), width);
      case SHL ->
          checked(node.flags(), a.shiftLeft(b.intValue()), sa.shiftLeft(b.intValue()), width);
      case UDIV -> exact && a.mod(b).signum() != 0 ? null : a.divide(b);
      case UREM -> a.mod(b);
      case SDIV ->
          sa.divide(sb).bitLength() >= width || (exact && sa.remainder(sb).signum() != 0)
              ? null
              : sa.divide(sb);
      case SREM -> sa.divide(sb).bitLength() >= width ? null : sa.remainder(sb);
      case LSHR -> exact && wrap(a, b.intValue()).signum() != 0 ? null : a.shiftRight(b.intValue());
      case ASHR ->
          exact && wrap(a, b.intValue()).signum() != 0 ? null : sa.shiftRight(b.intValue());
      case AND -> a.and(b);
      case OR -> node.flags().contains(Flags.DISJOINT) && a.and(b).signum() != 0 ? null : a.or(b);
      default -> a.xor(b);
    };
  }

  private static BigInteger checked(
      Flags flags, BigInteger unsigned, BigInteger signed, int width) {
    boolean broken =
        (flags.contains(Flags.NUW) && !unsigned.equals(wrap(unsigned, width)))
            || (flags.contains(Flags.NSW) && signed.bitLength() >= width);
    return broken ? null : unsigned;
  }

  private BigInteger cast(CastConstantExpr node, BigInteger value) {
    BigInteger signed = signed(value, width(node.source()));
    if (node.flags().contains(Flags.NNEG) && signed.signum() < 0) {
      return null;
    }
    return node.opcode() == CastOpcode.SEXT
        ? signed
        : checked(node.flags(), value, signed, width(node));
  }

  /** Pointers are compared by their addresses alone. */
  private BigInteger compare(CompareConstantExpr node, BigInteger a, BigInteger b) {
    int width =
        node.left().type() instanceof PointerType type
            ? layout.indexWidth(type)
            : width(node.left());
    if (node.flags().contains(Flags.SAMESIGN) && a.testBit(width - 1) != b.testBit(width - 1)) {
      return null;
    }
    IntPredicate predicate = (IntPredicate) node.opcode();
    int order =
        predicate.isSigned()
            ? signed(a, width).compareTo(signed(b, width))
            : wrap(a, width).compareTo(wrap(b, width));
    return predicate.holdsFor(order) ? ONE : ZERO;
  }

  private BigInteger address(GetElementPtrConstantExpr node, BigInteger[] in) {
    int width = layout.indexWidth((PointerType) node.type());
    BigInteger start = wrap(in[0], width);
    BigInteger at = start;
    Type type = node.sourceElementType();
    for (int i = 1; i < in.length; i++) {
      BigInteger index = signed(in[i], width(node.operand(i)));
      BigInteger stride;
      if (i > 1 && type instanceof StructType struct) {
        stride = BigInteger.valueOf(layout.fieldOffset(struct, index.intValue()));
        type = struct.fields().get(index.intValue());
        index = ONE;
      } else {
        type = i > 1 ? type.parts().get(0) : type;
        stride = BigInteger.valueOf(layout.allocSize(type));
      }
      BigInteger step = index.multiply(stride);
      BigInteger unsigned = wrap(index, Math.max(width, width(node.operand(i)))).multiply(stride);
      if (node.flags().contains(Flags.NUW) && wrap(at, width).add(unsigned).bitLength() > width) {
        return null;
      }
      at = at.add(step);
      boolean wraps =
          step.bitLength() >= width
              || at.subtract(start).bitLength() >= width
              || !at.equals(wrap(at, width));
      if ((node.flags().contains(Flags.NUSW) && wraps)
          || (node.flags().contains(Flags.INBOUNDS)
              && step.signum() != 0
              && !shareObject(node, start, at))) {
        return null;
      }
    }
    return in[0].subtract(start).add(wrap(at, width));
  }

  /** Returns the variable that a pointer is derived from, or null if it may point into any. */
  private Constant provenance(Constant pointer) {
    return switch (pointer.kind()) {
      case VARIABLE -> pointer;
      case ALIAS -> provenance(module.definition((GlobalAlias) pointer).orElseThrow());
      case SELECT -> provenance(pointer.operand(ONE.equals(run(pointer.operand(0))) ? 1 : 2));
      case GET_ELEMENT_PTR, CAST -> provenance(pointer.operand(0));
      default -> null;
    };
  }

  private boolean shareObject(Constant pointer, BigInteger a, BigInteger b) {
    Constant owner = provenance(pointer);
    return module.globals().stream()
        .filter(global -> owner == null || global == owner)
        .filter(global -> global instanceof GlobalVariable && global.type() == pointer.type())
        .anyMatch(
            variable -> {
              BigInteger start = values.get(variable);
              BigInteger end =
                  start.add(
                      BigInteger.valueOf(layout.allocSize(variable.attributes().valueType())));
              return start.signum() != 0
                  && start.compareTo(a.min(b)) <= 0
                  && a.max(b).compareTo(end) <= 0;
            });
  }

  private int width(Constant node) {
    return (int) layout.sizeInBits(node.type());
  }

  private static BigInteger wrap(BigInteger value, int width) {
    return value.mod(ONE.shiftLeft(width));
  }

  private static BigInteger signed(BigInteger value, int width) {
    BigInteger wrapped = wrap(value, width);
    return wrapped.testBit(width - 1) ? wrapped.subtract(ONE.shiftLeft(width)) : wrapped;
  }
}
