package org.constir.ir;

/**
 * What a module knows of a function's code beyond its {@link FunctionBody}. Those from {@link
 * #DYNAMIC_ROUNDING} to {@link #F32_INPUTS_DYNAMIC} spell a {@link FloatEnvironment}, so whatever
 * keeps a function's traits keeps that. Later releases may add traits at the end.
 */
public enum BodyTrait {
  /**
   * The function may do more than return its result: write memory, synchronise, trap or never
   * return. An instruction without a value, such as a {@code store}, shows only in this trait.
   */
  EFFECTS,
  /** An object may be at address 0: LLVM's {@code null_pointer_is_valid}. */
  NULL_POINTER_IS_VALID,
  /**
   * A load is atomic, though it has no effect: LLVM's {@code unordered}. A {@link
   * FunctionBody.Load} does not show that.
   */
  UNORDERED_LOADS,
  /** The rounding mode is known only at run time: LLVM's {@code strictfp}. */
  DYNAMIC_ROUNDING,
  /** A subnormal result other than a {@code float} is a zero of the same sign. */
  OUTPUTS_PRESERVE_SIGN,
  /** A subnormal result other than a {@code float} is positive zero. */
  OUTPUTS_POSITIVE_ZERO,
  /**
   * A subnormal result other than a {@code float} is flushed or not, as the processor is set at run
   * time.
   */
  OUTPUTS_DYNAMIC,
  /** A subnormal operand other than a {@code float} is a zero of the same sign. */
  INPUTS_PRESERVE_SIGN,
  /** A subnormal operand other than a {@code float} is positive zero. */
  INPUTS_POSITIVE_ZERO,
  /**
   * A subnormal operand other than a {@code float} is flushed or not, as the processor is set at
   * run time.
   */
  INPUTS_DYNAMIC,
  /** A subnormal result of type {@code float} is a zero of the same sign. */
  F32_OUTPUTS_PRESERVE_SIGN,
  /** A subnormal result of type {@code float} is positive zero. */
  F32_OUTPUTS_POSITIVE_ZERO,
  /**
   * A subnormal result of type {@code float} is flushed or not, as the processor is set at run
   * time.
   */
  F32_OUTPUTS_DYNAMIC,
  /** A subnormal operand of type {@code float} is a zero of the same sign. */
  F32_INPUTS_PRESERVE_SIGN,
  /** A subnormal operand of type {@code float} is positive zero. */
  F32_INPUTS_POSITIVE_ZERO,
  /**
   * A subnormal operand of type {@code float} is flushed or not, as the processor is set at run
   * time.
   */
  F32_INPUTS_DYNAMIC
}
