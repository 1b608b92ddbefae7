package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I8;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocalGlobalsTest {
  private static GlobalVariable local(Context context, String name) {
    return context.variable(name, GlobalAttributes.definition(I8).withLinkage(Linkage.PRIVATE));
  }

  @Test
  void copiesOfTwoLocalsStayApartAndCopyBack() {
    Context target = new Context();
    Constant own = local(target, ".str");
    Constant first = local(new Context(), ".str");
    Constant second = local(new Context(), ".str");
    assertThat(target.copyAll(List.of(own, first, second, first)))
        .map(Constant::toString)
        .containsExactly("ptr @.str", "ptr @.str.1", "ptr @.str.2", "ptr @.str.1");
    assertThat(target.copy(new Context().copy(second))).isSameAs(target.copy(second));
    assertThat(second.context().copy(target.copy(second))).isSameAs(second);
  }

  @Test
  void unnamedGlobalsAreLocalAndSymbolsAreNot() {
    Context target = new Context();
    assertThat(target.copy(new Context().variable("0", I8))).hasToString("ptr @0");
    assertThat(target.copy(new Context().variable("0", I8))).hasToString("ptr @1");
    String symbol = GlobalValue.nameOfSymbol("7");
    assertThat(target.copy(new Context().variable(symbol, I8)))
        .isSameAs(target.copy(new Context().variable(symbol, I8)))
        .hasToString("ptr @\"7\"");
  }

  @Test
  void freshNamesAreDistinctOnManyThreadsAndAcrossStems() {
    Context context = new Context();
    local(context, "s.3");
    List<String> names =
        IntStream.range(0, 100_000)
            .parallel()
            .mapToObj(i -> context.freshName(i % 2 == 0 ? "s" : "s." + i))
            .toList();
    assertThat(Set.copyOf(names)).hasSameSizeAs(names);
    assertThat(names).doesNotContain("s.3");
  }
}
