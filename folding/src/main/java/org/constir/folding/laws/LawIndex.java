package org.constir.folding.laws;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** Some laws, by the operations that they may apply to and otherwise in their order. */
final class LawIndex {
  private final IdentityHashMap<Opcode, Table> byOpcode = new IdentityHashMap<>();

  LawIndex(List<Law> laws) {
    for (Law law : laws) {
      for (Opcode opcode : law.opcodes()) {
        Table table = byOpcode.computeIfAbsent(opcode, any -> new Table());
        law.outlines().forEach(outline -> table.add(law, outline));
      }
    }
  }

  /** Returns what the first law that applies gives, and names that law to the scope. */
  @DontInline
  @Nullable Constant apply(Scope scope, ConstantExprKeyType operation) {
    Table table = byOpcode.get(operation.opcode());
    Law tried = null;
    for (long rows = table == null ? 0 : table.rowsFor(operation); rows != 0; rows &= rows - 1) {
      Law law = requireNonNull(table).laws[Long.numberOfTrailingZeros(rows)];
      Constant result = law == tried ? null : law.body().apply(scope, operation);
      if (result != null) {
        scope.cite(law);
        return result;
      }
      tried = law;
    }
    return null;
  }

  /** One row for each outline of each law of an opcode. A set of rows is a mask. */
  private static final class Table {
    private Law[] laws = {};
    private final long[] byShape = new long[Outline.OPERANDS * Outline.SHAPES];
    private final long[] byTraits = new long[Outline.Trait.SETS];

    /** The rows that ask something of the operand at each index. */
    private final long[] needingOperand = new long[Outline.OPERANDS];

    void add(Law law, Outline outline) {
      checkState(laws.length < Long.SIZE, "a mask has no bit left for %s", law.statement());
      long row = 1L << laws.length;
      laws = ObjectArrays.concat(laws, law);
      for (int traits = 0; traits < byTraits.length; traits++) {
        byTraits[traits] |= outline.allowsTraits(traits) ? row : 0;
      }
      for (int i = 0; i < Outline.OPERANDS; i++) {
        long shapes = outline.shapesAt(i);
        needingOperand[i] |= shapes == Outline.ANYTHING ? 0 : row;
        for (int shape = 0; shape < Outline.SHAPES; shape++) {
          byShape[i * Outline.SHAPES + shape] |= (shapes >> shape & 1) * row;
        }
      }
    }

    long rowsFor(ConstantExprKeyType operation) {
      return rowsFor(operation, 0)
          & rowsFor(operation, 1)
          & rowsFor(operation, 2)
          & byTraits[Outline.Trait.allOf(operation)];
    }

    private long rowsFor(ConstantExprKeyType operation, int index) {
      return index < operation.operandCount()
          ? byShape[index * Outline.SHAPES + Outline.shapeOf(operation.operand(index))]
          : (-1L >>> -laws.length) & ~needingOperand[index];
    }
  }
}
