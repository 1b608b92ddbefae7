package org.constir.text;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.EveryKind;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Grows constants of every kind by applying random operations to those made so far. */
final class RandomConstants {
  private static final List<String> NAMES =
      List.of("0", "7", "007", "t", "t0", "t.1", "a b", "\"", "\\41", "\u00E9\n", "-1", "$");

  private final Context context;
  private final Random random;
  private final List<Constant> pool = new ArrayList<>();

  private RandomConstants(Context context, long seed) {
    this.context = context;
    this.random = new Random(seed);
  }

  /** No two placeholders in one of these constants share a name. */
  static List<Constant> in(Context context, long seed, int count) {
    RandomConstants maker = new RandomConstants(context, seed);
    maker.pool.addAll(EveryKind.in(context));
    maker.pool.remove(context.placeholder("x", I64));
    for (String name : NAMES) {
      maker.pool.add(context.placeholder(name, maker.number().type()));
      maker.pool.add(context.variable(name, StructType.of(I8).named(name)));
    }
    while (maker.pool.size() < count) {
      try {
        maker.pool.add(maker.next());
      } catch (IllegalArgumentException e) {
        // Most random operations are ill-typed.
      }
    }
    return maker.pool;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Constant like(Constant model) {
    return pick(pool.stream().filter(other -> other.type() == model.type()).toList());
  }

  private Constant number() {
    BigInteger bits = new BigInteger(200, random).shiftRight(random.nextInt(3) * 99);
    FloatFormat format = pick(FloatType.all()).format();
    return random.nextBoolean()
        ? context.integer(ApInt.of(pick(List.of(1, 8, 17, 32, 64, 65, 200)), bits))
        : context.floating(ApFloat.fromBits(format, ApInt.of(format.width(), bits)));
  }

  private Flags flags(Opcode opcode) {
    return random.nextBoolean() ? Flags.NONE : opcode.allowedFlags();
  }

  private Constant next() {
    Constant a = pick(pool);
    Constant b = like(a);
    Constant other = pick(pool);
    BinaryOpcode binary = pick(List.of(BinaryOpcode.values()));
    CastOpcode cast = pick(List.of(CastOpcode.values()));
    return switch (random.nextInt(18)) {
      case 0 -> number();
      case 1 -> context.binary(binary, flags(binary), a, b);
      case 2 ->
          context.cast(cast, flags(cast), a, cast == CastOpcode.PTR_TO_ADDR ? I64 : other.type());
      case 3 -> context.compare(pick(List.of(IntPredicate.values())), a, b);
      case 4 -> context.compare(pick(List.of(FloatPredicate.values())), a, b);
      case 5 -> context.select(like(context.bool(true)), storable(a), b);
      case 6 -> context.array(storable(a).type(), List.of(a, b, like(a)));
      case 7 -> context.vector(a, b, like(a));
      case 8 -> struct(storable(a), storable(other));
      case 9 -> context.splat(VectorType.scalable(a.type(), 2), a);
      case 10 -> context.splat(VectorType.of(a.type(), 3), a);
      case 11 -> context.getElementPtr(b.type(), Flags.INBOUNDS, like(context.zero(PTR)), other);
      case 12 -> context.shuffleVector(a, b, random.nextInt(3) - 1, random.nextInt(2));
      case 13 -> context.insertElement(a, like(context.zero(a.type().scalarType())), other);
      case 14 -> context.insertValue(a, like(context.extractValue(a, 1)), 1);
      case 15 ->
          context.call(
              pick(List.of(Intrinsic.values())),
              Arrays.copyOf(new Constant[] {a, b, b}, 1 + random.nextInt(3)));
      case 16 -> context.poison(storable(a).type());
      default ->
          context.ptrAuth(
              a, context.integer(I32, 1), context.integer(I64, 0), b, context.zero(PTR));
    };
  }

  private Constant struct(Constant first, Constant second) {
    List<Type> fields = List.of(first.type(), second.type());
    StructType type = random.nextBoolean() ? StructType.of(fields) : StructType.packed(fields);
    return context.aggregate(
        random.nextBoolean() ? type : type.named("s " + pool.size()), List.of(first, second));
  }

  private static Constant storable(Constant value) {
    checkArgument(value.type().isSized() && !value.type().isScalable());
    return value;
  }
}
