package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.CReader;
import org.constir.frontend.c.ReadVariables;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The interpreter's fast paths change nothing but the number of steps. {@link Shorthand#evaluate}
 * checks the same of the other tests' trees.
 */
final class FastPathsTest {
  static Stream<Arguments> settings() {
    Target bigEndian =
        Target.builtIn().stream()
            .filter(each -> each.layout().isBigEndian())
            .findFirst()
            .orElseThrow();
    return Stream.of(Target.X86_64_LINUX, Target.I386_LINUX, bigEndian)
        .flatMap(target -> Stream.of(Mode.values()).map(mode -> Arguments.of(target, mode)));
  }

  @ParameterizedTest
  @MethodSource("settings")
  void programsEndAlike(Target target, Mode mode) throws IOException {
    StringBuilder source = new StringBuilder(ProgramsTest.PROGRAMS);
    for (String call : ProgramsTest.CALLS) {
      source.append("long long of_" + call.replace("()", "") + " = " + call + ";\n");
    }
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/c/programs.txt"));
    for (int i = 0; i < lines.size(); i++) {
      source.append(lines.get(i).replace("$", "_" + i).replace("PURE", "static")).append('\n');
    }
    Evaluator fast = Evaluator.of(new Context(), target, Language.C, mode);
    Evaluator general = general(target, Language.C, mode);
    long fastSteps = 0;
    long generalSteps = 0;
    List<Variable> variables = ReadVariables.of(CReader.of(target).read(source.toString()));
    for (Variable variable : variables) {
      assertAlike(fast.evaluate(variable), general.evaluate(variable));
      fastSteps += fast.evaluate(variable).steps();
      generalSteps += general.evaluate(variable).steps();
    }
    assertThat(variables).hasSizeGreaterThan(20);
    assertThat(generalSteps).as("the steps without fast paths").isGreaterThan(3 * fastSteps);
  }

  @ParameterizedTest
  @MethodSource("settings")
  void randomExpressionsEndAlike(Target target, Mode mode) {
    RandomScalars samples = new RandomScalars(target, mode, Long.getLong("constir.seed", 1));
    Evaluator general = general(target, Language.C, mode);
    for (int i = 0; i < 2000; i++) {
      Expr tree = samples.next(1 + i % 4).tree();
      assertAlike(samples.evaluator.evaluate(tree), general.evaluate(tree));
    }
  }

  static Evaluator general(Target target, Language language, Mode mode) {
    return new Evaluator(new Context(), target, language, mode, Limits.DEFAULT, false);
  }

  static void assertAlike(Evaluation fast, Evaluation general) {
    assertThat(fast.failure()).isEqualTo(general.failure());
    assertThat(fast.warnings()).isEqualTo(general.warnings());
    assertThat(fast).hasToString(general.toString());
  }
}
