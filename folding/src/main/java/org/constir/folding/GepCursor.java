package org.constir.folding;

import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.layout.DataLayout;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Steps through the indices of a GEP. Each picks a field, or counts elements of some stride. */
final class GepCursor {
  private final ConstantExprKeyType gep;
  private int position;
  private Type container;
  private Type element;

  GepCursor(ConstantExprKeyType gep) {
    this.gep = gep;
    this.container = gep.type();
    this.element = gep.sourceElementType();
  }

  /** Moves to the next index, if there is one. */
  boolean next() {
    if (++position == gep.operandCount()) {
      return false;
    } else if (position > 1) {
      container = element;
      element = container.parts().get(isField() ? (int) field().lowBits() : 0);
    }
    return true;
  }

  /** Returns the index's position among the operands. */
  int position() {
    return position;
  }

  Constant index() {
    return gep.operand(position);
  }

  boolean isField() {
    return container instanceof StructType;
  }

  /** Returns the index of a field as a scalar. */
  ConstantInt field() {
    return index() instanceof ConstantInt n ? n : (ConstantInt) index().splatValue().orElseThrow();
  }

  long fieldOffset(DataLayout layout) {
    return layout.fieldOffset((StructType) container, (int) field().lowBits());
  }

  long stride(DataLayout layout) {
    boolean lanes = position > 1 && container instanceof VectorType;
    return lanes ? layout.storeSize(element) : layout.allocSize(element);
  }
}
