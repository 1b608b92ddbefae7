package org.constir.folding;

import java.util.ArrayList;
import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Converts between a scalar or a fixed vector and the integer that has the same bytes in memory. On
 * a big-endian target, lane 0 is in that integer's high bits.
 */
final class Bits {
  private Bits() {}

  /** The value is not symbolic. Null, undef and poison give zeros. */
  static ApInt pack(DataLayout layout, Constant value) {
    if (value instanceof ConstantInt n) {
      return n.value();
    } else if (value instanceof ConstantFP x) {
      return inMemoryOrder(layout, x.type(), x.value().toBits());
    } else if (value.type() instanceof VectorType vector) {
      return packLanes(layout, value, 0, vector.length());
    }
    return ApInt.zero((int) layout.sizeInBits(value.type()));
  }

  // Halving keeps a long vector from taking quadratic time.
  private static ApInt packLanes(DataLayout layout, Constant vector, int first, int count) {
    if (count == 1) {
      return pack(layout, vector.elementAt(first).orElseThrow());
    }
    ApInt earlier = packLanes(layout, vector, first, count / 2);
    ApInt later = packLanes(layout, vector, first + count / 2, count - count / 2);
    return layout.isBigEndian() ? earlier.concat(later) : later.concat(earlier);
  }

  static Constant unpack(Context context, DataLayout layout, ApInt bits, Type type) {
    if (type instanceof FloatType real) {
      return context.floating(ApFloat.fromBits(real.format(), inMemoryOrder(layout, real, bits)));
    } else if (type instanceof PointerType) {
      return bits.isZero() ? context.zero(type) : context.intToPtr(context.integer(bits), type);
    } else if (type instanceof VectorType vector) {
      List<ApInt> lanes = new ArrayList<>(vector.length());
      splitLanes(layout, bits, vector.length(), lanes);
      return context.aggregate(
          type,
          lanes.stream().map(lane -> unpack(context, layout, lane, vector.elementType())).toList());
    }
    return context.integer(bits);
  }

  private static void splitLanes(DataLayout layout, ApInt bits, int count, List<ApInt> lanes) {
    if (count == 1) {
      lanes.add(bits);
      return;
    }
    int earlier = bits.width() / count * (count / 2);
    int later = bits.width() - earlier;
    boolean big = layout.isBigEndian();
    splitLanes(layout, bits.extractBits(big ? later : 0, earlier), count / 2, lanes);
    splitLanes(layout, bits.extractBits(big ? 0 : earlier, later), count - count / 2, lanes);
  }

  /** The larger double of a ppc_fp128 is at the lower address in both byte orders. */
  private static ApInt inMemoryOrder(DataLayout layout, FloatType type, ApInt bits) {
    return type == FloatType.PPC_FP128 && layout.isBigEndian() ? bits.rotateLeft(Long.SIZE) : bits;
  }
}
