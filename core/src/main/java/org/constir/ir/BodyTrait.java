package org.constir.ir;

/**
 * What a module knows of a function's code beyond its {@link FunctionBody}. Later releases may add
 * traits at the end.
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
  UNORDERED_LOADS
}
