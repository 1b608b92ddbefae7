package org.constir.jmh.cases;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.PointerType.PTR;

import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IntPredicate;
import org.constir.type.FloatType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Operations on addresses, as pointers and as integers. */
record AddressCases(Dice dice, Context context, Literals literals, Pointers pointers) {
  /** What a folder can work out from the layout: offsets, distances, orders and low bits. */
  Case known() {
    Constant base = base();
    Constant pointer = pointers.from(base);
    Constant other = pointers.from(dice.oneIn(4) ? base() : base);
    if (other.type() != pointer.type()) {
      return Case.of(context.addrSpaceCast(pointer, other.type()));
    }
    return Case.of(
        switch (dice.below(12)) {
          case 0, 1 -> context.compare(dice.pick(IntPredicate.values()), pointer, other);
          case 2 ->
              context.compare(
                  dice.pick(IntPredicate.EQ, IntPredicate.NE),
                  pointer,
                  context.zero(pointer.type()));
          case 3, 4 -> context.sub(integer(pointer), integer(other));
          case 5 ->
              context.binary(
                  dice.pick(AND, AND, OR, MUL), integer(pointer), literals.between(I64, -1, 7));
          case 6 ->
              dice.oneIn(3)
                  ? context.ptrToAddr(pointer, I64)
                  : context.ptrToInt(pointer, dice.pick(I64, I32));
          case 7 -> context.intToPtr(integer(pointer), pointer.type());
          default -> move(pointer);
        });
  }

  /** What only the linker can work out, in the operations for which LLVM still has a constant. */
  Case unknown() {
    Constant value = sum(dice.below(3));
    return Case.of(
        switch (dice.below(10)) {
          case 0 -> context.trunc(value, dice.pick(I32, I16));
          case 1 -> context.intToPtr(value, PTR);
          case 2 ->
              context.bitcast(value, dice.<Type>pick(FloatType.DOUBLE, VectorType.of(I32, 2)));
          case 3, 4 -> pointers.descend(pointers.variable(), value);
          default -> {
            BinaryOpcode opcode = dice.pick(ADD, SUB, XOR);
            Constant other = dice.oneIn(2) ? literals.of(I64) : sum(dice.below(2));
            yield context.binary(opcode, dice.flags(opcode), value, other);
          }
        });
  }

  /** A GEP whose offset is not zero: on one that is, LLVM drops flags that constir keeps. */
  private Constant move(Constant pointer) {
    Constant gep = pointers.step(pointer);
    return gep.operands().stream().skip(1).allMatch(Constant::isZero) ? move(pointer) : gep;
  }

  private Constant base() {
    return switch (dice.below(12)) {
      case 0 -> context.zero(PTR);
      case 1 -> context.intToPtr(literals.between(I64, 1, 1 << 20), PTR);
      default -> pointers.variable();
    };
  }

  private Constant sum(int operations) {
    if (operations == 0) {
      return integer(pointers.from(pointers.variable()));
    }
    Constant term = dice.oneIn(2) ? literals.between(I64, -64, 64) : sum(0);
    return context.binary(dice.pick(ADD, SUB, XOR), sum(operations - 1), term);
  }

  private Constant integer(Constant pointer) {
    return context.ptrToInt(pointer, I64);
  }
}
