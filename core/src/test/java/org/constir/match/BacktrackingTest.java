package org.constir.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.match.Patterns.add;
import static org.constir.match.Patterns.any;
import static org.constir.match.Patterns.anyOf;
import static org.constir.match.Patterns.capture;
import static org.constir.match.Patterns.compare;
import static org.constir.match.Patterns.floating;
import static org.constir.match.Patterns.fneg;
import static org.constir.match.Patterns.integer;
import static org.constir.match.Patterns.mul;
import static org.constir.match.Patterns.ptrToInt;
import static org.constir.match.Patterns.same;
import static org.constir.match.Patterns.sub;
import static org.constir.match.Patterns.zero;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.GlobalValue;
import org.junit.jupiter.api.Test;

class BacktrackingTest {
  private static final Capture<Constant> X = Capture.of("x");
  private static final Capture<Constant> Y = Capture.of("y");
  private static final Capture<GlobalValue> BASE = Capture.of("base", GlobalValue.class);
  private static final Capture<ConstantInt> OFFSET = Capture.of("offset", ConstantInt.class);

  private final Context context = new Context();
  private final Constant a = context.placeholder("a", I64);
  private final Constant b = context.placeholder("b", I64);
  private final Constant c = context.placeholder("c", I64);

  @Test
  void capturesAreTyped() {
    GlobalValue g = context.variable("g", I8);
    ConstantInt four = context.integer(I64, 4);
    Pattern address = add(ptrToInt(capture(BASE)), integer(OFFSET));
    Constant sum = context.add(context.ptrToInt(g, I64), four);

    Match match = address.match(sum).orElseThrow();
    assertThat(match.node()).isSameAs(sum);
    assertThat(match.get(BASE).name()).isEqualTo("g");
    assertThat(match.get(OFFSET)).isSameAs(four);
    assertThat(match.toString()).endsWith("with {base = ptr @g, offset = i64 4}");
    assertThat(address.match(context.add(context.ptrToInt(context.zero(PTR), I64), four)))
        .isEmpty();
  }

  @Test
  void aRepeatedCaptureIsTheSameNodeAndANameIsOnlyALabel() {
    assertThat(sub(capture(X), capture(X)).matches(context.sub(a, a))).isTrue();
    assertThat(sub(capture(X), capture(X)).matches(context.sub(a, b))).isFalse();
    assertThat(sub(capture(X), capture(Capture.of("x"))).matches(context.sub(a, b))).isTrue();
  }

  @Test
  void aLaterSiblingReopensAnOrderOfOperands() {
    Pattern cancels = sub(add(capture(X), capture(Y)).commutative(), capture(X));
    Constant sum = context.add(a, b);
    assertThat(cancels.match(context.sub(sum, a)).orElseThrow().get(Y)).isSameAs(b);
    assertThat(cancels.match(context.sub(sum, b)).orElseThrow().get(Y)).isSameAs(a);
    assertThat(cancels.match(context.sub(sum, c))).isEmpty();
  }

  @Test
  void aLaterSiblingReopensAnAlternativeWhoseCapturesAreDropped() {
    Pattern either = mul(capture(X), capture(Y)).or(mul(any(), capture(X)));
    Match match = sub(either, capture(X)).match(context.sub(context.mul(a, b), b)).orElseThrow();
    assertThat(match.get(X)).isSameAs(b);
    assertThat(match.tryGet(Y)).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> match.get(Y))
        .withMessageStartingWith("y was not captured in i64 sub");
  }

  @Test
  void aGuardSeesItsOwnNodeAndTheCapturesToItsLeftInEitherOrder() {
    List<List<Constant>> seen = new ArrayList<>();
    Pattern guarded =
        any()
            .where(
                match -> {
                  seen.add(List.of(match.get(X), match.node()));
                  return match.node() == a;
                });
    assertThat(add(capture(X), guarded).commutative().matches(context.add(a, b))).isTrue();
    assertThat(seen).containsExactly(List.of(a, b), List.of(b, a));
  }

  @Test
  void unlessSeesEarlierCapturesAndKeepsNoneOfItsOwn() {
    Pattern different = sub(capture(X), any().unless(capture(X)));
    assertThat(different.matches(context.sub(a, b))).isTrue();
    assertThat(different.matches(context.sub(a, a))).isFalse();
    Match match = any().unless(sub(capture(Y), capture(Y))).match(context.sub(a, b)).orElseThrow();
    assertThat(match.tryGet(Y)).isEmpty();
  }

  @Test
  void aWrongShapeIsRejectedBeforeAnyChoiceIsExplored() {
    Pattern choices = capture(X);
    Constant chain = a;
    for (int i = 0; i < 60; i++) {
      choices = add(choices, capture(Y).or(capture(Y)));
      chain = context.add(chain, b);
    }
    assertThat(sub(choices, zero()).matches(context.sub(chain, c))).isFalse();
    assertThat(sub(choices, same(c)).matches(context.sub(chain, c))).isTrue();
  }

  @Test
  void aWrongShapeAllocatesNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Pattern pattern =
        anyOf(
            add(capture(X), integer(OFFSET)).commutative(),
            add(capture(X), integer(7)).withFlags(Flags.NSW),
            compare(FloatPredicate.OLT, capture(X), floating(1)).commutative());
    Constant real = context.placeholder("real", DOUBLE);
    Constant[] nodes = {context.add(a, b), context.compare(FloatPredicate.OGT, real, real)};
    int matches = pattern.matches(nodes[0]) || pattern.matches(nodes[1]) ? 1 : 0;
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      matches += pattern.match(nodes[i & 1]).isPresent() ? 1 : 0;
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(matches).isZero();
    assertThat(allocated).as("bytes for 10,000 failures").isLessThan(10_000);
  }

  @Test
  void theLargestPatternFitsTheStackAndALargerOneIsRefused() {
    Pattern pattern = capture(X);
    Constant chain = context.placeholder("real", DOUBLE);
    for (int size = 1; size < Pattern.MAX_SIZE; size++) {
      pattern = fneg(pattern);
      chain = context.fneg(chain);
    }
    Pattern largest = pattern;
    assertThat(largest.matches(chain)).isTrue();
    assertRefused(() -> fneg(largest), "a pattern cannot have more than 500 parts");
    Pattern[] many = LongStream.range(0, 5000).mapToObj(Patterns::integer).toArray(Pattern[]::new);
    assertThat(anyOf(many).matches(context.integer(I32, 4999))).isTrue();
  }

  @Test
  void threadsShareAPattern() {
    Pattern pattern = add(capture(X), integer(OFFSET)).commutative();
    assertThat(
            LongStream.range(0, 20_000)
                .parallel()
                .mapToObj(n -> context.integer(I64, n))
                .allMatch(n -> pattern.match(context.add(n, a)).orElseThrow().get(OFFSET) == n))
        .isTrue();
  }

  /** A pattern beside its meaning: every set of captures, in order, with which a node matches. */
  private record Model(Pattern pattern, BiFunction<Constant, Captured, Stream<Captured>> ways) {}

  private record Captured(Map<Capture<?>, Constant> nodes) {
    Stream<Captured> with(Capture<?> capture, Constant node) {
      Map<Capture<?>, Constant> more = new HashMap<>(nodes);
      return more.computeIfAbsent(capture, unbound -> node) == node
          ? Stream.of(new Captured(more))
          : Stream.empty();
    }
  }

  @Test
  void findsTheFirstWayThatEnumerationFinds() {
    Random random = new Random(1);
    int matched = 0;
    for (int i = 0; i < 3000; i++) {
      Model model = randomModel(random, 3);
      for (int j = 0; j < 20; j++) {
        Constant node = randomNode(random, 3);
        Optional<Captured> expected = model.ways.apply(node, new Captured(Map.of())).findFirst();
        Optional<Match> actual = model.pattern.match(node);
        assertThat(actual.map(match -> List.of(match.tryGet(X), match.tryGet(Y))))
            .as(() -> model.pattern + " on " + node)
            .isEqualTo(
                expected.map(
                    way -> Stream.of(X, Y).map(way.nodes::get).map(Optional::ofNullable).toList()));
        matched += actual.isPresent() ? 1 : 0;
      }
    }
    assertThat(matched).isBetween(10_000, 50_000);
  }

  private Constant randomNode(Random random, int depth) {
    return depth == 0 || random.nextInt(8) == 0
        ? (random.nextBoolean() ? a : b)
        : context.add(randomNode(random, depth - 1), randomNode(random, depth - 1));
  }

  private Model randomModel(Random random, int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      Capture<Constant> variable = random.nextBoolean() ? X : Y;
      return switch (random.nextInt(5)) {
        case 0 -> new Model(any(), (node, way) -> Stream.of(way));
        case 1 -> new Model(same(a), (node, way) -> node == a ? Stream.of(way) : Stream.empty());
        default -> new Model(capture(variable), (node, way) -> way.with(variable, node));
      };
    }
    Model p = randomModel(random, depth - 1);
    Model q = randomModel(random, depth - 1);
    return switch (random.nextInt(8)) {
      case 0, 1 ->
          new Model(
              p.pattern.or(q.pattern),
              (node, way) -> Stream.concat(p.ways.apply(node, way), q.ways.apply(node, way)));
      case 2 -> new Model(p.pattern.and(q.pattern), (node, way) -> both(p, node, q, node, way));
      case 3 ->
          new Model(
              p.pattern.unless(q.pattern),
              (node, way) ->
                  p.ways.apply(node, way).filter(w -> q.ways.apply(node, w).findAny().isEmpty()));
      case 4 -> new Model(add(p.pattern, q.pattern), (node, way) -> inOrder(p, q, node, 0, way));
      default ->
          new Model(
              add(p.pattern, q.pattern).commutative(),
              (node, way) -> Stream.of(0, 1).flatMap(first -> inOrder(p, q, node, first, way)));
    };
  }

  private static Stream<Captured> inOrder(Model p, Model q, Constant sum, int first, Captured way) {
    return sum.operandCount() == 0
        ? Stream.empty()
        : both(p, sum.operand(first), q, sum.operand(1 - first), way);
  }

  private static Stream<Captured> both(Model p, Constant x, Model q, Constant y, Captured way) {
    return p.ways.apply(x, way).flatMap(next -> q.ways.apply(y, next));
  }
}
