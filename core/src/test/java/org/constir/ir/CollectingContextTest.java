package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;

class CollectingContextTest {
  private final Context context = Context.collecting();

  private static GlobalVariable local(Context context, Type type) {
    return context.variable("s", GlobalAttributes.definition(type).withLinkage(Linkage.PRIVATE));
  }

  @Test
  void keepsWhatIsReachableAndNothingElse() {
    List<Constant> kept = EveryKind.in(context);
    System.gc();
    assertThat(EveryKind.in(context)).isEqualTo(kept).doesNotHaveDuplicates();

    Constant sum = context.add(context.placeholder("y", I8), context.integer(I8, 1));
    kept = null;
    System.gc();
    assertThat(context.size()).isEqualTo(3);
    assertThat(context.add(context.placeholder("y", I8), context.integer(I8, 1))).isSameAs(sum);
  }

  @Test
  void letsGoOfTypesAndGlobals() {
    Context other = new Context();
    Constant foreign = local(other, I8);
    List<Reference<?>> dropped =
        List.of(
            new WeakReference<>(context.zero(StructType.of(I8).named("dropped")).type()),
            new WeakReference<>(context.variable("g", I8)),
            new WeakReference<>(context.copy(foreign)));
    System.gc();
    assertThat(dropped).allMatch(reference -> reference.refersTo(null));
    assertThat(context.global("g")).isEmpty();
    assertThat(context.variable("g", I32).attributes().valueType()).isSameAs(I32);
    assertThat(other.copy(context.copy(foreign))).isSameAs(foreign);
  }

  @Test
  void aLocalIsNotMistakenForACollectedOneOfItsName() {
    Context other = new Context();
    Constant first = other.copy(local(context, I8));
    System.gc();
    assertThat(other.copy(local(context, I32))).isNotSameAs(first);
  }

  @Test
  void freshNamesStayDistinctOnceTheyAreNoLongerRemembered() {
    List<String> stems = List.of("s", "0", "s.1", "t");
    List<String> names =
        IntStream.range(0, 40_000)
            .parallel()
            .mapToObj(i -> context.freshName(i % 5 == 4 ? "s." + i / 5 : stems.get(i % 5)))
            .toList();
    assertThat(Set.copyOf(names)).hasSameSizeAs(names);
  }

  /** Each thread checks what it builds against whatever node of that value is still held. */
  @Test
  void threadsAgreeWhileNodesDie() {
    AtomicReferenceArray<Constant> held = new AtomicReferenceArray<>(5000);
    List<CompletableFuture<Void>> threads = new ArrayList<>();
    for (int stride : new int[] {7, 11, 13}) {
      Runnable churn =
          () -> {
            for (int step = 1; step <= 90_000; step++) {
              int key = step * stride % held.length();
              Constant number = context.integer(I64, key);
              Constant sum = context.add(number, number);
              Constant earlier = held.getAndSet(key, step % 3 == 0 ? sum : null);
              assertThat(earlier == null || earlier == sum).isTrue();
              if (step % 30_000 == 0) {
                System.gc();
              }
            }
          };
      threads.add(CompletableFuture.runAsync(churn, task -> new Thread(task).start()));
    }
    threads.forEach(CompletableFuture::join);
  }
}
