package org.constir.ir;

import java.util.List;

/**
 * A function of one block, reduced to what it returns. Its pure instructions are nodes of the
 * result. Each other value is a placeholder: a parameter, or one that a step binds. An instruction
 * without a value is not here; {@link IrModule#mayHaveEffects} says if there is one.
 *
 * @param parameters the placeholders that stand for the arguments
 * @param steps the instructions that have a value and are not pure, in order
 * @param result the returned value
 */
public record FunctionBody(List<Placeholder> parameters, List<Step> steps, Constant result) {
  /** Copies the lists. */
  public FunctionBody {
    parameters = List.copyOf(parameters);
    steps = List.copyOf(steps);
  }

  /** An instruction that binds a placeholder. It may mention the placeholders of earlier steps. */
  public sealed interface Step {
    /** Returns the placeholder that stands for the instruction's value. */
    Placeholder result();
  }

  /**
   * A {@code load} that is not volatile.
   *
   * @param result the loaded value
   * @param pointer where it is loaded from
   */
  public record Load(Placeholder result, Constant pointer) implements Step {}

  /**
   * A {@code freeze}.
   *
   * @param result the frozen value
   * @param operand the value to freeze
   */
  public record Freeze(Placeholder result, Constant operand) implements Step {}

  /**
   * An instruction whose value is known only at run time.
   *
   * @param result its value
   */
  public record Unknown(Placeholder result) implements Step {}
}
