package org.constir.layout;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Makes random layout strings and sized types. */
final class RandomLayouts {

  private RandomLayouts() {}

  static String layout(Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "e" : "E");
    for (int i = random.nextInt(8); i > 0; i--) {
      int abi = 8 << random.nextInt(5);
      String alignments =
          ":" + abi + (random.nextBoolean() ? "" : ":" + (abi << random.nextInt(3)));
      text.append(
          switch (random.nextInt(6)) {
            case 0, 1 -> "-i" + pick(random, 1, 7, 16, 24, 32, 48, 64, 128, 256) + alignments;
            case 2 -> "-f" + pick(random, 16, 32, 64, 80, 128) + alignments;
            case 3 -> "-v" + pick(random, 8, 16, 24, 32, 64, 96, 128, 256) + alignments;
            case 4 ->
                "-p" + random.nextInt(3) + ":" + pick(random, 16, 20, 32, 48, 64, 128) + alignments;
            default -> "-a" + (random.nextBoolean() ? alignments : ":0:" + abi);
          });
    }
    return text.toString();
  }

  static Type type(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 5)) {
      case 0 -> scalar(random);
      case 1 -> VectorType.of(scalar(random), pick(random, 1, 2, 3, 4, 5, 8, 17));
      case 2 -> ArrayType.of(type(random, depth - 1), random.nextInt(5));
      default -> {
        List<Type> fields =
            Stream.generate(() -> type(random, depth - 1)).limit(random.nextInt(5)).toList();
        yield random.nextInt(4) == 0 ? StructType.packed(fields) : StructType.of(fields);
      }
    };
  }

  private static Type scalar(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> IntegerType.of(1 + random.nextInt(300));
      case 1 -> IntegerType.of(pick(random, 1, 8, 16, 24, 32, 64, 128));
      case 2 -> FloatType.all().get(random.nextInt(FloatType.all().size()));
      default -> PointerType.of(random.nextInt(4));
    };
  }

  private static int pick(Random random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
