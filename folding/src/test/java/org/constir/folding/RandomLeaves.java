package org.constir.folding;

import static org.constir.type.IntegerType.I32;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Random types, literals and addresses, most of them near an edge. */
class RandomLeaves {
  final Random random;
  final IrModule module;
  final Context context;

  /** How often a scalar is undef or poison. */
  double undefined = 0.06;

  RandomLeaves(IrModule module, long seed) {
    this.random = new Random(seed);
    this.module = module;
    this.context = module.context();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> T pick(T[] choices) {
    return pick(Arrays.asList(choices));
  }

  IntegerType integerType() {
    return IntegerType.of(pick(List.of(1, 3, 8, 16, 16, 32, 32, 32, 47, 64, 64, 64, 128, 200)));
  }

  FloatType floatType() {
    return pick(FloatType.all().stream().filter(type -> type != FloatType.PPC_FP128).toList());
  }

  PointerType pointerType() {
    return PointerType.of(chance(0.15) ? 1 : 0);
  }

  VectorType vectorOf(Type lane) {
    int length = 1 + random.nextInt(4);
    return chance(0.15) ? VectorType.scalable(lane, length) : VectorType.of(lane, length);
  }

  Constant leaf(Type type) {
    if (chance(undefined)) {
      return random.nextBoolean() ? context.undef(type) : context.poison(type);
    } else if (type instanceof IntegerType integer) {
      return context.integer(bits(integer.width()));
    } else if (type instanceof FloatType real) {
      return context.floating(real(real.format()));
    } else if (type instanceof PointerType pointer) {
      return address(pointer);
    } else if (chance(0.1)) {
      return context.zero(type);
    } else if (type instanceof VectorType vector && (vector.isScalable() || chance(0.2))) {
      return context.splat(vector, leaf(vector.elementType()));
    }
    List<Constant> members = new ArrayList<>();
    for (int i = 0; i < memberCount(type); i++) {
      members.add(leaf(type.parts().get(type instanceof StructType ? i : 0)));
    }
    return context.aggregate(type, members);
  }

  static long memberCount(Type type) {
    if (type instanceof ArrayType array) {
      return array.length();
    }
    return type instanceof VectorType vector ? vector.length() : type.parts().size();
  }

  ApInt bits(int width) {
    return switch (random.nextInt(7)) {
      case 0 -> ApInt.of(width, random.nextInt(3) - 1L);
      case 1, 2 -> ApInt.of(width, random.nextInt(24) - 4L);
      case 3 -> ApInt.signedMin(width).subtract(ApInt.of(width, random.nextInt(2)));
      case 4 ->
          ApInt.lowBitsSet(width, random.nextInt(width)).add(ApInt.of(width, random.nextInt(2)));
      default -> ApInt.of(width, new BigInteger(width, random));
    };
  }

  private ApFloat real(FloatFormat format) {
    boolean negative = random.nextBoolean();
    return switch (random.nextInt(10)) {
      case 0 -> ApFloat.zero(format, negative);
      case 1 -> ApFloat.infinity(format, negative);
      case 2 -> ApFloat.nan(format, negative, random.nextBoolean(), 1 + random.nextInt(9));
      case 3 ->
          random.nextBoolean()
              ? ApFloat.largest(format, negative)
              : ApFloat.smallest(format, negative);
      case 4, 5, 6 -> ApFloat.of((random.nextInt(13) - 6) / 2.0).convert(format);
      case 7 -> ApFloat.of(random.nextGaussian() * 300).convert(format);
      default -> ApFloat.fromBits(format, ApInt.of(format.width(), new BigInteger(128, random)));
    };
  }

  private Constant address(PointerType type) {
    if (chance(0.2)) {
      return chance(0.6)
          ? context.zero(type)
          : context.intToPtr(context.integer(I32, 1L + random.nextInt(99)), type);
    }
    List<GlobalValue> globals = module.globals().stream().filter(g -> g.type() == type).toList();
    return chance(0.4) ? globals.get(0) : pick(globals);
  }
}
