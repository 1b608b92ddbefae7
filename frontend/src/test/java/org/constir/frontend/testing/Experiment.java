package org.constir.frontend.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.constir.frontend.type.Target;

/**
 * A batch of questions that both constir and Clang answer, for one target.
 *
 * <p>A sample of Clang's answers is kept under {@code src/test/resources/clang}, for machines
 * without it. Run the live tests with {@code -Dconstir.record=true} to write the sample again.
 */
public abstract class Experiment {
  /** A question, in C's terms and on one line, and constir's answer to it. */
  public record Case(String question, Supplier<String> answer) {}

  private static final Path RECORDINGS = Path.of("src", "test", "resources", "clang");

  protected final Target target;
  private final String name;
  private final int sampleSize;

  protected Experiment(String name, Target target, int sampleSize) {
    this.name = name;
    this.target = target;
    this.sampleSize = sampleSize;
  }

  /** Returns the cases, the same on every run. */
  protected abstract List<Case> cases();

  /** Returns Clang's answer to each case. */
  protected abstract List<String> askClang(List<Case> cases);

  /** Returns whether two answers that are spelled differently mean the same. */
  protected boolean meanTheSame(String ours, String clangs) {
    return false;
  }

  /** Checks every case against Clang. */
  public final void checkLive() throws IOException {
    Clang.require();
    List<Case> cases = cases();
    List<String> answers = askClang(cases);
    check(cases, answers);
    if (Boolean.getBoolean("constir.record")) {
      record(cases, answers);
    }
  }

  /** Checks the cases whose answers were recorded. */
  public final void checkRecorded() throws IOException {
    Map<String, Case> byQuestion = new HashMap<>();
    cases().forEach(c -> byQuestion.put(c.question, c));
    List<Case> cases = new ArrayList<>();
    List<String> answers = new ArrayList<>();
    for (String line : Files.readAllLines(recording())) {
      String[] columns = line.split("\t", -1);
      if (columns[0].equals(target.toString())) {
        assertThat(byQuestion.containsKey(columns[1])).as("%s is still asked", columns[1]).isTrue();
        cases.add(byQuestion.get(columns[1]));
        answers.add(columns[2]);
      }
    }
    check(cases, answers);
  }

  private void check(List<Case> cases, List<String> answers) {
    assertThat(answers.size()).isPositive().isEqualTo(cases.size());
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      String ours = cases.get(i).answer.get();
      if (!ours.equals(answers.get(i)) && !meanTheSame(ours, answers.get(i))) {
        differences.add(
            cases.get(i).question + "\tconstir: " + ours + "\tclang: " + answers.get(i));
      }
    }
    if (!differences.isEmpty()) {
      throw new AssertionError(
          "%s: %d of %d differ%n%s"
              .formatted(
                  this,
                  differences.size(),
                  cases.size(),
                  String.join(
                      "\n",
                      differences.subList(
                          0,
                          Math.min(differences.size(), Integer.getInteger("constir.shown", 20))))));
    }
  }

  /**
   * Replaces this target's lines with a sample in which rare answers are as likely as common ones.
   */
  private void record(List<Case> cases, List<String> answers) throws IOException {
    Random random = new Random(target.triple().hashCode());
    Map<String, List<Case>> byAnswer = new LinkedHashMap<>();
    for (int i = 0; i < cases.size(); i++) {
      byAnswer.computeIfAbsent(answers.get(i), answer -> new ArrayList<>()).add(cases.get(i));
    }
    List<String> distinct = new ArrayList<>(byAnswer.keySet());
    Collections.shuffle(distinct, random);
    Set<String> lines =
        new TreeSet<>(Files.exists(recording()) ? Files.readAllLines(recording()) : List.of());
    lines.removeIf(line -> line.startsWith(target + "\t"));
    for (int i = 0; i < sampleSize; i++) {
      String answer = distinct.get(i % distinct.size());
      List<Case> alike = byAnswer.get(answer);
      lines.add(
          String.join(
              "\t", target.toString(), alike.get(random.nextInt(alike.size())).question, answer));
    }
    Files.createDirectories(RECORDINGS);
    Files.write(recording(), lines);
  }

  private Path recording() {
    return RECORDINGS.resolve(name + ".tsv");
  }

  @Override
  public final String toString() {
    return name + " on " + target;
  }
}
