package org.constir.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.match.Patterns.add;
import static org.constir.match.Patterns.any;
import static org.constir.match.Patterns.integer;
import static org.constir.match.Patterns.poison;
import static org.constir.match.Patterns.same;
import static org.constir.match.Patterns.xor;
import static org.constir.type.IntegerType.I64;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.junit.jupiter.api.Test;

class SearchTest {
  private final Context context = new Context();
  private final Constant x = context.placeholder("x", I64);
  private final Constant one = context.integer(I64, 1);

  @Test
  void findsEachNodeOnceWithOperandsFirst() {
    Constant inner = context.add(x, one);
    Constant outer = context.add(inner, one);
    Constant root = context.struct(outer, inner, context.mul(outer, outer));
    Pattern increment = add(any(), integer(1));
    assertThat(increment.findAll(root)).extracting(Match::node).containsExactly(inner, outer);
    assertThat(increment.findAll(List.of(outer, root, outer))).hasSize(2);
    assertThat(increment.findFirst(root).map(Match::node)).containsSame(inner);
    assertThat(poison().findFirst(root)).isEmpty();
  }

  @Test
  void triesEachNodeOnceAmongTwoToThe200Paths() {
    Constant dag = x;
    for (int i = 0; i < 200; i++) {
      dag = context.add(dag, dag);
    }
    AtomicInteger tries = new AtomicInteger();
    assertThat(any().where(match -> tries.incrementAndGet() > 0).findAll(dag)).hasSize(201);
    assertThat(tries).hasValue(201);
    assertThat(any().where(match -> tries.decrementAndGet() > 0).findFirst(dag)).isPresent();
    assertThat(tries).hasValue(200);
  }

  @Test
  void searchesAChainAMillionDeep() {
    Constant chain = x;
    for (int i = 0; i < 1_000_000; i++) {
      chain = context.xor(chain, one);
    }
    assertThat(xor(same(x), any()).findAll(chain)).hasSize(1);
  }
}
