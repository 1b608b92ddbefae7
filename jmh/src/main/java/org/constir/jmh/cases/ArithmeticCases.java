package org.constir.jmh.cases;

import static org.constir.ir.CastOpcode.BITCAST;
import static org.constir.ir.CastOpcode.FP_EXT;
import static org.constir.ir.CastOpcode.FP_TO_SI;
import static org.constir.ir.CastOpcode.FP_TO_UI;
import static org.constir.ir.CastOpcode.FP_TRUNC;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.SI_TO_FP;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.UI_TO_FP;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.type.IntegerType.I1;

import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * The operations that work lane by lane.
 *
 * @param shape a scalar type, or a vector type whose lanes every operand has
 * @param integers draws the integer types
 */
record ArithmeticCases(
    Dice dice, Context context, Literals literals, Type shape, Supplier<IntegerType> integers) {
  private static final List<BinaryOpcode> ON_INTEGERS =
      List.copyOf(EnumSet.range(BinaryOpcode.ADD, BinaryOpcode.XOR));
  private static final List<BinaryOpcode> ON_FLOATS =
      List.copyOf(EnumSet.range(BinaryOpcode.FADD, BinaryOpcode.FREM));

  Case onIntegers() {
    IntegerType type = integers.get();
    return switch (dice.below(20)) {
      case 0, 1, 2, 3 -> resize(type);
      case 4, 5, 6 -> compare(dice.pick(IntPredicate.values()), type);
      case 7 -> select(type);
      case 8 -> dice.oneIn(4) ? Case.freeze(value(type)) : select(type);
      default -> {
        BinaryOpcode opcode = dice.pick(ON_INTEGERS);
        // Nearly all random amounts would shift too far.
        boolean inRange = opcode.isShift() && !dice.oneIn(5);
        yield binary(
            opcode,
            value(type),
            inRange
                ? literals.between(shape.withScalarType(type), 0, type.width() - 1)
                : value(type));
      }
    };
  }

  Case onFloats() {
    FloatType type = dice.floatType();
    IntegerType bits = IntegerType.of(type.width());
    return switch (dice.below(20)) {
      case 0, 1 -> resize(type);
      case 2, 3 -> cast(dice.pick(FP_TO_SI, FP_TO_UI), type, integers.get());
      case 4, 5 -> cast(dice.pick(SI_TO_FP, UI_TO_FP), integers.get(), type);
      case 6 -> dice.oneIn(2) ? cast(BITCAST, type, bits) : cast(BITCAST, bits, type);
      case 7, 8, 9 -> compare(dice.pick(FloatPredicate.values()), type);
      case 10 -> dice.oneIn(3) ? select(type) : Case.of(context.fneg(value(type)));
      default -> binary(dice.pick(ON_FLOATS), value(type), value(type));
    };
  }

  private Case resize(IntegerType from) {
    IntegerType to = integers.get();
    return from == to
        ? resize(from)
        : cast(to.width() < from.width() ? TRUNC : dice.pick(ZEXT, SEXT), from, to);
  }

  private Case resize(FloatType from) {
    FloatType to = dice.floatType();
    return from.width() == to.width()
        ? resize(from)
        : cast(to.width() < from.width() ? FP_TRUNC : FP_EXT, from, to);
  }

  private Case binary(BinaryOpcode opcode, Constant left, Constant right) {
    return Case.of(context.binary(opcode, dice.flags(opcode), left, right));
  }

  private Case cast(CastOpcode opcode, Type from, Type to) {
    return Case.of(context.cast(opcode, dice.flags(opcode), value(from), shape.withScalarType(to)));
  }

  private Case compare(ComparePredicate predicate, Type type) {
    Constant left = value(type);
    return Case.of(
        context.compare(
            predicate, dice.flags(predicate), left, dice.oneIn(8) ? left : value(type)));
  }

  private Case select(Type type) {
    return Case.of(context.select(value(I1), value(type), value(type)));
  }

  private Constant value(Type scalar) {
    return literals.of(shape.withScalarType(scalar));
  }
}
