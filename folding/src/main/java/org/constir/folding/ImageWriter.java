package org.constir.folding;

import java.util.Optional;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExpr;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Lays a constant out in a {@link MemoryImage}, visiting only what the window shows. */
final class ImageWriter {
  private final Rules rules;
  private final DataLayout layout;
  private final MemoryImage image;
  private final FoldingPass pass;

  private ImageWriter(Rules rules, long size) {
    this.rules = rules;
    this.layout = rules.layout();
    this.image = new MemoryImage(layout, size);
    this.pass = new FoldingPass(rules, false);
  }

  static @Nullable MemoryImage write(Rules rules, Constant value, long start, long size) {
    ImageWriter writer = new ImageWriter(rules, size);
    return rules.layout().hasFixedSize(value.type()) && writer.put(value, -start)
        ? writer.image
        : null;
  }

  /** Returns false if the value cannot be written. The offset is relative to the window. */
  private boolean put(Constant unfolded, long at) {
    Type type = unfolded.type();
    long size = layout.storeSize(type);
    if (size == 0 || at >= image.size() || at + size <= 0) {
      return true;
    }
    Constant value =
        unfolded instanceof ConstantExpr
            ? BeyondLlvm.finish(rules, pass.apply(unfolded))
            : unfolded;
    if (value.isUndefOrPoison()) {
      return true;
    } else if (type instanceof StructType struct) {
      return putFields(value, struct, at);
    } else if (type instanceof ArrayType array) {
      return putElements(value, layout.allocSize(array.elementType()), array.length(), at);
    } else if (type instanceof VectorType vector && hasWholeByteLanes(layout, vector)) {
      return putElements(value, layout.storeSize(vector.elementType()), vector.length(), at);
    } else if (type instanceof VectorType) {
      value = pass.apply(value);
    }
    if (Literals.isSymbolic(value)) {
      return putAddress(value, at, (int) size);
    }
    return layout.sizeInBits(type) <= ApInt.MAX_WIDTH && putBits(Bits.pack(layout, value), at);
  }

  static boolean hasWholeByteLanes(DataLayout layout, VectorType vector) {
    return layout.sizeInBits(vector.elementType()) % Byte.SIZE == 0;
  }

  private boolean putFields(Constant value, StructType struct, long at) {
    for (int i = Math.max(0, layout.fieldAt(struct, -at)); i < struct.fields().size(); i++) {
      long offset = at + layout.fieldOffset(struct, i);
      if (offset >= image.size()) {
        break;
      } else if (!putElement(value, i, offset)) {
        return false;
      }
    }
    return true;
  }

  private boolean putElements(Constant value, long stride, long length, long at) {
    Type element = value.type().parts().get(0);
    if (value.isZero() && element.parts().isEmpty() && layout.storeSize(element) == stride) {
      markDefined(at, stride * length);
      return true;
    }
    for (long i = Math.max(0, -at / stride); i < length && at + i * stride < image.size(); i++) {
      if (value instanceof ConstantData data) {
        putBits(ApInt.of((int) layout.sizeInBits(element), data.bitsAt((int) i)), at + i * stride);
      } else if (!putElement(value, i, at + i * stride)) {
        return false;
      }
    }
    return true;
  }

  private boolean putElement(Constant aggregate, long index, long at) {
    return aggregate.elementAt(index).filter(element -> put(element, at)).isPresent();
  }

  private boolean putAddress(Constant value, long at, int size) {
    ApInt number =
        value.type() instanceof PointerType ? Address.of(layout, value).number(layout) : null;
    if (number != null) {
      return putBits(number, at);
    }
    SymbolSum sum = SymbolSum.of(layout, value);
    if (sum == null || sum.added == null || layout.sizeInBits(value.type()) % Byte.SIZE != 0) {
      return false;
    }
    Relocation relocation =
        new Relocation(at, size, sum.added, Optional.ofNullable(sum.subtracted), sum.addend);
    image.fields.put(at, new MemoryImage.Field(relocation, value));
    markDefined(at, size);
    return true;
  }

  private boolean putBits(ApInt bits, long at) {
    byte[] bytes = bits.toBytes(layout.byteOrder());
    int from = (int) Math.max(0, -at);
    int to = (int) Math.min(bytes.length, image.size() - at);
    if (from < to) {
      System.arraycopy(bytes, from, image.bytes, (int) at + from, to - from);
      markDefined(at, bytes.length);
    }
    return true;
  }

  private void markDefined(long at, long size) {
    image.defined.set((int) Math.max(0, at), (int) Math.min(image.size(), at + size));
  }
}
