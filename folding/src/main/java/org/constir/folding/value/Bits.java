package org.constir.folding.value;

import static org.constir.ir.Nodes.typeOf;

import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Converts between a scalar or a fixed vector and the integer that has the same bytes in memory. On
 * a big-endian target, lane 0 is in that integer's high bits.
 */
public final class Bits {
  private Bits() {}

  /** The value is not symbolic. Null, undef and poison give zeros. */
  public static ApInt pack(DataLayout layout, Constant value) {
    if (value instanceof ConstantInt n) {
      return n.value();
    } else if (value instanceof ConstantFP x) {
      return inMemoryOrder(layout, x.type(), x.value().toBits());
    } else if (typeOf(value) instanceof VectorType vector) {
      return packLanes(layout, value, vector);
    }
    return ApInt.zero((int) layout.sizeInBits(typeOf(value)));
  }

  @DontInline
  private static ApInt packLanes(DataLayout layout, Constant vector, VectorType type) {
    int width = (int) layout.sizeInBits(type.elementType());
    long[] words = new long[width * type.length() / Long.SIZE + 2];
    for (int lane = 0; lane < type.length(); lane++) {
      ApInt bits = Members.bitsAt(vector, lane);
      if (bits == null) {
        continue;
      }
      ApInt ordered = inMemoryOrder(layout, type.elementType(), bits);
      int position = positionOf(layout, type, lane) * width;
      for (int i = 0; i * Long.SIZE < width; i++) {
        words[position / Long.SIZE + i] |= ordered.word(i) << position;
        words[position / Long.SIZE + i + 1] |= ordered.word(i) >>> 1 >>> ~position;
      }
    }
    return ApInt.ofWords(width * type.length(), words);
  }

  @DontInline
  public static Constant unpack(Context context, DataLayout layout, ApInt bits, Type type) {
    if (type instanceof PointerType) {
      return bits.isZero() ? context.zero(type) : context.intToPtr(context.integer(bits), type);
    } else if (!(type instanceof VectorType)) {
      return Literals.number(context, type, inMemoryOrder(layout, type, bits));
    }
    VectorType vector = (VectorType) type;
    Type laneType = vector.elementType();
    int width = bits.width() / vector.length();
    ElementList lanes = new ElementList(context, type);
    for (int lane = 0; lane < vector.length(); lane++) {
      ApInt part = bits.extractBits(positionOf(layout, vector, lane) * width, width);
      if (ConstantData.canHold(laneType)) {
        lanes.add(part.word(0));
      } else {
        lanes.add(unpack(context, layout, part, laneType));
      }
    }
    return lanes.finish();
  }

  private static int positionOf(DataLayout layout, VectorType type, int lane) {
    return layout.isBigEndian() ? type.length() - 1 - lane : lane;
  }

  /** The larger double of a ppc_fp128 is at the lower address in both byte orders. */
  private static ApInt inMemoryOrder(DataLayout layout, Type type, ApInt bits) {
    return type == FloatType.PPC_FP128 && layout.isBigEndian() ? bits.rotateLeft(Long.SIZE) : bits;
  }
}
