package org.constir.folding.memory;

import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.Relocation;
import org.constir.folding.address.Address;
import org.constir.folding.address.SymbolSum;
import org.constir.folding.engine.Rules;
import org.constir.folding.pass.ExtraFolds;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.value.Bits;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantInt;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Lays a constant out in an {@link Image}, visiting only what the window shows. */
public final class ImageWriter {
  private final Rules rules;
  private final DataLayout layout;
  private final Image image;
  private @Nullable FoldingPass pass;

  private ImageWriter(Rules rules, Image image) {
    this.rules = rules;
    this.layout = rules.layout();
    this.image = image;
  }

  /** Fills a new image with a window on a value, and returns false if that cannot be written. */
  public static boolean write(Rules rules, Constant value, long start, Image image) {
    return rules.layout().hasFixedSize(typeOf(value))
        && new ImageWriter(rules, image).put(value, -start);
  }

  /** Returns false if the value cannot be written. The offset is relative to the window. */
  @DontInline
  private boolean put(Constant unfolded, long at) {
    Type type = typeOf(unfolded);
    long size = layout.storeSize(type);
    if (size == 0 || at >= image.size() || at + size <= 0) {
      return true;
    }
    if (unfolded instanceof ConstantInt n && n.type().width() <= Long.SIZE) {
      image.putWord(at, (int) size, n.lowBits());
      return true;
    }
    Constant value =
        Literals.isExpression(kindOf(unfolded))
            ? ExtraFolds.finish(rules, folded(unfolded))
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
      value = folded(value);
    }
    if (Literals.isSymbolic(value)) {
      return putAddress(value, at, (int) size);
    }
    return layout.sizeInBits(type) <= ApInt.MAX_WIDTH && putBits(Bits.pack(layout, value), at);
  }

  /** One pass serves all the members, which may share nodes. Plain data needs none. */
  private Constant folded(Constant value) {
    if (pass == null) {
      pass = new FoldingPass(rules, false);
    }
    return pass.apply(value);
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
    Type element = Members.elementType(typeOf(value));
    if (Literals.isZero(value)
        && element.parts().isEmpty()
        && layout.storeSize(element) == stride) {
      image.markDefined(at, stride * length);
      return true;
    }
    for (long i = Math.max(0, -at / stride); i < length && at + i * stride < image.size(); i++) {
      if (value instanceof ConstantData data) {
        image.putWord(at + i * stride, Literals.width(element) / Byte.SIZE, data.bitsAt((int) i));
      } else if (!putElement(value, i, at + i * stride)) {
        return false;
      }
    }
    return true;
  }

  private boolean putElement(Constant aggregate, long index, long at) {
    Constant element = Members.at(aggregate, index);
    return element != null && put(element, at);
  }

  @DontInline
  private boolean putAddress(Constant value, long at, int size) {
    ApInt number =
        typeOf(value) instanceof PointerType ? Address.of(layout, value).number(layout) : null;
    if (number != null) {
      return putBits(number, at);
    }
    Relocation relocation = SymbolSum.relocation(layout, value, at);
    if (relocation == null) {
      return false;
    }
    image.add(new Image.Field(relocation, value));
    image.markDefined(at, size);
    return true;
  }

  private boolean putBits(ApInt bits, long at) {
    int size = (bits.width() + 7) / Byte.SIZE;
    for (int low = 0; low < size; low += Long.BYTES) {
      int count = Math.min(Long.BYTES, size - low);
      image.putWord(
          at + (layout.isBigEndian() ? size - low - count : low),
          count,
          bits.word(low / Long.BYTES));
    }
    return true;
  }
}
