package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.Context;
import org.constir.ir.DenormalMode;
import org.constir.ir.DenormalMode.Handling;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.number.FloatClass;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.VectorType;

/** Checks all that the simplifier promises of an expression on floats, and keeps the laws used. */
final class FloatProof {
  final Set<String> lawsUsed = new HashSet<>();

  private final Context context;
  private final FloatEnvironment environment;
  private final List<FloatMeaning> meanings = new ArrayList<>();

  /** What an environment leaves to run time is tried in each way that can change a result. */
  FloatProof(Context context, FloatEnvironment environment) {
    this.context = context;
    this.environment = environment;
    DenormalMode stated = environment.denormals(FloatType.HALF);
    List<DenormalMode> denormals =
        stated.input() != Handling.DYNAMIC
            ? List.of(stated)
            : Stream.of(Handling.IEEE, Handling.PRESERVE_SIGN, Handling.POSITIVE_ZERO)
                .map(DenormalMode::of)
                .toList();
    for (Rounding rounding :
        environment.rounding().map(List::of).orElse(List.of(Rounding.values()))) {
      denormals.forEach(
          mode -> meanings.add(new FloatMeaning(context, new FloatMeaning.Modes(rounding, mode))));
    }
  }

  static List<Constant> placeholders(Constant input, List<Fact> facts) {
    Set<Constant> nodes = new LinkedHashSet<>();
    Traversal.forEachNode(input, nodes::add);
    facts.forEach(fact -> Traversal.forEachNode(fact.subject(), nodes::add));
    return nodes.stream().filter(Placeholder.class::isInstance).toList();
  }

  /** Returns the simplified expression, once it has passed on each row of arguments. */
  Constant check(Constant input, List<Fact> facts, Iterable<List<Constant>> rows) {
    Folder folder =
        Folder.of(context, DataLayout.DEFAULT)
            .withFloatEnvironment(environment)
            .simplifying()
            .assuming(facts);
    Outlines.check(input, DataLayout.DEFAULT);
    List<String> laws = new ArrayList<>();
    Constant result = folder.explaining(step -> step.reason().ifPresent(laws::add)).fold(input);
    Supplier<String> story =
        () ->
            "%s%nunder %s and %s%nbecame %s%nby %s"
                .formatted(input, facts, environment, result, laws);
    assertThat(folder.fold(input)).as(story).isSameAs(result);
    assertThat(folder.fold(result)).as(story).isSameAs(result);

    Set<FloatClass> classes = result.type() == FloatType.HALF ? folder.floatClasses(result) : null;
    List<Constant> placeholders = placeholders(input, facts);
    int turn = 0;
    for (List<Constant> row : rows) {
      FloatMeaning meaning = meanings.get(turn++ % meanings.size());
      Map<Constant, Constant> arguments = new HashMap<>();
      IntStream.range(0, row.size()).forEach(i -> arguments.put(placeholders.get(i), row.get(i)));
      if (!facts.stream()
          .allMatch(fact -> holds(fact, meaning.values(fact.subject(), arguments)))) {
        continue;
      }
      Set<Constant> allowed = meaning.values(input, arguments);
      for (Constant value : result == input ? allowed : meaning.values(result, arguments)) {
        Predicate<Constant> refined = original -> refines(value, original);
        if (allowed.stream().noneMatch(refined)
            && !meaning.canGive(input, arguments, refined, value)) {
          fail("%s%nwhich for %s is %s, not %s", story.get(), arguments, value, allowed);
        } else if (classes != null
            && value instanceof ConstantFP x
            && !classes.contains(x.value().classify())) {
          fail("%s%nwhich for %s is %s, not %s", story.get(), arguments, value, classes);
        }
      }
    }
    laws.forEach(cited -> lawsUsed.addAll(List.of(cited.split("; ", -1))));
    return result;
  }

  private boolean holds(Fact fact, Set<Constant> values) {
    return fact instanceof Fact.FloatClasses classes
        ? values.stream()
            .allMatch(
                value ->
                    !(value instanceof ConstantFP x)
                        || classes.possible().contains(x.value().classify()))
        : values.equals(Set.of(context.bool(true)));
  }

  private static boolean refines(Constant value, Constant original) {
    return value == original
        || original instanceof PoisonValue
        || (value.type() instanceof VectorType vector
            && IntStream.range(0, vector.length())
                .allMatch(
                    i ->
                        refines(
                            value.elementAt(i).orElseThrow(),
                            original.elementAt(i).orElseThrow())));
  }
}
