package org.constir.frontend.eval.compile;

import static org.constir.frontend.eval.compile.ExprCompiler.buildsInPlace;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.Assignment.Result;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CReference;

/** Compiles assignments, and the values that they and other expressions save in slots. */
final class AssignmentCompiler {
  private final Assembler out;
  private final Locals locals;
  private final ExprCompiler expressions;
  private final Map<Expr, Integer> savedSlots = new HashMap<>();

  /** The union members on the way to the target of the assignment being compiled. */
  private final Set<Expr> activating = new HashSet<>();

  AssignmentCompiler(Assembler out, Locals locals, ExprCompiler expressions) {
    this.out = out;
    this.locals = locals;
    this.expressions = expressions;
  }

  void save(Expr let) {
    expressions.value(let.operand(1));
    int slot = out.newSlot();
    out.emit(let, Opcode.SET, let.operand(1).type(), slot, null);
    out.then(() -> savedSlots.put(let.operand(0), slot));
  }

  void recall(Expr e) {
    Integer slot = savedSlots.get(e);
    if (slot == null) {
      throw new Failure(Kind.INVALID_PROGRAM, "a saved value is used outside its expression")
          .at(e.position());
    }
    out.emit(e, Opcode.GET, e.type(), slot, e);
    if (buildsInPlace(e)) {
      out.emit(e, Opcode.COPY, null, 0, e.type());
    }
  }

  void assignSlot(Expr.Assignment e, boolean keep) {
    Expr.Name target = (Expr.Name) e.operand(0);
    int slot = locals.valueSlot(target);
    if (e.children().size() > 2) {
      savedSlots.put(e.operand(2), slot);
    }
    if (keep && e.result() == Result.OLD_VALUE) {
      expressions.read(e, target);
    }
    expressions.value(e.operand(1));
    if (keep && e.result() == Result.NEW_VALUE) {
      out.emit(e, Opcode.DUP);
    }
    out.emit(e, Opcode.SET, target.type(), slot, target.declaration());
  }

  void assign(Expr.Assignment e) {
    Expr target = e.operand(0);
    if (locals.valueSlot(target) >= 0) {
      assignSlot(e, true);
      return;
    }
    int address = out.newSlot();
    int old = e.children().size() > 2 ? out.newSlot() : -1;
    if (old >= 0) {
      update(e, address, old);
    } else {
      expressions.value(e.operand(1));
      out.then(() -> findUnionMembers(target));
      expressions.compile(target);
      expressions.checkVolatile(e, target);
      if (e.isObject()) {
        out.emit(e, Opcode.DUP);
        out.emit(e, Opcode.SET, address);
      }
    }
    CField bits = target.bitField().orElse(null);
    out.emit(e, bits == null ? Opcode.STORE : Opcode.STORE_BITS, target.type(), 0, bits);
    if (e.result() != Result.NEW_VALUE) {
      out.emit(e, Opcode.POP);
      out.emit(e, Opcode.GET, e.isObject() ? address : old);
    }
    if (buildsInPlace(e)) {
      out.emit(e, Opcode.COPY, null, 0, e.type());
    }
  }

  /** Pushes the new value of a compound assignment's target, and then its address. */
  private void update(Expr.Assignment e, int address, int old) {
    Expr target = e.operand(0);
    Expr saved = e.operand(2);
    if (buildsInPlace(saved)) {
      locals.allocate(saved);
    }
    expressions.compile(target);
    out.emit(e, Opcode.DUP);
    out.emit(e, Opcode.SET, address);
    if (buildsInPlace(saved)) {
      expressions.checkVolatile(e, target);
      out.emit(e, Opcode.COPY, null, 0, saved.type());
    } else {
      expressions.load(e, target, saved.type());
    }
    out.emit(e, Opcode.SET, saved.type(), old, null);
    out.then(() -> savedSlots.put(saved, old));
    expressions.value(e.operand(1));
    out.emit(e, Opcode.GET, address);
  }

  /** An assignment makes active the union members that its target names by {@code .} and []. */
  private void findUnionMembers(Expr target) {
    Expr e = target;
    while (true) {
      if (e instanceof Expr.Member member && !(member.field().type() instanceof CReference)) {
        if (member.field().owner().isUnion()) {
          activating.add(e);
        }
      } else if (e instanceof Expr.Unary
          && e.operand(0) instanceof Expr.Binary sum
          && sum.operand(0) instanceof Expr.Cast decay
          && decay.kind() == CastKind.ARRAY_TO_POINTER_DECAY) {
        e = decay;
      } else if (!(e instanceof Expr.Lane || e instanceof Expr.Cast)) {
        return;
      }
      e = e.operand(0);
    }
  }

  /** Returns whether a member about to be compiled is one that its assignment makes active. */
  boolean activates(Expr.Member member) {
    return activating.remove(member);
  }
}
