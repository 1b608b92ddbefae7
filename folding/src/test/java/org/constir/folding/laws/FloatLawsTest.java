package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.rules.RuleBook;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.Constraint;
import org.constir.ir.Context;
import org.constir.ir.DenormalMode;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FloatPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Traversal;
import org.constir.ir.UndefValue;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;
import org.constir.text.LlvmReader;
import org.constir.type.FloatType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the laws of floats, and the analysis under them, against the strict folder on halves. */
class FloatLawsTest {
  private static final long SEED = Long.getLong("constir.seed", 1);
  private static final List<FloatEnvironment> ENVIRONMENTS =
      List.of(
          FloatEnvironment.DEFAULT.withDenormals(DenormalMode.parse("preserve-sign")),
          FloatEnvironment.DEFAULT.withDenormals(DenormalMode.parse("ieee,positive-zero")),
          FloatEnvironment.DEFAULT.withDenormals(DenormalMode.parse("positive-zero,ieee")),
          FloatEnvironment.DEFAULT.withDenormals(DenormalMode.parse("dynamic")),
          FloatEnvironment.DEFAULT.withRounding(Rounding.TOWARD_NEGATIVE),
          FloatEnvironment.DEFAULT.withDynamicRounding());

  private final Context context = new Context();
  private final FloatDice dice = new FloatDice(context, new Random(SEED));
  private final FloatProof proof = new FloatProof(context, FloatEnvironment.DEFAULT);
  private final Folder simplifier = Folder.of(context, DataLayout.DEFAULT).simplifying();
  private final Scope scope =
      new Scope(
          new Rules(
              new RuleBook((rules, call) -> null),
              new Settings(context, ModuleFacts.none(DataLayout.DEFAULT))));

  private record Example(Constant input, Constant expected) {}

  private List<Example> examples() throws IOException {
    LlvmReader reader = new LlvmReader();
    List<Example> examples = new ArrayList<>();
    for (String line :
        Resources.readLines(
            FloatLawsTest.class.getResource("float-examples.txt"), StandardCharsets.UTF_8)) {
      String[] sides = line.split(" => ", -1);
      if (!line.isEmpty() && !line.startsWith("#")) {
        Constant input = reader.readConstant(context, sides[0]);
        examples.add(
            new Example(
                input, sides[1].equals("stays") ? input : reader.readConstant(context, sides[1])));
      }
    }
    return examples;
  }

  private static Term.Operation from(Law law) {
    return ((Equation) law.body()).from();
  }

  private static boolean needsReassoc(Law law) {
    return law.body() instanceof Equation && from(law).flags().contains(Flags.REASSOC);
  }

  private static List<Law> exactEquations() {
    return FloatLaws.ALL.stream()
        .filter(law -> law.body() instanceof Equation && !needsReassoc(law))
        .toList();
  }

  private List<List<Constant>> sample(Constant input, List<Fact> facts, int count) {
    List<Constant> placeholders = FloatProof.placeholders(input, facts);
    return Stream.generate(() -> placeholders.stream().map(x -> dice.argument(x.type())).toList())
        .limit(count)
        .distinct()
        .toList();
  }

  /**
   * Returns every choice of class boundaries for up to two floats, and a sample of other values.
   */
  private List<List<Constant>> edgesAndSample(Constant input) {
    List<Constant> placeholders = FloatProof.placeholders(input, List.of());
    List<List<Constant>> rows = new ArrayList<>(sample(input, List.of(), 100));
    if (placeholders.size() <= 2
        && placeholders.stream().allMatch(x -> x.type() == FloatType.HALF)) {
      rows.addAll(
          Lists.cartesianProduct(
              Collections.nCopies(placeholders.size(), FloatDice.edges(context))));
    }
    return rows;
  }

  @Test
  void everyLawIsUsedAndHolds() throws IOException {
    for (Example example : examples()) {
      assertThat(proof.check(example.input, List.of(), edgesAndSample(example.input)))
          .as("%s", example.input)
          .isSameAs(example.expected);
    }
    for (Law law : exactEquations()) {
      Constant input = dice.instance(from(law), scope, /* plain= */ true);
      proof.check(input, List.of(), edgesAndSample(input));
    }
    assertThat(FloatLaws.ALL)
        .filteredOn(law -> !needsReassoc(law))
        .extracting(Law::statement)
        .filteredOn(statement -> !proof.lawsUsed.contains(statement))
        .as("laws that nothing here uses")
        .isEmpty();
  }

  @Test
  void theEquationsHoldOrAreNotUsedInOtherEnvironments() {
    for (FloatEnvironment environment : ENVIRONMENTS) {
      FloatProof other = new FloatProof(context, environment);
      for (Law law : exactEquations()) {
        Constant input = dice.instance(from(law), scope, /* plain= */ true);
        other.check(input, List.of(), sample(input, List.of(), 60));
      }
      assertThat(other.lawsUsed).isNotEmpty();
    }
  }

  /** With 113 bits, the two sides differ by rounding errors alone. */
  @Test
  void lawsThatNeedReassocHoldForRealNumbers() {
    List<Law> laws = FloatLaws.ALL.stream().filter(FloatLawsTest::needsReassoc).toList();
    assertThat(laws).isNotEmpty();
    for (Law law : laws) {
      Constant input = dice.instance(from(law), scope, /* plain= */ true);
      List<String> cited = new ArrayList<>();
      Constant result =
          simplifier.explaining(step -> step.reason().ifPresent(cited::add)).fold(input);
      assertThat(cited).anyMatch(reason -> reason.contains(law.statement()));
      ConstantExprKeyType key = ConstantExprKeyType.of((ConstantExpr) input);
      for (Flags flag : List.of(Flags.REASSOC, Flags.NNAN, Flags.NSZ)) {
        Constant without = context.build(key.withFlags(key.flags().without(flag)));
        assertThat(simplifier.fold(without) == result)
            .as("%s", without)
            .isEqualTo(without == input);
      }
      for (double x : new double[] {0.001, 0.75, 3, 41.5}) {
        assertThat(precisely(input, x).subtract(precisely(result, x)).abs().toBigDecimal())
            .as(law.statement())
            .isLessThan(new BigDecimal("1e-25"));
      }
    }
  }

  private ApFloat precisely(Constant expression, double x) {
    return ((ConstantFP)
            Folder.of(context, DataLayout.DEFAULT).strict().fold(widened(expression, x)))
        .value();
  }

  private Constant widened(Constant node, double x) {
    if (node instanceof ConstantExpr operation) {
      return FloatDice.apply(
          context,
          operation.opcode(),
          node.operands().stream().map(each -> widened(each, x)).toList());
    }
    boolean isX = node == context.placeholder("x", FloatType.HALF);
    ApFloat value = node instanceof ConstantFP number ? number.value() : ApFloat.of(isX ? x : -7.3);
    return context.floating(value.convert(FloatFormat.FP128));
  }

  @Test
  void operandsThatCommuteHaveOneOrder() {
    Constant x = context.placeholder("x", FloatType.HALF);
    Constant y = context.placeholder("y", FloatType.HALF);
    Constraint sum = Constraint.of(BinaryOpcode.FADD, Constraint.Exceptions.STRICT);
    assertThat(simplifier.fmul(x, y)).isSameAs(simplifier.fmul(y, x));
    assertThat(simplifier.call(Intrinsic.FMA, x, y, x))
        .isSameAs(simplifier.call(Intrinsic.FMA, y, x, x));
    assertThat(simplifier.call(sum, x, y)).isSameAs(simplifier.call(sum, y, x));
    assertThat(simplifier.compare(FloatPredicate.ULT, x, y))
        .isSameAs(simplifier.compare(FloatPredicate.UGT, y, x));
    assertThat(simplifier.fsub(x, y)).isNotSameAs(simplifier.fsub(y, x));
  }

  @Test
  void nearMissesAndRandomExpressionsKeepTheirMeaning() throws IOException {
    search(250);
  }

  @Test
  @Tag("exhaustive")
  void manyMoreKeepTheirMeaning() throws IOException {
    search(Integer.getInteger("constir.rounds", 2000));
  }

  /**
   * As in LLVM, the default folder makes {@code cos(undef)} zero, which is the cosine of no half.
   */
  private static boolean hasCosineAndUndef(Constant input) {
    List<Constant> nodes = new ArrayList<>();
    Traversal.forEachNode(input, nodes::add);
    return nodes.stream().anyMatch(node -> Shapes.is(node, Intrinsic.COS))
        && nodes.stream().anyMatch(UndefValue.class::isInstance);
  }

  private void search(int rounds) throws IOException {
    List<Example> examples = examples();
    List<Law> equations = exactEquations();
    List<FloatProof> others =
        ENVIRONMENTS.stream().map(each -> new FloatProof(context, each)).toList();
    for (int round = 0; round < rounds; round++) {
      for (Constant input :
          List.of(
              dice.nearMiss(dice.pick(examples).input),
              dice.nearMiss(dice.instance(from(dice.pick(equations)), scope, /* plain= */ false)),
              dice.expression(1 + round % 2))) {
        if (hasCosineAndUndef(input)) {
          continue;
        }
        List<Fact> facts = dice.facts();
        (dice.oneIn(4) ? dice.pick(others) : proof).check(input, facts, sample(input, facts, 40));
      }
    }
    assertThat(proof.lawsUsed).hasSizeGreaterThan(FloatLaws.ALL.size() / 4);
  }

  @Test
  @Tag("exhaustive")
  void theEquationsOfOneVariableHoldForEveryHalf() {
    List<List<Constant>> all =
        IntStream.range(0, 1 << 16)
            .mapToObj(bits -> List.of(FloatDice.half(context, bits)))
            .toList();
    for (Law law : exactEquations()) {
      Constant input = dice.instance(from(law), scope, /* plain= */ true);
      List<Constant> placeholders = FloatProof.placeholders(input, List.of());
      if (placeholders.size() == 1
          && placeholders.get(0).type() == FloatType.HALF
          && simplifier.fold(input) != input) {
        proof.check(input, List.of(), all);
      }
    }
  }
}
