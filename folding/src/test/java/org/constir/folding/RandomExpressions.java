package org.constir.folding;

import static org.constir.ir.Intrinsic.ABS;
import static org.constir.ir.Intrinsic.BITREVERSE;
import static org.constir.ir.Intrinsic.BSWAP;
import static org.constir.ir.Intrinsic.COPYSIGN;
import static org.constir.ir.Intrinsic.CTLZ;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Intrinsic.CTTZ;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Intrinsic.FLOOR;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FMULADD;
import static org.constir.ir.Intrinsic.FPTOSI_SAT;
import static org.constir.ir.Intrinsic.FPTOUI_SAT;
import static org.constir.ir.Intrinsic.FREXP;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Intrinsic.IS_FPCLASS;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.Intrinsic.MAXIMUMNUM;
import static org.constir.ir.Intrinsic.SADD_SAT;
import static org.constir.ir.Intrinsic.SADD_WITH_OVERFLOW;
import static org.constir.ir.Intrinsic.SCMP;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.SQRT;
import static org.constir.ir.Intrinsic.UCMP;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMUL_WITH_OVERFLOW;
import static org.constir.ir.Intrinsic.USUB_SAT;
import static org.constir.ir.Intrinsic.VECTOR_REDUCE_ADD;
import static org.constir.ir.Intrinsic.VECTOR_REDUCE_UMAX;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.ir.Opcode;
import org.constir.ir.OtherOpcode;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Random well-typed expressions. One seed gives the same tree through any builder. */
final class RandomExpressions extends RandomLeaves {
  private static final List<Flags> FLAGS =
      List.of(
          Flags.INBOUNDS,
          Flags.NUSW,
          Flags.NUW,
          Flags.NSW,
          Flags.EXACT,
          Flags.DISJOINT,
          Flags.NNEG,
          Flags.SAMESIGN);
  private static final Type ROW = StructType.of(I8, I32, ArrayType.of(I16, 3));

  private final ConstantBuilder builder;

  /** How often a leaf is a placeholder. */
  double placeholders;

  /** How often an integer is made from an address. */
  double addresses = 0.3;

  /** Whether to keep to scalar integers and pointers, and the operations of {@link Machine}. */
  boolean integersOnly;

  RandomExpressions(IrModule module, ConstantBuilder builder, long seed) {
    super(module, seed);
    this.builder = builder;
  }

  Constant expression(int depth) {
    Type scalar =
        pick(
            List.of(
                integerType(), integerType(), I1, pointerType(), integersOnly ? I64 : floatType()));
    return operation(integersOnly || chance(0.7) ? scalar : vectorOf(scalar), depth);
  }

  Constant value(Type type, int depth) {
    if (depth > 0 && !type.isAggregate() && chance(0.7)) {
      return operation(type, depth);
    } else if (chance(placeholders)) {
      return context.placeholder(pick(List.of("x", "y")) + type.hashCode(), type);
    }
    return type.scalarType() instanceof IntegerType && chance(addresses / 2)
        ? builder.ptrToInt(leaf(type.withScalarType(pointerType())), type)
        : leaf(type);
  }

  private Constant operation(Type type, int depth) {
    int below = depth - 1;
    if (chance(0.06)) {
      Type condition = random.nextBoolean() ? I1 : type.withScalarType(I1);
      return builder.select(value(condition, below), value(type, below), value(type, below));
    } else if (!integersOnly && chance(type instanceof VectorType ? 0.35 : 0.15)) {
      return rearrangement(type, below);
    } else if (type.scalarType() instanceof PointerType) {
      return pointer(type, below);
    } else if (type.scalarType() == I1 && chance(0.7)) {
      return comparison(type, below);
    } else if (!integersOnly && chance(0.2)) {
      return type.scalarType() instanceof FloatType
          ? floatCall(type, below)
          : integerCall(type, below);
    } else if (chance(0.3)) {
      return cast(type, below);
    }
    boolean floats = type.scalarType() instanceof FloatType;
    BinaryOpcode opcode =
        !floats && chance(0.4)
            ? pick(List.of(BinaryOpcode.ADD, BinaryOpcode.SUB, BinaryOpcode.XOR, BinaryOpcode.AND))
            : pick(
                Stream.of(BinaryOpcode.values())
                    .filter(o -> o.isFloatingPoint() == floats)
                    .toList());
    return builder.binary(opcode, flags(opcode), value(type, below), value(type, below));
  }

  private Flags flags(Opcode opcode) {
    Flags flags = Flags.NONE;
    for (Flags flag : FLAGS) {
      flags = opcode.allowedFlags().contains(flag) && chance(0.2) ? flags.with(flag) : flags;
    }
    return flags;
  }

  private Constant comparison(Type type, int depth) {
    Type scalar =
        pick(
            List.of(integerType(), pointerType(), pointerType(), integersOnly ? I32 : floatType()));
    Type operands = type.withScalarType(scalar);
    Constant left = value(operands, depth);
    Constant right =
        chance(0.15) ? context.zero(operands) : chance(0.1) ? left : value(operands, depth);
    IntPredicate predicate = chance(0.3) ? IntPredicate.EQ : pick(IntPredicate.values());
    return scalar instanceof FloatType
        ? builder.compare(pick(FloatPredicate.values()), left, right)
        : builder.compare(predicate, flags(predicate), left, right);
  }

  private Constant cast(Type type, int depth) {
    boolean toFloat = type.scalarType() instanceof FloatType;
    if (!toFloat && chance(addresses * 2)) {
      PointerType pointer = pointerType();
      Constant source = value(type.withScalarType(pointer), depth);
      return module.layout().indexType(pointer) == type.scalarType() && chance(0.3)
          ? builder.ptrToAddr(source, type)
          : builder.ptrToInt(source, type);
    }
    Type from = integersOnly || random.nextBoolean() ? integerType() : floatType();
    boolean fromFloat = from instanceof FloatType;
    long growth = width(type.scalarType()) - width(from);
    List<CastOpcode> choices;
    if (fromFloat != toFloat) {
      choices =
          toFloat
              ? List.of(CastOpcode.SI_TO_FP, CastOpcode.UI_TO_FP)
              : List.of(CastOpcode.FP_TO_SI, CastOpcode.FP_TO_UI);
    } else if (growth == 0) {
      choices = List.of(CastOpcode.BITCAST);
    } else if (toFloat) {
      choices = List.of(growth > 0 ? CastOpcode.FP_EXT : CastOpcode.FP_TRUNC);
    } else {
      choices = growth > 0 ? List.of(CastOpcode.ZEXT, CastOpcode.SEXT) : List.of(CastOpcode.TRUNC);
    }
    CastOpcode opcode = pick(choices);
    return builder.cast(opcode, flags(opcode), value(type.withScalarType(from), depth), type);
  }

  private long width(Type scalar) {
    return module.layout().sizeInBits(scalar);
  }

  private Constant pointer(Type type, int depth) {
    if (chance(0.2)) {
      return builder.intToPtr(value(type.withScalarType(integerType()), depth), type);
    } else if (!integersOnly && chance(0.08)) {
      PointerType other = PointerType.of(type.scalarType() == PointerType.PTR ? 1 : 0);
      return builder.addrSpaceCast(value(type.withScalarType(other), depth), type);
    }
    Constant base = value(random.nextBoolean() ? type : type.scalarType(), depth);
    List<Constant> indices = new ArrayList<>(List.of(index(type, depth)));
    Type source = pick(List.of(I8, I8, I32, ROW));
    if (source == ROW && chance(0.8)) {
      int field = random.nextInt(3);
      indices.add(context.integer(I32, field));
      if (field == 2 && random.nextBoolean()) {
        indices.add(index(I32, depth));
      }
    }
    Flags flags = flags(OtherOpcode.GET_ELEMENT_PTR);
    return builder.getElementPtr(source, flags, base, indices.toArray(Constant[]::new));
  }

  private Constant index(Type shape, int depth) {
    IntegerType scalar = pick(List.of(I8, I32, I64, I64));
    Type type = shape.withScalarType(scalar);
    return chance(0.25)
        ? value(type, depth)
        : Literals.shaped(type, context.integer(scalar, random.nextInt(8) - 2L));
  }

  /** An operation that moves lanes, members or bits. */
  private Constant rearrangement(Type type, int depth) {
    Constant lane = chance(0.85) ? context.integer(I32, random.nextInt(5)) : value(I8, 0);
    if (chance(0.2) && !type.isScalable()) {
      Type pair = StructType.of(I8, ArrayType.of(type, 2));
      Constant filled =
          builder.insertValue(value(pair, 0), value(type, depth), 1, random.nextInt(2));
      return builder.extractValue(filled, 1, random.nextInt(2));
    } else if (chance(0.35) && !(type.scalarType() instanceof PointerType) && !type.isScalable()) {
      int size = (int) width(type);
      Type piece = pick(List.of(I1, I8, I16, I32, FloatType.FLOAT, I64));
      boolean divides = size % width(piece) == 0 && size / width(piece) <= 16;
      Type from =
          divides ? VectorType.of(piece, (int) (size / width(piece))) : IntegerType.of(size);
      return builder.bitcast(value(from, depth), type);
    }
    if (!(type instanceof VectorType vector)) {
      return builder.extractElement(value(vectorOf(type), depth), lane);
    } else if (random.nextBoolean()) {
      return builder.insertElement(value(type, depth), value(type.scalarType(), depth), lane);
    }
    VectorType source = vector.withLength(1 + random.nextInt(3));
    int[] mask = random.ints(vector.length(), -1, 2 * source.length()).toArray();
    return builder.shuffleVector(
        value(source, depth),
        value(source, depth),
        vector.isScalable() ? new int[mask.length] : mask);
  }

  private Constant integerCall(Type type, int depth) {
    Type real = type.withScalarType(floatType());
    Type other = type.withScalarType(integerType());
    Constant a = value(type, depth);
    Constant b = value(type, depth);
    return switch (random.nextInt(9)) {
      case 0 ->
          builder.call(
              pick(List.of(CTPOP, BITREVERSE, width(type.scalarType()) % 16 == 0 ? BSWAP : CTPOP)),
              a);
      case 1 -> builder.call(pick(List.of(ABS, CTLZ, CTTZ)), a, context.bool(random.nextBoolean()));
      case 2 -> builder.call(pick(List.of(FSHL, FSHR)), a, b, value(type, depth));
      case 3 -> builder.call(pick(List.of(FPTOSI_SAT, FPTOUI_SAT)), type, value(real, depth));
      case 4 -> {
        Constant pair = builder.call(between(SADD_WITH_OVERFLOW, UMUL_WITH_OVERFLOW), a, b);
        yield builder.extractValue(pair, type.scalarType() == I1 ? 1 : 0);
      }
      case 5 ->
          type.scalarType() == I1
              ? builder.call(
                  IS_FPCLASS, value(real, depth), context.integer(I32, random.nextInt(1024)))
              : builder.call(
                  pick(List.of(SCMP, UCMP)), type, value(other, depth), value(other, depth));
      case 6 ->
          type instanceof VectorType
              ? a
              : builder.call(
                  between(VECTOR_REDUCE_ADD, VECTOR_REDUCE_UMAX), value(vectorOf(type), depth));
      default ->
          builder.call(
              random.nextBoolean() ? between(SMIN, UMAX) : between(SADD_SAT, USUB_SAT), a, b);
    };
  }

  private Constant floatCall(Type type, int depth) {
    Constant a = value(type, depth);
    return switch (random.nextInt(7)) {
      case 0 -> random.nextBoolean() ? builder.fneg(a) : builder.call(FABS, a);
      case 1 -> builder.call(between(FLOOR, SQRT), a);
      case 2 -> builder.call(between(FMA, FMULADD), a, value(type, depth), value(type, depth));
      case 3 -> builder.call(LDEXP, a, value(type.withScalarType(I32), depth));
      case 4 -> builder.extractValue(builder.call(FREXP, a), 0);
      default -> builder.call(between(COPYSIGN, MAXIMUMNUM), a, value(type, depth));
    };
  }

  private Intrinsic between(Intrinsic first, Intrinsic last) {
    return pick(List.copyOf(EnumSet.range(first, last)));
  }
}
