package org.constir.jmh.cases;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.constir.ir.Flags;
import org.constir.ir.Opcode;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;

/** The seeded choices that every family makes. */
final class Dice {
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
  private static final List<FloatType> FLOATS =
      FloatType.all().stream().filter(type -> type != FloatType.PPC_FP128).toList();

  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  ApInt bits(int width) {
    return ApInt.of(width, new BigInteger(width, random));
  }

  Flags flags(Opcode opcode) {
    Flags chosen = Flags.NONE;
    for (Flags flag : FLAGS) {
      if (opcode.allowedFlags().contains(flag) && oneIn(3)) {
        chosen = chosen.with(flag);
      }
    }
    return chosen;
  }

  /** Two in three are ordinary, and the rest have any width up to 1,024. */
  IntegerType integerType() {
    return oneIn(3) ? IntegerType.of(between(2, pick(64, 64, 256, 1024))) : ordinaryIntegerType();
  }

  IntegerType ordinaryIntegerType() {
    return IntegerType.of(pick(1, 8, 16, 32, 32, 64, 64, 128));
  }

  FloatType floatType() {
    return pick(FLOATS);
  }
}
