package org.constir.frontend.eval.compile;

import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.constir.frontend.ast.AstNode;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.ast.InitRun.Entry;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.TypeCache;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk.Span;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Compiles zero values, initializer lists and {@code new}. */
record InitializerCompiler(
    Options options, Assembler out, Locals locals, ExprCompiler expressions) {
  private static final long SMALL_OBJECT = 1 << 14;
  private static final long SMALL_ENTRY = 1 << 8;

  /** Compiles a {@link Expr.Zero} or an {@link Expr.InitList}. */
  void list(Expr e) {
    CType type = Types.plain(e.type());
    if (type instanceof CVoid) {
      out.emit(e, Opcode.CONST);
    } else if (!Types.isComposite(type)) {
      expressions.push(e, Scalars.zero(type));
    } else if (options.types.needsHiddenValues(type)) {
      expressions.fail(e, TypeCache.hiddenValues(type));
    } else if (e instanceof Expr.InitList list) {
      boolean tables = usesTables(list);
      long done = !tables && zeroesInOrder(list) ? 0 : zero(list, 0, list.size());
      runs(list, tables, 0, done);
    } else {
      out.emit(e, Opcode.ZERO, null, 0, Span.of(e));
    }
  }

  /**
   * A table saves memory, but instructions are quicker for code that repeats. A table also needs
   * all zeros at once, which an entry in C++ could see too early.
   */
  private boolean usesTables(Expr.InitList list) {
    return locals.isStatic()
        && (options.cxx
            ? list.runs().stream().allMatch(InitRun::isPacked)
            : list.runs().stream().anyMatch(InitRun::isPacked));
  }

  /**
   * An entry may read the object that it is part of, and must not find a zero that is not yet due.
   * But only zeroing it all at once keeps a huge object sparse.
   */
  private static boolean zeroesInOrder(Expr.InitList list) {
    return list.size() <= SMALL_OBJECT + SMALL_ENTRY * list.children().size()
        && !list.children().stream().allMatch(InitializerCompiler::isLiteral);
  }

  private static boolean isLiteral(AstNode node) {
    AstNode leaf = node instanceof Expr.Cast || node instanceof Expr.Unary ? node.operand(0) : node;
    return leaf instanceof Expr.IntegerLiteral || leaf instanceof Expr.FloatLiteral;
  }

  /** Zeroes the bytes in a range, if there are any, and returns where those done then end. */
  private long zero(Expr.InitList list, long done, long end) {
    if (end > done) {
      out.emit(list, Opcode.ZERO, null, 0, new Span(list.type(), done, end));
    }
    return Math.max(done, end);
  }

  /**
   * Queues one run at a time, and one entry, so that a vast list's tasks are never all alive.
   *
   * @param done where the bytes end that are already zeroed or written
   */
  private void runs(Expr.InitList list, boolean tables, int index, long done) {
    if (index == list.runs().size()) {
      zero(list, done, list.size());
      return;
    }
    InitRun run = list.runs().get(index);
    LongConsumer rest = end -> out.then(() -> runs(list, tables, index + 1, end));
    if (tables && run.isPacked()) {
      out.emit(list, Opcode.TABLE, null, 0, run);
      rest.accept(done);
    } else {
      entries(list, run.entries().iterator(), done, rest);
    }
  }

  private void entries(Expr.InitList list, Iterator<Entry> entries, long done, LongConsumer rest) {
    if (!entries.hasNext()) {
      rest.accept(done);
      return;
    }
    Entry entry = entries.next();
    Expr value = entry.value();
    List<Step> path = entry.path();
    long offset = path.stream().mapToLong(Step::offset).sum();
    long end = Math.min(list.size(), extent(path, value));
    boolean plain = isPlain(list.type(), path);
    zero(list, done, plain ? offset : end);
    if (!plain) {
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
    out.then(() -> entries(list, entries, Math.max(done, end), rest));
  }

  /** Returns where the bytes end that an entry may write, with all of any union that it is in. */
  private static long extent(List<Step> path, Expr value) {
    long offset = 0;
    long end = 0;
    for (Step step : path) {
      CField field = step.field().orElse(null);
      if (field != null && field.owner().isUnion()) {
        end = Math.max(end, offset + field.owner().size());
      }
      offset += step.offset() + (step.count() == 1 ? 0 : (step.count() - 1) * step.type().size());
      if (field != null && field.isBitField()) {
        return Math.max(end, offset + field.size());
      }
    }
    return Math.max(end, offset + Types.sizeOf(value));
  }

  /** Returns whether a path leads to one object that shares its bytes with no other. */
  private static boolean isPlain(CType whole, List<Step> path) {
    CType outer = whole;
    for (Step step : path) {
      boolean shares =
          step.field()
              .map(field -> field.isBitField() || field.owner().isUnion())
              .orElse(outer instanceof CRecord);
      if (shares || step.count() != 1) {
        return false;
      }
      outer = step.type();
    }
    return true;
  }

  void allocation(Expr.New e) {
    if (e.isArray()) {
      expressions.value(e.operand(0));
    }
    out.emit(e, Opcode.NEW, e.isArray() ? 1 : 0);
    e.initializer().ifPresent(expressions::initialize);
  }
}
