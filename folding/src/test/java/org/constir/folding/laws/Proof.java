package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.IntRange;
import org.constir.folding.KnownBits;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantInt;
import org.constir.ir.Fact;
import org.constir.ir.PoisonValue;
import org.constir.ir.Traversal;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.VectorType;

/** Checks all that the simplifier promises of one expression, and keeps the laws that it used. */
final class Proof {
  private static final int MOST_UNDEF_CHOICES = 256;

  final Set<String> lawsUsed = new HashSet<>();
  private final Random random;

  Proof(Random random) {
    this.random = random;
  }

  /** Returns the simplified expression, once it has passed. */
  Constant check(Constant input, List<Fact> facts) {
    Folder folder = Folder.of(input.context(), Meaning.LAYOUT).simplifying().assuming(facts);
    Outlines.check(input, Meaning.LAYOUT);
    List<String> laws = new ArrayList<>();
    Constant result = folder.fold(input);
    Constant explained = folder.explaining(step -> step.reason().ifPresent(laws::add)).fold(input);
    Supplier<String> story =
        () -> "%s%nunder %s%nbecame %s%nby %s".formatted(input, facts, result, laws);

    assertThat(explained).as(story).isSameAs(result);
    assertThat(folder.fold(result)).as(story).isSameAs(result);
    assertThat(operations(result)).as(story).isLessThanOrEqualTo(operations(input));
    Meaning before = new Meaning(input);
    Meaning after = new Meaning(result);
    if (Math.max(before.undefChoices(), after.undefChoices()) > MOST_UNDEF_CHOICES) {
      return result;
    }
    Answers answers = Answers.of(folder, result);
    List<Constant> mentioned = new ArrayList<>(List.of(input));
    List<Meaning> subjects = facts.stream().map(fact -> new Meaning(fact.subject())).toList();
    facts.forEach(fact -> mentioned.add(fact.subject()));
    for (Map<Constant, Constant> arguments : Arguments.of(mentioned, random)) {
      if (IntStream.range(0, facts.size())
          .allMatch(i -> holds(facts.get(i), subjects.get(i).values(arguments)))) {
        Set<Constant> allowed = before.values(arguments);
        if (allowed.stream().anyMatch(Literals::isSymbolic)) {
          return result; // The strict folder cannot run it, so no law counts as checked.
        }
        for (Constant value : result == input ? allowed : after.values(arguments)) {
          if (allowed.stream().noneMatch(original -> Meaning.refines(value, original))) {
            throw new AssertionError(
                "%s%nwhich for %s is %s, not %s".formatted(story.get(), arguments, value, allowed));
          } else if (answers != null && !answers.allow(value)) {
            throw new AssertionError(
                "%s%nwhich for %s is %s, against %s"
                    .formatted(story.get(), arguments, value, answers));
          }
        }
      }
    }
    laws.forEach(cited -> lawsUsed.addAll(List.of(cited.split("; ", -1))));
    return result;
  }

  private static long operations(Constant root) {
    List<Constant> nodes = new ArrayList<>();
    Traversal.forEachNode(root, nodes::add);
    return nodes.stream().filter(ConstantExpr.class::isInstance).count();
  }

  private static boolean holds(Fact fact, Set<Constant> values) {
    return values.stream().allMatch(value -> holds(fact, value));
  }

  private static boolean holds(Fact fact, Constant value) {
    if (Literals.isSymbolic(value)) {
      return false;
    } else if (fact instanceof Fact.Holds) {
      return value instanceof ConstantInt && !value.isZero();
    } else if (value instanceof PoisonValue) {
      return !(fact instanceof Fact.Defined);
    } else if (value.type() instanceof VectorType
        || (fact instanceof Fact.Defined && value.elementAt(0).isPresent())) {
      return lanes(value).allMatch(lane -> holds(fact, lane));
    }
    ApInt bits = ((ConstantInt) value.elementAt(0).orElse(value)).value();
    if (fact instanceof Fact.Range range) {
      return bits.subtract(range.lower()).compareUnsigned(range.upper().subtract(range.lower()))
          < 0;
    } else if (fact instanceof Fact.Bits known) {
      return bits.and(known.zeros()).isZero() && bits.not().and(known.ones()).isZero();
    } else if (fact instanceof Fact.Aligned aligned) {
      return bits.word(0) % aligned.bytes() == 0;
    }
    return fact instanceof Fact.Defined || !bits.isZero();
  }

  private static Stream<Constant> lanes(Constant value) {
    return IntStream.range(0, (int) Members.count(value.type()))
        .mapToObj(i -> value.elementAt(i).orElseThrow());
  }

  /** What the folder says of an integer. */
  private record Answers(
      KnownBits bits,
      IntRange range,
      int signBits,
      boolean nonZero,
      boolean powerOfTwo,
      boolean defined) {
    static Answers of(Folder folder, Constant value) {
      return value.type().scalarType() instanceof IntegerType
          ? new Answers(
              folder.knownBits(value),
              folder.range(value),
              folder.signBits(value),
              folder.isNonZero(value),
              folder.isPowerOfTwo(value),
              folder.freeze(value).isPresent())
          : null;
    }

    boolean allow(Constant value) {
      if (value.type() instanceof VectorType) {
        return lanes(value).allMatch(this::allow);
      } else if (!(value instanceof ConstantInt)) {
        return !defined;
      }
      ApInt n = ((ConstantInt) value).value();
      return bits.contains(n)
          && range.contains(n)
          && n.fitsSigned(n.width() - signBits + 1)
          && !(nonZero && n.isZero())
          && !(powerOfTwo && n.bitCount() != 1);
    }
  }
}
