package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.constir.number.ApFloat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PredicatesTest {
  @ParameterizedTest
  @EnumSource
  void integerPredicatesSwapAndNegate(IntPredicate predicate) {
    for (int order = -1; order <= 1; order++) {
      assertThat(predicate.swapped().holdsFor(-order)).isEqualTo(predicate.holdsFor(order));
      assertThat(predicate.negated().holdsFor(order)).isNotEqualTo(predicate.holdsFor(order));
    }
    assertThat(List.of(predicate, predicate.swapped(), predicate.negated()))
        .allMatch(each -> each.isSigned() == predicate.name().startsWith("S"));
  }

  @ParameterizedTest
  @EnumSource
  void floatPredicatesSwapAndNegate(FloatPredicate predicate) {
    List<ApFloat> values = List.of(ApFloat.of(1.0), ApFloat.of(2.0), ApFloat.of(Double.NaN));
    for (ApFloat a : values) {
      for (ApFloat b : values) {
        boolean holds = predicate.holdsFor(a.compare(b));
        assertThat(predicate.swapped().holdsFor(b.compare(a))).isEqualTo(holds);
        assertThat(predicate.negated().holdsFor(a.compare(b))).isNotEqualTo(holds);
      }
    }
  }
}
