package org.constir.frontend.eval.run;

import java.util.List;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.ops.Arithmetic;
import org.constir.frontend.eval.ops.Casts;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CType;

/** The instructions that store the entries of an initializer list along their paths. */
record EntryInstructions(Machine m, Arithmetic arithmetic, Casts casts) {

  /** What an entry stores. */
  private sealed interface Source {}

  /** A scalar, or the address of a composite. */
  private record Computed(Value value) implements Source {}

  /** A composite within a table, which is written from its node. */
  private record Nested(Expr node) implements Source {}

  void scatter(List<?> path, CType type) {
    Source source = new Computed(Types.isComposite(type) ? m.popPointer() : m.pop(type));
    Pointer place = m.pointerAt(m.sp - 1);
    scatter(Memory.forInitializing(place), place.offset(), path, type, source, Cost.SUBOBJECT);
  }

  void table(InitRun run) {
    Pointer place = m.pointerAt(m.sp - 1);
    store(Memory.forInitializing(place), place.offset(), run, Cost.TABLE_SUBOBJECT);
    m.literal = null;
  }

  private void store(Contents contents, long offset, InitRun run, int cost) {
    for (InitRun.Entry entry : run.entries()) {
      Expr e = entry.value();
      m.literal = e;
      Source source = Types.isComposite(e.type()) ? new Nested(e) : new Computed(scalar(e));
      scatter(contents, offset, entry.path(), e.type(), source, cost);
    }
  }

  private Value scalar(Expr e) {
    if (e instanceof Expr.IntegerLiteral literal) {
      return Value.of(literal.value());
    } else if (e instanceof Expr.FloatLiteral literal) {
      return Value.of(literal.value());
    } else if (e instanceof Expr.Zero) {
      return Scalars.zero(e.type());
    }
    Value operand = scalar(e.operand(0));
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
   * @param cost the steps for each step of the path
   */
  private void scatter(
      Contents contents, long offset, List<?> path, CType type, Source source, int cost) {
    m.meter.work(cost);
    if (path.isEmpty()) {
      write(contents, offset, type, source, cost);
      return;
    }
    Step step = (Step) path.get(0);
    CField field = step.field().orElse(null);
    if (field != null && field.owner().isUnion() && !contents.isActive(offset, field)) {
      contents.reset(offset, field.owner().size(), field.owner(), true);
      contents.activate(offset, field);
    }
    if (field != null && field.isBitField()) {
      Scalars.writeBits(contents, offset, field, ((Computed) source).value.bits());
    } else if (step.count() > 1
        && path.size() == 1
        && source instanceof Computed computed
        && computed.value instanceof Value.Int
        && computed.value.bits().isZero()) {
      long start = offset + step.offset();
      contents.fill(start, start + step.count() * type.size(), (byte) 0, true);
    } else {
      for (long i = 0; i < step.count(); i++) {
        scatter(
            contents,
            offset + step.offset() + (i == 0 ? 0 : i * step.type().size()),
            path.subList(1, path.size()),
            type,
            source,
            step.count() == 1 ? cost : Cost.SUBOBJECT);
      }
    }
  }

  private void write(Contents contents, long offset, CType type, Source source, int cost) {
    if (source instanceof Nested nested) {
      contents.reset(offset, Types.dataSize(type), type, true);
      if (nested.node instanceof Expr.InitList list) {
        list.runs().forEach(run -> store(contents, offset, run, cost));
      }
    } else if (Types.isComposite(type) && ((Computed) source).value instanceof Pointer from) {
      contents.copy(
          offset, Memory.forInitializing(from), from.offset(), Types.dataSize(type), type);
    } else {
      Scalars.write(contents, offset, type, ((Computed) source).value);
    }
  }
}
