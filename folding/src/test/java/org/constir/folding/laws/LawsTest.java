package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.rules.RuleBook;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.text.LlvmReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the laws on integers, pointers, vectors and aggregates against the strict folder. */
class LawsTest {
  private static final long SEED = Long.getLong("constir.seed", 1);

  private final Random random = new Random(SEED);
  private final Context context = new Context();
  private final Dice dice = new Dice(context, random);
  private final Proof proof = new Proof(random);

  private record Example(Constant input, Constant expected) {
    List<Fact> facts() {
      List<Fact> facts = new ArrayList<>();
      Traversal.forEachNode(
          input,
          node -> {
            if (node instanceof Placeholder named && named.name().equals("defined")) {
              facts.add(new Fact.Defined(node));
            }
          });
      return facts;
    }
  }

  private List<Example> examples() throws IOException {
    LlvmReader reader = new LlvmReader().withLayout(Meaning.LAYOUT);
    List<Example> examples = new ArrayList<>();
    for (String line :
        Resources.readLines(LawsTest.class.getResource("examples.txt"), StandardCharsets.UTF_8)) {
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

  private static List<Law> equations() {
    return Laws.ALL.stream()
        .filter(law -> law.body() instanceof Equation e && Dice.canInstantiate(e.from()))
        .toList();
  }

  private Constant instance(Law law) {
    Settings settings = new Settings(context, ModuleFacts.none(Meaning.LAYOUT));
    Scope scope = new Scope(new Rules(RuleBook.INSTANCE, settings));
    return dice.instance(((Equation) law.body()).from(), dice.start(), scope, new HashMap<>());
  }

  private void check(Constant input) {
    proof.check(input, dice.factsAbout(input));
  }

  @Test
  void everyLawIsUsedAndHolds() throws IOException {
    for (Example example : examples()) {
      assertThat(proof.check(example.input, example.facts()))
          .as("%s", example.input)
          .isSameAs(example.expected);
    }
    for (Law law : equations()) {
      for (int i = 0; i < 3 || (i < 500 && !proof.lawsUsed.contains(law.statement())); i++) {
        check(instance(law));
      }
    }
    assertThat(Iterables.concat(Laws.ALL, Spelling.ALL))
        .extracting(Law::statement)
        .doesNotHaveDuplicates()
        .filteredOn(
            statement -> FloatLaws.ALL.stream().noneMatch(law -> law.statement().equals(statement)))
        .filteredOn(statement -> !proof.lawsUsed.contains(statement))
        .as("laws that nothing here uses")
        .isEmpty();
  }

  @Test
  void nearMissesAndRandomExpressionsKeepTheirMeaning() throws IOException {
    search(300);
  }

  @Test
  @Tag("exhaustive")
  void manyMoreKeepTheirMeaning() throws IOException {
    search(Integer.getInteger("constir.rounds", 6_000));
  }

  private void search(int rounds) throws IOException {
    List<Example> examples = examples();
    List<Law> equations = equations();
    for (int round = 0; round < rounds; round++) {
      check(dice.nearMiss(dice.nearMiss(dice.pick(examples).input)));
      check(dice.nearMiss(instance(dice.pick(equations))));
      check(dice.expression(dice.start(), 1 + round % 3));
      check(dice.condition(dice.start(), round % 3));
    }
    assertThat(proof.lawsUsed).hasSizeGreaterThan(Laws.ALL.size() / 4);
  }
}
