package org.constir.folding.value;

import static org.constir.ir.Nodes.kindOf;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.function.Predicate;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregateZero;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantPointerNull;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantTokenNone;
import org.constir.ir.Context;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.Nodes;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads and makes numbers, treating a vector with one number in every lane as that number. */
public final class Literals {
  private static final Map<FloatFormat, ApFloat> ONES =
      Maps.immutableEnumMap(
          Maps.toMap(
              Lists.transform(FloatType.all(), FloatType::format),
              format -> ApFloat.fromUnsigned(format, ApInt.one(1))));

  private Literals() {}

  public static @Nullable ApInt integer(Constant value) {
    if (unsplat(value) instanceof ConstantInt n) {
      return n.value();
    }
    return value instanceof ConstantAggregateZero zero
            && zero.type().scalarType() instanceof IntegerType lane
        ? ApInt.zero(lane.width())
        : null;
  }

  /** Returns {@link Constant#isZero} without a call, which a mix of node classes makes costly. */
  public static boolean isZero(Constant value) {
    if (value instanceof ConstantInt n) {
      return n.isZero();
    } else if (value instanceof ConstantFP x) {
      return x.isZero();
    }
    return value instanceof ConstantAggregateZero
        || value instanceof ConstantPointerNull
        || value instanceof ConstantTokenNone;
  }

  public static boolean isOne(Constant value) {
    return unsplat(value) instanceof ConstantInt n
        ? n.lowBits() == 1 && (n.type().width() <= Long.SIZE || n.value().isOne())
        : unsplat(value) instanceof ConstantFP x && x.value().equals(ONES.get(x.type().format()));
  }

  public static boolean isNegativeZero(Constant value) {
    return unsplat(value) instanceof ConstantFP x && x.value().isZero() && x.value().isNegative();
  }

  private static Constant unsplat(Constant value) {
    return value instanceof ConstantSplat splat ? splat.element() : value;
  }

  public static boolean isLeaf(Constant value) {
    return Nodes.operandCount(value) == 0 && !(value instanceof IntrinsicConstantExpr);
  }

  public static boolean isNumber(Constant value) {
    return value instanceof ConstantInt || value instanceof ConstantFP;
  }

  /** Returns the bits of a scalar integer or float. */
  public static @Nullable ApInt bits(Constant value) {
    if (value instanceof ConstantInt n) {
      return n.value();
    }
    return value instanceof ConstantFP x ? x.value().toBits() : null;
  }

  /** Returns whether any operand passes a test. */
  public static boolean anyOperand(ConstantExprKeyType operation, Predicate<Constant> test) {
    for (int i = 0; i < operation.operandCount(); i++) {
      if (test.test(operation.operand(i))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the integer or float of a type that has these bits. */
  public static Constant number(Context context, Type type, ApInt bits) {
    return type instanceof FloatType real
        ? context.floating(ApFloat.fromBits(real.format(), bits))
        : context.integer(bits);
  }

  /** Returns the integer or float of a type of at most 64 bits that has these bits. */
  @DontInline
  public static Constant number(Context context, Type type, long bits) {
    return type instanceof FloatType real
        ? context.floating(ApFloat.fromBits(real.format(), bits))
        : context.integer((IntegerType) type, bits);
  }

  /** Returns the width of an integer or float type. */
  public static int width(Type number) {
    return number instanceof FloatType real ? real.width() : ((IntegerType) number).width();
  }

  /** Returns the low bits of an integer or a float. */
  public static long lowBits(Constant number) {
    return number instanceof ConstantInt n ? n.lowBits() : ((ConstantFP) number).lowBits();
  }

  public static boolean isBelow(ApInt unsigned, long limit) {
    return unsigned.fitsUnsigned(Long.SIZE - 1) && unsigned.word(0) < limit;
  }

  @DontInline
  public static boolean isAllOnes(Constant value) {
    Constant scalar = unsplat(value);
    return scalar instanceof ConstantInt n
        ? n.value().isAllOnes()
        : scalar instanceof ConstantFP x
            && (short) x.lowBits() == -1
            && x.value().toBits().isAllOnes();
  }

  /** Returns whether a scalar or a vector is, or holds, something other than a number. */
  @DontInline
  public static boolean isSymbolic(Constant value) {
    ConstantKind kind = kindOf(value);
    if (!(isAggregate(kind) || kind == ConstantKind.SPLAT)) {
      return !isLiteral(kind);
    }
    for (int i = 0; i < Nodes.operandCount(value); i++) {
      if (!isLiteral(kindOf(Nodes.operand(value, i)))) {
        return true;
      }
    }
    return false;
  }

  // These ask the kind, since HotSpot searches a list for each failed test of an interface.

  static boolean isLiteral(ConstantKind kind) {
    return kind.compareTo(ConstantKind.TOKEN_NONE) <= 0;
  }

  static boolean isAggregate(ConstantKind kind) {
    return kind == ConstantKind.ARRAY || kind == ConstantKind.STRUCT || kind == ConstantKind.VECTOR;
  }

  public static boolean isExpression(ConstantKind kind) {
    return kind.compareTo(ConstantKind.CAST) >= 0;
  }

  /** Returns the scalar, in every lane if the type is a vector. */
  public static Constant shaped(Type type, Constant scalar) {
    return type instanceof VectorType vector ? scalar.context().splat(vector, scalar) : scalar;
  }

  public static Constant bool(Context context, Type type, boolean value) {
    return shaped(type, context.bool(value));
  }
}
