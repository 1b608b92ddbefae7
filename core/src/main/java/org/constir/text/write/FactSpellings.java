package org.constir.text.write;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.constir.ir.Constant;
import org.constir.ir.Fact;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.text.syntax.FloatClassNames;
import org.constir.type.PointerType;

/**
 * Spells the facts about a value in each of the places where LLVM has room for them. A fact that
 * has no spelling there is left out, which is always sound.
 */
final class FactSpellings {
  private final ImmutableListMultimap<Constant, Fact> bySubject;

  FactSpellings(List<Fact> facts) {
    bySubject = Multimaps.index(facts, Fact::subject);
  }

  boolean isDefined(Constant value) {
    return about(value, Fact.Defined.class).findAny().isPresent();
  }

  Optional<Long> objectSize(Constant value) {
    return about(value, Fact.StackObject.class).map(Fact.StackObject::bytes).findFirst();
  }

  long alignment(Constant value) {
    return about(value, Fact.Aligned.class).mapToLong(Fact.Aligned::bytes).max().orElse(1);
  }

  /** Returns the attributes of a parameter or a result, each with a space after it. */
  String attributes(Constant value) {
    StringBuilder text = new StringBuilder(isDefined(value) ? "noundef " : "");
    text.append(isNonNull(value) ? "nonnull " : "");
    text.append(alignment(value) > 1 ? "align " + alignment(value) + " " : "");
    range(value).ifPresent(r -> text.append("range(" + typed(r.lower()) + ", " + r.upper() + ") "));
    Set<FloatClass> excluded = EnumSet.noneOf(FloatClass.class);
    about(value, Fact.FloatClasses.class)
        .forEach(fact -> excluded.addAll(Sets.complementOf(fact.possible(), FloatClass.class)));
    if (!excluded.isEmpty()) {
      text.append(
          excluded.stream().map(FloatClassNames::of).collect(joining(" ", "nofpclass(", ") ")));
    }
    return text.toString();
  }

  /** Returns the attachments of a load, each with a comma before it. */
  String attachments(Constant value) {
    StringBuilder text = new StringBuilder(isDefined(value) ? ", !noundef !{}" : "");
    text.append(isNonNull(value) ? ", !nonnull !{}" : "");
    text.append(isAligned(value) ? ", !align !{i64 " + alignment(value) + "}" : "");
    range(value)
        .ifPresent(
            r -> text.append(", !range !{" + typed(r.lower()) + ", " + typed(r.upper()) + "}"));
    return text.toString();
  }

  /** Returns the operand bundles of an {@code llvm.assume} for a value that is defined. */
  String bundles(Constant value, String operand) {
    return "[\"noundef\"("
        + operand
        + ")"
        + (isNonNull(value) ? ", \"nonnull\"(" + operand + ")" : "")
        + (isAligned(value) ? ", \"align\"(" + operand + ", i64 " + alignment(value) + ")" : "")
        + "]";
  }

  private boolean isNonNull(Constant value) {
    return value.type() instanceof PointerType
        && about(value, Fact.NonNull.class).findAny().isPresent();
  }

  private boolean isAligned(Constant value) {
    return value.type() instanceof PointerType && alignment(value) > 1;
  }

  /** Returns the narrowest range. */
  private Optional<Fact.Range> range(Constant value) {
    return about(value, Fact.Range.class)
        .min(comparing(range -> range.upper().subtract(range.lower()), ApInt::compareUnsigned));
  }

  private static String typed(ApInt number) {
    return "i" + number.width() + " " + number;
  }

  private <F extends Fact> Stream<F> about(Constant value, Class<F> kind) {
    return bySubject.get(value).stream().filter(kind::isInstance).map(kind::cast);
  }
}
