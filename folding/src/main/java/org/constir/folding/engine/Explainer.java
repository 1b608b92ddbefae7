package org.constir.folding.engine;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.constir.folding.FoldStep;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Pairs each step of a fold with the laws that it used, or the first reason that a rule gave. */
public final class Explainer {
  private static final int LONGEST_NUMBER = 4096;

  private final Consumer<? super FoldStep> steps;
  private final Set<String> laws = new LinkedHashSet<>();
  private @Nullable String reason;

  public Explainer(Consumer<? super FoldStep> steps) {
    this.steps = steps;
  }

  @Nullable Constant query(Supplier<String> operation, Supplier<@Nullable Constant> step) {
    reason = null;
    laws.clear();
    Constant result = step.get();
    report(operation.get(), result);
    return result;
  }

  Constant operation(ConstantExprKeyType key, Supplier<Constant> step) {
    reason = null;
    laws.clear();
    Constant result = step.get();
    boolean stays = key.matches(result);
    if (reason == null) {
      reason = stays ? unknownIn(result) : "an operand is poison";
    }
    report(key.toString(), stays ? null : result);
    return result;
  }

  void note(String format, Object[] arguments) {
    if (reason == null) {
      reason = String.format(format, Arrays.stream(arguments).map(Explainer::brief).toArray());
    }
  }

  void cite(String law) {
    laws.add(law);
  }

  private void report(String operation, @Nullable Constant result) {
    boolean needsReason =
        result == null
            || result instanceof PoisonValue
            || result.operands().stream().anyMatch(PoisonValue.class::isInstance);
    String why =
        result != null && !laws.isEmpty() ? String.join("; ", laws) : needsReason ? reason : null;
    steps.accept(new FoldStep(operation, Optional.ofNullable(result), Optional.ofNullable(why)));
  }

  /** Follows one path down, for a bounded time, to a leaf that keeps the node from folding. */
  private static String unknownIn(Constant node) {
    for (int depth = 0; depth < 100 && node.operandCount() > 0; depth++) {
      boolean placeholder = node.hasPlaceholder();
      Constant first = node.operand(0);
      node =
          node.operands().stream()
              .filter(o -> placeholder ? o.hasPlaceholder() : Literals.isSymbolic(o))
              .findFirst()
              .orElse(first);
    }
    if (node instanceof Placeholder) {
      return brief(node) + " is not known";
    }
    return node instanceof ConstantAddress
        ? "the address of " + brief(node) + " is not known until link time"
        : "it has no simpler form";
  }

  /** Spells a constant without its type, and an integer as unsigned, since counts are. */
  private static Object brief(Object argument) {
    ApInt number =
        argument instanceof ConstantInt n ? n.value() : argument instanceof ApInt n ? n : null;
    if (number != null) {
      return number.width() <= Long.SIZE
          ? number.toUnsignedString(10)
          : number.fitsSigned(LONGEST_NUMBER) ? number : "of over " + LONGEST_NUMBER + " bits";
    }
    return argument instanceof Constant constant
        ? constant.toString().replace(constant.type() + " ", "")
        : argument;
  }
}
