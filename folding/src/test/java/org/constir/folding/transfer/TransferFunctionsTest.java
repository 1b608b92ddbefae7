package org.constir.folding.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.constir.folding.Folder;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.ir.Context;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds each transfer function against the strict folder's results on all the values that its
 * operands allow. It must hold them all. Unless it is listed here, it must also be the best answer.
 */
class TransferFunctionsTest {
  private static final String APPROXIMATE_BITS = "(mul|[us]div|[us]rem|ct[lt]z|fsh[lr]).*";
  private static final String APPROXIMATE_RANGES =
      "(mul|[us]div|[us]rem|shl|[la]shr|xor|abs|bitreverse|fsh[lr]).*|.*(nuw|nsw|disjoint|sat)";

  private static final Domain<KnownBits> BITS = new Domain.Bits();
  private static final Domain<IntRange> RANGES = new Domain.Ranges();
  private static final int MOST_CASES = 100_000;

  private final Folder strict = Folder.of(new Context(), DataLayout.DEFAULT).strict();

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4})
  void knownBitsAreSoundAndMostlyOptimal(int width) {
    assertThat(approximate(BITS, width)).allMatch(name -> name.matches(APPROXIMATE_BITS));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void rangesAreSoundAndMostlyOptimal(int width) {
    assertThat(approximate(RANGES, width)).allMatch(name -> name.matches(APPROXIMATE_RANGES));
  }

  @Test
  @Tag("exhaustive")
  void soAreWiderOnes() {
    assertThat(approximate(BITS, 5)).allMatch(name -> name.matches(APPROXIMATE_BITS));
    assertThat(approximate(RANGES, 4)).allMatch(name -> name.matches(APPROXIMATE_RANGES));
  }

  /** Checks soundness, and returns the names of the operations that are not always optimal. */
  private <T> Set<String> approximate(Domain<T> domain, int width) {
    Set<String> names = new TreeSet<>();
    for (Operation operation : Operation.all(width)) {
      if (operation.resultWidth() <= 5 && !isOptimal(domain, operation)) {
        names.add(operation.name());
      }
    }
    return names;
  }

  /** Where three operands make too many cases, takes them at even steps. */
  private <T> boolean isOptimal(Domain<T> domain, Operation operation) {
    List<Integer> widths = operation.widths();
    int[] results = results(operation);
    List<List<Element<T>>> cases =
        Lists.cartesianProduct(widths.stream().map(width -> elements(domain, width)).toList());
    Map<T, Integer> sets = new HashMap<>();
    boolean optimal = true;
    int step = cases.size() > MOST_CASES ? cases.size() / 5000 | 1 : 1;
    for (int i = 0; i < cases.size(); i += step) {
      List<Element<T>> operands = List.copyOf(cases.get(i));
      T answer = operation.transfer(domain, operands.stream().map(Element::value).toList());
      int given = sets.computeIfAbsent(answer, a -> domain.values(a, operation.resultWidth()));
      int possible = image(results, operands, 0, 0);
      if ((possible & ~given) != 0) {
        fail("%s of %s is not %s", operation.name(), operands, answer);
      }
      boolean best =
          possible == 0
              || Integer.bitCount(given) == domain.bestSize(possible, operation.resultWidth());
      optimal &= best;
    }
    return optimal;
  }

  private record Element<T>(T value, int width, int set) {
    @Override
    public String toString() {
      return value.toString();
    }
  }

  private static <T> List<Element<T>> elements(Domain<T> domain, int width) {
    return domain.all(width).stream()
        .map(value -> new Element<>(value, width, domain.values(value, width)))
        .toList();
  }

  /** Returns each result as a set, empty for poison, at the index of its operands' joined bits. */
  private int[] results(Operation operation) {
    return Lists.cartesianProduct(
            operation.widths().stream().map(TransferFunctionsTest::numbers).toList())
        .stream()
        .map(values -> operation.evaluate(strict, values))
        .mapToInt(result -> result == null ? 0 : 1 << result.word(0))
        .toArray();
  }

  private static List<ApInt> numbers(int width) {
    return IntStream.range(0, 1 << width).mapToObj(value -> ApInt.of(width, value)).toList();
  }

  private static <T> int image(int[] results, List<Element<T>> operands, int next, int index) {
    if (next == operands.size()) {
      return results[index];
    }
    Element<T> operand = operands.get(next);
    int set = 0;
    for (int rest = operand.set(); rest != 0; rest &= rest - 1) {
      int value = Integer.numberOfTrailingZeros(rest);
      set |= image(results, operands, next + 1, index << operand.width() | value);
    }
    return set;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aComparisonIsAnsweredExactlyWhenAllValuesAgree(int width) {
    checkComparisons(BITS, width);
    checkComparisons(RANGES, width);
  }

  private static <T> void checkComparisons(Domain<T> domain, int width) {
    for (IntPredicate predicate : IntPredicate.values()) {
      checkQuestion(
          domain,
          width,
          (a, b) -> holds(predicate, a, b),
          (a, b) -> domain.compare(predicate, a, b),
          /* exact= */ true);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void overflowIsAnsweredOnlyWhenAllValuesAgree(int width) {
    checkOverflow(BITS, width);
    checkOverflow(RANGES, width);
  }

  private static <T> void checkOverflow(Domain<T> domain, int width) {
    Map<Intrinsic, BiPredicate<ApInt, ApInt>> tests =
        Map.of(
            Intrinsic.UADD_WITH_OVERFLOW, ApInt::addOverflowsUnsigned,
            Intrinsic.SADD_WITH_OVERFLOW, ApInt::addOverflowsSigned,
            Intrinsic.USUB_WITH_OVERFLOW, ApInt::subtractOverflowsUnsigned,
            Intrinsic.SSUB_WITH_OVERFLOW, ApInt::subtractOverflowsSigned,
            Intrinsic.UMUL_WITH_OVERFLOW, ApInt::multiplyOverflowsUnsigned,
            Intrinsic.SMUL_WITH_OVERFLOW, ApInt::multiplyOverflowsSigned);
    tests.forEach(
        (intrinsic, test) -> {
          // A signed operation may overflow in both directions, and yet for no value between.
          boolean exact = intrinsic.name().startsWith("U");
          checkQuestion(domain, width, test, (a, b) -> domain.overflows(intrinsic, a, b), exact);
        });
  }

  private static <T> void checkQuestion(
      Domain<T> domain,
      int width,
      BiPredicate<ApInt, ApInt> test,
      BiFunction<T, T, Optional<Boolean>> question,
      boolean exact) {
    List<Element<T>> all = elements(domain, width);
    int[] results =
        Lists.cartesianProduct(numbers(width), numbers(width)).stream()
            .mapToInt(pair -> test.test(pair.get(0), pair.get(1)) ? 2 : 1)
            .toArray();
    for (List<Element<T>> pair : Lists.cartesianProduct(all, all)) {
      int answers = image(results, pair, 0, 0);
      Optional<Boolean> expected =
          Integer.bitCount(answers) == 1 ? Optional.of(answers == 2) : Optional.empty();
      Optional<Boolean> answer = question.apply(pair.get(0).value(), pair.get(1).value());
      if (!answer.equals(expected) && (exact || answers == 1 || answer.isPresent())) {
        fail("the answer for %s is %s", pair, expected);
      }
    }
  }

  static boolean holds(IntPredicate predicate, ApInt a, ApInt b) {
    return predicate.holdsFor(predicate.isSigned() ? a.compareSigned(b) : a.compareUnsigned(b));
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 32, 33, 64, 65, 128, 200, 4112})
  void wideResultsAreHeldToo(int width) {
    checkSamples(BITS, width);
    checkSamples(RANGES, width);
  }

  private <T> void checkSamples(Domain<T> domain, int width) {
    Random random = new Random(width);
    for (Operation operation : Operation.all(width)) {
      for (int i = 0; i < (width > 1000 ? 10 : 100); i++) {
        List<ApInt> values = new ArrayList<>();
        operation.widths().forEach(bits -> values.add(Domain.randomNumber(bits, random)));
        List<T> operands = values.stream().map(value -> domain.around(value, random)).toList();
        T answer = operation.transfer(domain, operands);
        ApInt result = operation.evaluate(strict, values);
        if (result != null && !domain.contains(answer, result)) {
          fail("%s of %s in %s is not in %s", operation.name(), values, operands, answer);
        }
      }
    }
  }
}
