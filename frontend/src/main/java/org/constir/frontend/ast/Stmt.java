package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A statement. Only an {@link AstBuilder} makes one. Labels are statements of their own that mark a
 * place in a block, as in C23.
 */
public abstract sealed class Stmt extends AstNode {
  private Stmt(SourcePosition at, List<? extends AstNode> children) {
    super(at, children);
  }

  private Stmt(SourcePosition at, AstNode... children) {
    super(at, List.of(children));
  }

  /** Returns the child at {@code index}, which must be a statement. */
  public final Stmt statement(int index) {
    return (Stmt) children().get(index);
  }

  /** Returns the node's class. */
  @Override
  public final String toString() {
    return getClass().getSimpleName();
  }

  /** A scope whose children run in order. */
  public static final class Block extends Stmt {
    Block(SourcePosition at, List<Stmt> statements) {
      super(at, statements);
    }
  }

  /** Evaluates operand 0 for its effects. */
  public static final class Evaluate extends Stmt {
    Evaluate(SourcePosition at, Expr expression) {
      super(at, expression);
    }
  }

  /** Starts a local variable's life. The only child, if any, is its initializer. */
  public static final class Declare extends Stmt {
    private final Variable variable;

    Declare(SourcePosition at, Variable variable) {
      super(at, variable.initializer().stream().toList());
      this.variable = variable;
    }

    /** Returns the variable. */
    public Variable variable() {
      return variable;
    }
  }

  /** Runs child 1 if child 0, a bool, is true, and else child 2. */
  public static final class If extends Stmt {
    If(SourcePosition at, Expr condition, Stmt then, Stmt otherwise) {
      super(at, condition, then, otherwise);
    }
  }

  /** While child 0, a bool, is true, runs the body in child 1 and then the step in child 2. */
  public static final class Loop extends Stmt {
    private final boolean testsFirst;

    Loop(SourcePosition at, Expr condition, Stmt body, Stmt step, boolean testsFirst) {
      super(at, condition, body, step);
      this.testsFirst = testsFirst;
    }

    /** Returns whether the condition comes before the first round: false for {@code do}. */
    public boolean testsFirst() {
      return testsFirst;
    }
  }

  /** Jumps by the integer in child 0 to a {@link Case} in child 1. */
  public static final class Switch extends Stmt {
    /**
     * The values that lead to a label, converted to the type of the controlling expression.
     *
     * @param low the least value
     * @param high the greatest value
     * @param label where they lead
     */
    public record Arm(BigInteger low, BigInteger high, Case label) {}

    private final List<Arm> arms;
    private final @Nullable Case fallback;

    Switch(SourcePosition at, Expr value, Stmt body, List<Arm> arms, @Nullable Case fallback) {
      super(at, value, body);
      this.arms = List.copyOf(arms);
      this.fallback = fallback;
    }

    /** Returns the cases, which do not overlap, in ascending order. */
    public List<Arm> arms() {
      return arms;
    }

    /** Returns the {@code default} label. */
    public Optional<Case> fallback() {
      return Optional.ofNullable(fallback);
    }
  }

  /** A {@code case} or {@code default} label, whose values its {@link Switch} knows. */
  public static final class Case extends Stmt {
    /** The two ends of the range as written, or nothing for {@code default}. */
    final List<BigInteger> bounds;

    Case(SourcePosition at, List<BigInteger> bounds) {
      super(at);
      this.bounds = bounds;
    }
  }

  /** {@code break}. */
  public static final class Break extends Stmt {
    Break(SourcePosition at) {
      super(at);
    }
  }

  /** {@code continue}. */
  public static final class Continue extends Stmt {
    Continue(SourcePosition at) {
      super(at);
    }
  }

  /** {@code return}. The only child is the result, which is void in a void function. */
  public static final class Return extends Stmt {
    private final Function function;

    Return(SourcePosition at, Function function, Expr result) {
      super(at, result);
      this.function = function;
    }

    /** Returns the function that this returns from. */
    public Function function() {
      return function;
    }
  }

  /** A place that a {@link Goto} of the same function can name. */
  public static final class Label extends Stmt {
    private final String name;

    Label(SourcePosition at, String name) {
      super(at);
      this.name = name;
    }

    /** Returns the label's name. */
    public String name() {
      return name;
    }
  }

  /** {@code goto}. */
  public static final class Goto extends Stmt {
    private final String label;

    Goto(SourcePosition at, String label) {
      super(at);
      this.label = label;
    }

    /** Returns the name of the label to go to. */
    public String label() {
      return label;
    }
  }
}
