package org.constir.frontend.ast;

import java.util.List;
import org.constir.frontend.ast.Expr.InitList.Step;

/** Some operands in a row of an {@link Expr.InitList}, with their paths. It is immutable. */
public abstract class InitRun {
  /**
   * One operand.
   *
   * @param path the path to the part that it initializes
   * @param value the part's value
   */
  public record Entry(List<Step> path, Expr value) {}

  InitRun() {}

  /** Returns a run that keeps the nodes that it is given. */
  static InitRun of(List<Entry> entries) {
    List<Entry> kept = List.copyOf(entries);
    return new InitRun() {
      @Override
      public int size() {
        return kept.size();
      }

      @Override
      public List<Entry> entries() {
        return kept;
      }
    };
  }

  /** Returns the number of entries. */
  public abstract int size();

  /** Returns the entries. A packed run makes their nodes anew at each call. */
  public abstract List<Entry> entries();

  /**
   * Returns whether this is {@linkplain InitializerBuilder#packLiterals packed}. It then has at
   * most about a thousand nodes, and each is a number's literal, a zero, a cast or a sign of a
   * number, or a list of those.
   */
  public final boolean isPacked() {
    return this instanceof PackedRun;
  }
}
