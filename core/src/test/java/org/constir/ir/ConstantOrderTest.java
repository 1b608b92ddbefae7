package org.constir.ir;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.ir.Constant.ORDER;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.IntegerType.I128;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.SpecialType.VOID;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.junit.jupiter.api.Test;

class ConstantOrderTest {
  private final Context context = new Context();

  private static List<Constant> sample(Context context) {
    List<Constant> sample = new ArrayList<>(EveryKind.in(context));
    Stream.of("a", "a1", "a01", "a1b", "a10", "a2", "a.", "ab", "1", "10", "9", "1.", "1a")
        .forEach(name -> sample.add(context.placeholder(name, I8)));
    Stream.of(StructType.of(I8), StructType.of(I32), StructType.packed(List.of(I8)))
        .forEach(body -> sample.add(context.undef(body.named("s"))));
    Constant chain = context.placeholder("x", I8);
    for (int i = 0; i < 8; i++) {
      sample.add(context.mul(chain, chain));
      chain = context.xor(chain, context.integer(I8, i));
      sample.add(chain);
    }
    return sample;
  }

  @Test
  void isTotalAndTheSameInEveryContext() {
    List<Constant> sorted = sample(context).stream().sorted(ORDER).toList();
    List<Constant> elsewhere = sample(new Context()).stream().sorted(ORDER).toList();
    for (int i = 0; i < sorted.size(); i++) {
      for (int j = 0; j < sorted.size(); j++) {
        assertThat(signum(ORDER.compare(sorted.get(i), sorted.get(j)))).isEqualTo(signum(i - j));
        assertThat(signum(ORDER.compare(sorted.get(i), elsewhere.get(j)))).isEqualTo(signum(i - j));
      }
    }
  }

  @Test
  void numbersAndNamesSortAsPeopleExpect() {
    List<Constant> integers =
        List.of(
            context.bool(false),
            context.bool(true),
            context.integer(I8, -1),
            context.integer(I8, 2),
            context.integer(I32, 1),
            context.integer(I128, -1));
    assertThat(integers).isSortedAccordingTo(ORDER);
    assertThat(
            DoubleStream.of(Double.NEGATIVE_INFINITY, -2, -1, -0.0, 0, 1, Double.NaN)
                .<Constant>mapToObj(value -> context.floating(DOUBLE, value))
                .toList())
        .isSortedAccordingTo(ORDER);
    Constant x = context.placeholder("x2", I8);
    assertThat(
            List.of(
                context.cString("ab"),
                context.cString("ba"),
                context.function("a", FunctionType.of(VOID, List.of())),
                context.variable("b", I8),
                x,
                context.placeholder("x10", I8),
                context.add(x, context.integer(I8, 1)),
                context.add(x, context.integer(I8, 2))))
        .isSortedAccordingTo(ORDER);
  }

  @Test
  void tellsApartDeepNodesWithOneHash() {
    Constant deep = tower(context, 8);
    Map<Integer, Constant> byHash = new HashMap<>();
    Constant node;
    Constant twin;
    do {
      node = context.add(deep, context.integer(I32, context.size()));
      twin = byHash.put(node.hashCode(), node);
    } while (twin == null);
    assertThat(ORDER.compare(twin, node)).isNegative();
    assertThat(ORDER.compare(node, twin)).isPositive();
  }

  @Test
  void comparesDeepSharedConstantsOfTwoContexts() {
    assertThat(ORDER.compare(tower(context, 50_000), tower(new Context(), 50_000))).isZero();
  }

  private static Constant tower(Context context, int height) {
    Constant tower = context.placeholder("x", I32);
    for (int i = 0; i < height; i++) {
      tower = context.add(tower, tower);
    }
    return tower;
  }
}
