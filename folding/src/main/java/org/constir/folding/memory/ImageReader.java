package org.constir.folding.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.constir.folding.engine.Rules;
import org.constir.folding.rules.BitcastRules;
import org.constir.folding.value.Bits;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads constants back from an {@link Image}. */
public final class ImageReader {
  private final Rules rules;
  private final Context context;
  private final DataLayout layout;
  private final Image image;

  public ImageReader(Rules rules, Image image) {
    this.rules = rules;
    this.context = rules.context();
    this.layout = image.layout;
    this.image = image;
  }

  /** The value lies within the image. */
  @DontInline
  public @Nullable Constant read(Type type, int at) {
    int size = (int) layout.storeSize(type);
    if (size == 0) {
      return context.zero(type);
    } else if (!image.isAnyDefined(at, size)) {
      return context.undef(type);
    } else if (type instanceof StructType struct) {
      return members(type, struct.fields().size(), i -> at + layout.fieldOffset(struct, i));
    } else if (type instanceof ArrayType array) {
      return elements(type, (int) array.length(), layout.allocSize(array.elementType()), at);
    } else if (type instanceof VectorType vector && ImageWriter.hasWholeByteLanes(layout, vector)) {
      return elements(type, vector.length(), layout.storeSize(vector.elementType()), at);
    }
    Image.Field field = image.fieldWithin(at, size);
    if (field != null) {
      return field.relocation().offset() == at
          ? BitcastRules.reinterpret(rules, context.copy(field.value()), type)
          : null;
    }
    long width = layout.sizeInBits(type);
    return width > ApInt.MAX_WIDTH ? null : number(type, image.bits(at, (int) width));
  }

  private @Nullable Constant number(Type type, ApInt bits) {
    if (type instanceof TargetExtensionType) {
      return bits.isZero() ? context.zero(type) : null;
    }
    return type.scalarType() instanceof PointerType pointer
            && layout.isNonIntegral(pointer)
            && !bits.isZero()
        ? null
        : Bits.unpack(context, layout, bits, type);
  }

  private @Nullable Constant elements(Type type, int length, long stride, int at) {
    Type element = Members.elementType(type);
    int size = (int) layout.storeSize(type);
    if (!ConstantData.canHold(element)
        || !image.isAllDefined(at, size)
        || image.fieldWithin(at, size) != null) {
      return members(type, length, i -> at + i * stride);
    }
    int each = Literals.width(element) / Byte.SIZE;
    long[] packed = new long[length];
    for (int i = 0; i < length; i++) {
      packed[i] = image.word((int) (at + i * stride), each);
    }
    return context.data(type, packed);
  }

  private @Nullable Constant members(Type type, int count, IntToLongFunction offsets) {
    List<Constant> members = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Type memberType = type.parts().get(type instanceof StructType ? i : 0);
      Constant member = read(memberType, (int) offsets.applyAsLong(i));
      if (member == null) {
        return null;
      }
      members.add(member);
    }
    return context.aggregate(type, members);
  }
}
