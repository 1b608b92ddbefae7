package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.StepBudget;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.compile.CodeCache;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Outcome;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.memory.Suspension;

/**
 * Runs evaluations. One that reads a variable whose initializer has not run waits while that runs,
 * so a chain of variables of any length needs no Java stack.
 */
public final class Scheduler {
  private final Options options;
  private final StaticObjects statics;
  private final CodeCache code;
  private final StepCache strictSteps;
  private final StepCache lenientSteps;
  private final StepBudget budget = new StepBudget();

  /** Without {@code fastPaths}, every instruction that has a general form takes it. */
  public Scheduler(Options options, StaticObjects statics, CodeCache code, boolean fastPaths) {
    this.options = options;
    this.statics = statics;
    this.code = code;
    this.strictSteps = new StepCache(code, true, fastPaths);
    this.lenientSteps = new StepCache(code, false, fastPaths);
  }

  public void limitTotalSteps(long steps) {
    budget.reset(steps);
  }

  public Outcome evaluate(Expr value) {
    Block result = new Block(Origin.of(value), Storage.STATIC, value.type(), Types.sizeOf(value));
    return run(result, value, options.strict);
  }

  /** Returns the outcome of a variable's initializer, which runs once. */
  public Outcome evaluate(Variable variable) {
    Block block = statics.block(variable);
    if (block.outcome != null) {
      return block.outcome;
    } else if (!variable.isDefined() || block.contents != null) {
      Failure failure = new Failure(Kind.UNDEFINED_VARIABLE, "the value of '%s' is unknown", block);
      return Outcome.refusal(block, failure, variable.position());
    } else if (!block.type().isComplete()) {
      Failure failure = new Failure(Kind.INVALID_PROGRAM, "'%s' has an incomplete type", variable);
      return Outcome.refusal(block, failure, variable.position());
    }
    block.tentative = variable.initializer().isEmpty();
    return run(block, statics.initializer(variable), isStrict(variable));
  }

  private boolean isStrict(Variable variable) {
    return options.strict || variable.is(Declaration.Trait.CONSTEXPR);
  }

  /** Runs an initializer, and before it goes on, those of the variables that it reads. */
  private Outcome run(Block result, Expr value, boolean strictly) {
    Deque<Machine> waiting = new ArrayDeque<>();
    start(waiting, result, value, strictly);
    while (!waiting.isEmpty()) {
      Machine machine = waiting.element();
      EvalDiagnostic diagnostic = null;
      // A lazy body may start an evaluation within another.
      Meter outer = budget.switchTo(machine.meter);
      try {
        machine.run();
        Results.check(machine);
      } catch (Suspension suspension) {
        Variable variable =
            (Variable) requireNonNull(statics.refreshed(suspension.needed).declaration());
        start(waiting, suspension.needed, statics.initializer(variable), isStrict(variable));
        continue;
      } catch (Failure failure) {
        diagnostic = machine.describe(failure);
      } finally {
        budget.switchTo(outer);
      }
      waiting.pop();
      machine.memory.statics.forEach(block -> block.serial = Block.FROZEN);
      machine.result.outcome =
          new Outcome(
              machine.result, diagnostic, List.copyOf(machine.warnings), machine.meter.stepsUsed());
    }
    return requireNonNull(result.outcome);
  }

  private void start(Deque<Machine> waiting, Block result, Expr value, boolean strictly) {
    try {
      StepCache steps = strictly ? strictSteps : lenientSteps;
      waiting.push(new Machine(options, statics, steps, code.initializer(value), result));
    } catch (Failure failure) {
      result.outcome = Outcome.refusal(result, failure, value.position());
    }
  }
}
