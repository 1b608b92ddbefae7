package org.constir.frontend.eval;

import java.util.List;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Compiles zero values, initializer lists and {@code new}. */
final class InitializerCompiler {
  private final Program program;
  private final Assembler out;
  private final ExprCompiler expressions;

  InitializerCompiler(Program program, Assembler out, ExprCompiler expressions) {
    this.program = program;
    this.out = out;
    this.expressions = expressions;
  }

  /** Compiles a {@link Expr.Zero} or an {@link Expr.InitList}. */
  void list(Expr e) {
    CType type = Types.plain(e.type());
    if (type instanceof CVoid) {
      out.emit(e, Opcode.CONST);
    } else if (!Types.isComposite(type)) {
      expressions.push(e, Scalars.zero(type));
    } else if (program.needsHiddenValues(type)) {
      expressions.fail(
          e,
          new Failure(
              Kind.UNSUPPORTED,
              "'%s' holds a virtual table pointer, a handle or a null that is not zero",
              type));
    } else {
      if (!(e instanceof Expr.InitList list && program.isCxx() && leavesNoGap(list))) {
        out.emit(e, Opcode.ZERO, e.type(), 0, e);
      }
      if (e instanceof Expr.InitList list) {
        entries(list, 0);
      }
    }
  }

  /** C++ may read an object that is being initialized, and must not find a zero that isn't due. */
  private static boolean leavesNoGap(Expr.InitList list) {
    long end = 0;
    for (int i = 0; i < list.children().size(); i++) {
      List<Step> path = list.path(i);
      if (!path.stream().allMatch(InitializerCompiler::isPlain) || offset(path) != end) {
        return false;
      }
      end += list.operand(i).type().size();
    }
    return end == list.size();
  }

  /** Queues one entry at a time, so that a vast table's tasks are never all alive. */
  private void entries(Expr.InitList list, int index) {
    if (index == list.children().size()) {
      return;
    }
    Expr value = list.operand(index);
    List<Step> path = list.path(index);
    long offset = offset(path);
    if (!path.stream().allMatch(InitializerCompiler::isPlain)) {
      expressions.value(value);
      out.emit(value, Opcode.SCATTER, value.type(), 0, path);
    } else if (!Types.isComposite(value.type()) && offset == (int) offset) {
      expressions.value(value);
      out.emit(value, Opcode.INIT, value.type(), (int) offset, null);
    } else {
      out.emit(value, Opcode.DUP);
      out.emit(value, Opcode.PART, null, 0, offset);
      expressions.initialize(value);
      out.emit(value, Opcode.POP);
    }
    out.then(() -> entries(list, index + 1));
  }

  private static long offset(List<Step> path) {
    return path.stream().mapToLong(Step::offset).sum();
  }

  private static boolean isPlain(Step step) {
    return step.count() == 1
        && step.field().filter(field -> field.isBitField() || field.owner().isUnion()).isEmpty();
  }

  void allocation(Expr.New e) {
    if (e.isArray()) {
      expressions.value(e.operand(0));
    }
    out.emit(e, Opcode.NEW, e.isArray() ? 1 : 0);
    e.initializer().ifPresent(expressions::initialize);
  }
}
