package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.junit.jupiter.api.Named.named;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTableTest {
  private static final int KEYS = 60_000;

  /** Random keys in a table that is at most half full take 1.5 probes on average. */
  private static void assertShortProbes(String keys, BiFunction<Context, Long, Constant> make) {
    Context context = new Context();
    Set<Integer> hashes = new HashSet<>();
    for (long i = 0; i < KEYS; i++) {
      hashes.add(make.apply(context, i).hashCode());
    }
    assertThat(hashes.size()).as("distinct hashes of %s", keys).isGreaterThan(KEYS - 10);
    assertThat(context.table.meanProbeLength()).as("probes for %s", keys).isLessThan(1.6);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 12, 16, 24, 32, 40, 47})
  void multiplesOfAPowerOfTwoSpread(int shift) {
    assertShortProbes("integers", (context, i) -> context.integer(I64, i << shift));
    assertShortProbes(
        "wide integers", (context, i) -> context.integer(ApInt.of(128, i).shiftLeft(64 + shift)));
    assertShortProbes(
        "addresses", (context, i) -> context.intToPtr(context.integer(I64, i << shift), PTR));
  }

  @Test
  void otherRegularKeysSpread() {
    assertShortProbes("equal halves", (context, i) -> context.integer(I64, i << 32 | i));
    assertShortProbes("doubles", (context, i) -> context.floating(DOUBLE, i.doubleValue()));
    assertShortProbes("offsets", (context, i) -> context.offset(context.variable("g", I8), i * 8));
    assertShortProbes("names", (context, i) -> context.variable(".str." + i, I8));
    assertShortProbes(
        "names with one String.hashCode",
        (context, i) ->
            context.variable(
                Long.toBinaryString(i | 1 << 16).replace("0", "Aa").replace("1", "BB"), I8));
    assertShortProbes(
        "commuted operands",
        (context, i) -> context.add(context.integer(I32, i / 245), context.integer(I32, i % 245)));
    assertShortProbes(
        "equal operands",
        (context, i) -> context.xor(context.integer(I32, i), context.integer(I32, i)));
    assertShortProbes(
        "tables", (context, i) -> context.data(ArrayType.of(I32, 3), i / 245, 1, i % 245));
    assertShortProbes("zeros", (context, i) -> context.zero(ArrayType.of(I8, i << 32)));
  }

  @Test
  void hashesDownAChainDoNotCycle() {
    Context context = new Context();
    Constant start = context.placeholder("x", FLOAT);
    int[] hashes =
        Stream.iterate(start, context::fneg).limit(400_000).mapToInt(Constant::hashCode).toArray();
    // Chance alone repeats about 19 of them.
    assertThat(Arrays.stream(hashes).sorted().distinct().count())
        .isGreaterThan(hashes.length - 100L);
    assertThat(context.table.meanProbeLength()).isLessThan(1.6);
  }

  private static Stream<Named<Supplier<Context>>> contexts() {
    return Stream.of(named("default", Context::new), named("collecting", Context::collecting));
  }

  @ParameterizedTest
  @MethodSource("contexts")
  void threadsThatBuildOverlappingDagsGetIdenticalNodes(Supplier<Context> contexts)
      throws Exception {
    int threads = 4;
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (int round = 0; round < 10; round++) {
        Context shared = contexts.get();
        CyclicBarrier start = new CyclicBarrier(threads);
        List<Callable<List<Constant>>> builders = new ArrayList<>();
        for (int thread = 0; thread < threads; thread++) {
          int firstDag = thread / 2;
          builders.add(
              () -> {
                start.await();
                return dags(shared, firstDag);
              });
        }
        List<Future<List<Constant>>> results = pool.invokeAll(builders);
        int size = shared.size();
        List<Constant> expected = dags(shared, 0);
        for (Future<List<Constant>> result : results) {
          assertThat(result.get()).isEqualTo(expected);
        }
        Context alone = new Context();
        dags(alone, 0);
        if (!shared.isCollecting()) {
          assertThat(shared.size()).isEqualTo(size).isEqualTo(alone.size());
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** Builds the same three DAGs, which share their leaves, starting with any of them. */
  private static List<Constant> dags(Context context, int first) {
    Constant[] roots = new Constant[3];
    for (int i = 0; i < roots.length; i++) {
      int which = (first + i) % roots.length;
      Random random = new Random(which);
      List<Constant> nodes = new ArrayList<>(List.of(context.placeholder("x", I64)));
      for (int step = 0; step < 3000; step++) {
        Constant last = nodes.get(step);
        Constant earlier = nodes.get(random.nextInt(nodes.size()));
        Constant global = context.variable("g" + step % 500, I8);
        nodes.add(
            switch (random.nextInt(4)) {
              case 0 -> context.add(last, context.integer(I64, step));
              case 1 -> context.xor(last, earlier);
              case 2 -> context.ptrToInt(context.getElementPtr(I8, global, last), I64);
              default -> context.extractValue(context.struct(last, context.cString("s" + step)), 0);
            });
      }
      roots[which] = nodes.get(nodes.size() - 1);
    }
    return List.of(roots);
  }

  /** Makes new integers at every depth near the end of the stack, so some calls are cut short. */
  @ParameterizedTest
  @MethodSource("contexts")
  void aStackOverflowLeavesEachConstantUnique(Supplier<Context> contexts)
      throws InterruptedException {
    Context context = contexts.get();
    // A class whose initializer overflows the stack stays unusable, so load those of a full table.
    Context other = contexts.get();
    LongStream.range(0, 20_000).forEach(i -> other.integer(I64, i));
    Constant first = context.integer(I64, -1);
    Constant[] made = new Constant[400];
    Runnable fill =
        () -> {
          for (int i = 0; i < made.length; i++) {
            made[i] = atTheEndOfTheStack(context, i);
          }
        };
    Thread thread = new Thread(null, fill, "small stack", 1);
    thread.start();
    thread.join();
    assertThat(context.size()).isEqualTo(made.length + 1);
    assertThat(context.integer(I64, -1)).isSameAs(first);
    for (int i = 0; i < made.length; i++) {
      assertThat(context.integer(I64, i)).isSameAs(made[i]);
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static Constant atTheEndOfTheStack(Context context, long value) {
    try {
      return atTheEndOfTheStack(context, value);
    } catch (StackOverflowError e) {
      return context.integer(I64, value);
    }
  }
}
