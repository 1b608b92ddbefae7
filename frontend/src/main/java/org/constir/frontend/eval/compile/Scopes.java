package org.constir.frontend.eval.compile;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstNode;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk.Label;
import org.constir.frontend.eval.code.Opcode;
import org.jspecify.annotations.Nullable;

/** Tracks which objects are alive where, and ends their lives on each way out of their scope. */
final class Scopes {
  /** What opens a scope. */
  enum Opener {
    FULL_EXPRESSION,
    BLOCK,
    /** A block that no jump may enter. */
    STATEMENT_EXPRESSION,
    LOOP_OR_SWITCH
  }

  /** One scope. */
  static final class Scope {
    final Opener opener;
    final IntList blocks = new IntArrayList(0);
    final IntList scalars = new IntArrayList(0);
    @Nullable Scope parent;
    @Nullable Scope block;
    @Nullable Target onBreak;
    @Nullable Target onContinue;
    int level;
    boolean inSwitch;

    boolean hasLabel;

    /** Whether a variable here is named in its own initializer. */
    boolean hasEarlyUse;

    Scope(Opener opener) {
      this.opener = opener;
    }
  }

  /** A label that may be jumped to from other scopes. */
  static final class Target {
    final Label label = new Label();
    @Nullable Scope scope;
  }

  private record Exit(AstNode statement, Scope from, int depth, Label start, Target target) {}

  private final Assembler out;
  private final List<Exit> exits = new ArrayList<>();
  private Scope current = new Scope(Opener.FULL_EXPRESSION);

  Scopes(Assembler out) {
    this.out = out;
  }

  Scope current() {
    return current;
  }

  void enter(Scope scope) {
    out.then(
        () -> {
          scope.parent = current;
          scope.level = current.level + 1;
          scope.block =
              scope.opener == Opener.BLOCK || scope.opener == Opener.STATEMENT_EXPRESSION
                  ? scope
                  : current.block;
          scope.onBreak = scope.onBreak == null ? current.onBreak : scope.onBreak;
          scope.onContinue = scope.onContinue == null ? current.onContinue : scope.onContinue;
          scope.inSwitch |= current.inSwitch && scope.opener != Opener.STATEMENT_EXPRESSION;
          current = scope;
        });
  }

  void enter(Opener opener) {
    enter(new Scope(opener));
  }

  void leave(AstNode at) {
    out.then(
        () -> {
          release(at, current);
          current = requireNonNull(current.parent);
        });
  }

  /** Returns a new slot for a block that dies with a scope. */
  int own(Scope scope) {
    int slot = out.newSlot();
    scope.blocks.add(slot);
    out.owners.add(slot);
    return slot;
  }

  void bind(Target target) {
    out.then(() -> target.scope = current);
    out.bind(target.label);
  }

  /** Notes that a jump from outside may arrive here. */
  void markLabel() {
    for (Scope scope = current; scope != null && !scope.hasLabel; scope = scope.parent) {
      scope.hasLabel = true;
    }
  }

  void jump(AstNode statement, Target target) {
    Label start = new Label();
    exits.add(new Exit(statement, current, out.depth, start, target));
    out.jump(statement, Opcode.JUMP, start);
  }

  /** Once every scope is known, sends each jump through the code that leaves those in between. */
  void routeJumps() {
    for (Exit exit : exits) {
      AstNode at = exit.statement;
      Scope from = exit.from;
      Scope to = exit.target.scope;
      if (to == null) {
        throw new Failure(Kind.INVALID_PROGRAM, "there is no label '%s'", ((Stmt.Goto) at).label())
            .at(at.position());
      }
      int start = out.code.size();
      while (from != to) {
        if (from.level >= to.level) {
          release(at, from);
          from = requireNonNull(from.parent);
        } else if (to.opener == Opener.STATEMENT_EXPRESSION) {
          throw new Failure(Kind.INVALID_PROGRAM, "a jump into a statement expression")
              .at(at.position());
        } else {
          to = requireNonNull(to.parent);
        }
      }
      out.depth = exit.depth;
      if (exit.depth > exit.target.label.depth) {
        out.append(at.position(), Opcode.DROP, null, exit.depth - exit.target.label.depth, null);
      }
      if (out.code.size() == start) {
        exit.start.pc = exit.target.label.pc;
      } else {
        exit.start.pc = start;
        out.append(at.position(), Opcode.JUMP, null, 0, exit.target.label);
      }
    }
  }

  private void release(AstNode at, Scope scope) {
    for (int i = 0; i < scope.blocks.size(); i++) {
      out.append(at.position(), Opcode.RELEASE, null, scope.blocks.getInt(i), null);
    }
    // A use that comes before or jumps past an initializer must not find the last round's value.
    for (int i = 0; (scope.hasLabel || scope.hasEarlyUse) && i < scope.scalars.size(); i++) {
      out.append(at.position(), Opcode.UNSET, null, scope.scalars.getInt(i), null);
    }
  }
}
