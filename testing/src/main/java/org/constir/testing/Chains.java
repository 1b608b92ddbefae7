package org.constir.testing;

/** The length of the chains that show a pass to need no stack. */
public final class Chains {
  /**
   * An even number: a million under the profile {@code exhaustive}, and else far beyond any stack.
   */
  public static final int DEPTH = Integer.getInteger("constir.depth", 100_000);

  private Chains() {}
}
