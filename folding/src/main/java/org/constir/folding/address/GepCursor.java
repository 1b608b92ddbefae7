package org.constir.folding.address;

import org.constir.folding.arithmetic.WordArithmetic;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Steps through the indices of a GEP. Each picks a field, or counts elements of some stride. */
public final class GepCursor {
  private final ConstantExprKeyType gep;
  private int position;
  private Type container;
  private Type element;

  public GepCursor(ConstantExprKeyType gep) {
    this.gep = gep;
    this.container = gep.type();
    this.element = gep.sourceElementType();
  }

  /** Moves to the next index, if there is one. */
  public boolean next() {
    if (++position == gep.operandCount()) {
      return false;
    } else if (position > 1) {
      container = element;
      element =
          container instanceof StructType struct
              ? struct.fields().get((int) field().lowBits())
              : Members.elementType(container);
    }
    return true;
  }

  /** Returns the bytes that a GEP adds, if each index is a number. */
  @DontInline
  public static @Nullable ApInt knownOffset(DataLayout layout, ConstantExprKeyType gep, int width) {
    if (gep.operandCount() > 1 && !layout.hasFixedSize(gep.sourceElementType())) {
      return null;
    }
    // The bytes are summed in a word, which wraps as they do, unless the index type is wider.
    long low = 0;
    ApInt wide = width > Long.SIZE ? ApInt.zero(width) : null;
    for (GepCursor step = new GepCursor(gep); step.next(); ) {
      if (!(step.index() instanceof ConstantInt index)) {
        return null;
      }
      long unit =
          step.isField() ? step.fieldOffset(layout) : index.isZero() ? 0 : step.stride(layout);
      if (wide != null) {
        ApInt count = step.isField() ? ApInt.one(width) : index.value().signExtendOrTruncate(width);
        wide = wide.add(count.multiply(ApInt.of(width, unit)));
      } else {
        int from = Math.min(Long.SIZE, index.type().width());
        low +=
            step.isField()
                ? unit
                : unit * WordArithmetic.resize(CastOpcode.SEXT, from, index.lowBits());
      }
    }
    return wide != null ? wide : ApInt.ofUnsigned(width, low);
  }

  /** Returns the index's position among the operands. */
  public int position() {
    return position;
  }

  public Constant index() {
    return gep.operand(position);
  }

  public boolean isField() {
    return container instanceof StructType;
  }

  /** Returns the index of a field as a scalar. */
  public ConstantInt field() {
    return index() instanceof ConstantInt n ? n : (ConstantInt) index().splatValue().orElseThrow();
  }

  public long fieldOffset(DataLayout layout) {
    return layout.fieldOffset((StructType) container, (int) field().lowBits());
  }

  public long stride(DataLayout layout) {
    boolean lanes = position > 1 && container instanceof VectorType;
    return lanes ? layout.storeSize(element) : layout.allocSize(element);
  }
}
