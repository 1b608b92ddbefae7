package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Chains.DEPTH;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

class LargeConstantsTest {
  private final Context context = new Context();
  private final Constant x = context.placeholder("x", I64);

  @Test
  void aLongChainNeedsNoStack() {
    Constant chain = x;
    for (int i = 0; i < DEPTH; i++) {
      chain = context.add(chain, x);
    }
    Traversal<Integer> depth =
        Traversal.of((node, below) -> below.isEmpty() ? 0 : below.get(0) + 1);
    assertThat(depth.apply(chain)).isEqualTo(DEPTH);
    Context other = new Context();
    assertThat(other.copy(chain)).hasSameHashCodeAs(chain);
    assertThat(other.size()).isEqualTo(DEPTH + 1);
    assertThat(chain.toString()).hasSize(1003).startsWith("i64 add (i64 add (").endsWith("...");
    assertThat(ConstantPrinter.print(chain).length())
        .isEqualTo("i64 %x".length() + DEPTH * "i64 add (, i64 %x)".length());
    assertThat(context.table.meanProbeLength()).isLessThan(1.6);
  }

  @Test
  void twoToThe200PathsTakeLinearTime() {
    Constant dag =
        Stream.iterate(x, node -> context.mul(node, node)).skip(200).findFirst().orElseThrow();
    Traversal<BigInteger> paths =
        Traversal.of(
            (node, below) -> below.stream().reduce(BigInteger::add).orElse(BigInteger.ONE));
    assertThat(paths.apply(dag)).isEqualTo(BigInteger.ONE.shiftLeft(200));
    assertThat(context.copy(new Context().copy(dag))).isSameAs(dag);
    assertThat(dag.toString()).hasSize(1003);
    assertRefused(
        () -> ConstantPrinter.print(dag), "the constant's text is longer than 67108864 characters");
  }

  @Test
  void aTraversalVisitsOperandsFirstRemembersAndTakesShortcuts() {
    Constant square = context.mul(x, x);
    Constant root = context.add(square, x);
    List<Constant> visited = new ArrayList<>();
    Traversal.forEachNode(root, visited::add);
    assertThat(visited).containsExactly(x, square, root);

    visited.clear();
    Traversal<Boolean> pruned =
        Traversal.withShortcut(
            node -> node == square ? true : null, (node, below) -> visited.add(node));
    List.of(root, root, x).forEach(pruned::apply);
    assertThat(visited).containsExactly(x, root);
  }

  @Test
  void aTerabyteOfZerosIsOneNode() {
    Context fresh = new Context();
    Constant zeros = fresh.zero(ArrayType.of(ArrayType.of(I8, 1 << 20), 1 << 20));
    assertThat(fresh.size()).isOne();
    assertThat(DataLayout.DEFAULT.allocSize(zeros.type())).isEqualTo(1L << 40);
    assertThat(zeros.elementAtPath(1_000_000, 1_000_000)).containsSame(fresh.zero(I8));
    assertThat(ConstantPrinter.print(context.copy(zeros)))
        .isEqualTo("[1048576 x [1048576 x i8]] zeroinitializer");
  }

  @Test
  void longListsAreAbbreviated() {
    assertThat(context.splat(VectorType.of(I64, Integer.MAX_VALUE), x).toString()).hasSize(1003);
    assertThat(context.cString("x".repeat(1 << 20)).toString()).hasSize(1003);
  }

  @Test
  void manyRootsOfOneChainAreCopiedTogether() {
    List<Constant> links = new ArrayList<>(List.of(context.placeholder("x", IntegerType.I8)));
    for (int i = 0; i < 100_000; i++) {
      links.add(context.not(links.get(i)));
    }
    Context other = new Context();
    List<Constant> copies = other.copyAll(links);
    assertThat(copies.get(100_000)).isSameAs(other.not(copies.get(99_999)));
    assertThat(context.copyAll(copies).equals(links)).isTrue();
  }
}
