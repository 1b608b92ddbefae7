package org.constir.frontend.eval;

import java.util.List;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CType;
import org.constir.number.ApInt;

/** The instructions that store the entries of an initializer list along their paths. */
final class EntryInstructions {
  /** A table runs once, so its work is bounded by its text, and it is not charged in full. */
  private static final int TABLE_STEP = 1;

  private final Machine m;
  private final Arithmetic arithmetic;
  private final Casts casts;

  EntryInstructions(Machine m, Arithmetic arithmetic, Casts casts) {
    this.m = m;
    this.arithmetic = arithmetic;
    this.casts = casts;
  }

  void scatter(List<?> path, CType type) {
    Object value = Types.isComposite(type) ? m.popPointer() : m.pop(type);
    Pointer place = m.pointerAt(m.sp - 1);
    scatter(Memory.forInitializing(place), place.offset(), path, type, value, Meter.GENERAL);
  }

  void table(InitRun run) {
    Pointer place = m.pointerAt(m.sp - 1);
    store(Memory.forInitializing(place), place.offset(), run, TABLE_STEP);
    m.literal = null;
  }

  private void store(Contents contents, long offset, InitRun run, int cost) {
    for (InitRun.Entry entry : run.entries()) {
      Expr e = entry.value();
      m.literal = e;
      Object value = Types.isComposite(e.type()) ? e : scalar(e);
      scatter(contents, offset, entry.path(), e.type(), value, cost);
    }
  }

  private Object scalar(Expr e) {
    if (e instanceof Expr.IntegerLiteral literal) {
      return literal.value();
    } else if (e instanceof Expr.FloatLiteral literal) {
      return literal.value();
    } else if (e instanceof Expr.Zero) {
      return Scalars.zero(e.type());
    }
    Object operand = scalar(e.operand(0));
    m.literal = e;
    if (e instanceof Expr.Unary unary) {
      return arithmetic.unary(unary.operator(), e.type(), operand);
    }
    Expr.Cast cast = (Expr.Cast) e;
    if (cast.kind() == CastKind.NULL_TO_POINTER) {
      return Scalars.zero(e.type());
    }
    return cast.kind() == CastKind.NO_OP ? operand : casts.convert(cast, operand);
  }

  /**
   * Stores a value in each part that a path leads to.
   *
   * @param value a boxed scalar; for a composite, its address or its node in a table
   * @param cost the steps for each step of the path
   */
  private void scatter(
      Contents contents, long offset, List<?> path, CType type, Object value, int cost) {
    m.meter.work(cost);
    if (path.isEmpty()) {
      write(contents, offset, type, value, cost);
      return;
    }
    Step step = (Step) path.get(0);
    CField field = step.field().orElse(null);
    if (field != null && field.owner().isUnion() && !contents.isActive(offset, field)) {
      contents.reset(offset, field.owner().size(), field.owner(), true);
      contents.activate(offset, field);
    }
    if (field != null && field.isBitField()) {
      Scalars.writeBits(contents, offset, field, Scalars.number(value));
    } else if (step.count() > 1
        && path.size() == 1
        && value instanceof ApInt number
        && number.isZero()) {
      contents.fill(
          offset + step.offset(),
          offset + step.offset() + step.count() * type.size(),
          (byte) 0,
          true);
    } else {
      for (long i = 0; i < step.count(); i++) {
        scatter(
            contents,
            offset + step.offset() + (i == 0 ? 0 : i * step.type().size()),
            path.subList(1, path.size()),
            type,
            value,
            step.count() == 1 ? cost : Meter.GENERAL);
      }
    }
  }

  private void write(Contents contents, long offset, CType type, Object value, int cost) {
    if (value instanceof Expr composite) {
      contents.reset(offset, Types.dataSize(type), type, true);
      if (composite instanceof Expr.InitList list) {
        list.runs().forEach(run -> store(contents, offset, run, cost));
      }
    } else if (Types.isComposite(type) && value instanceof Pointer source) {
      contents.copy(
          offset, Memory.forInitializing(source), source.offset(), Types.dataSize(type), type);
    } else {
      Scalars.write(contents, offset, type, value);
    }
  }
}
