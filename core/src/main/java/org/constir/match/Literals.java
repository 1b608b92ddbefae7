package org.constir.match;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantSplat;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads literals for the patterns, whichever way they are stored. */
final class Literals {
  private Literals() {}

  /** Returns a scalar itself, or what every lane of a vector holds, or null if lanes may differ. */
  static @Nullable Constant scalar(Constant node) {
    return node.type() instanceof VectorType ? splatElement(node) : node;
  }

  static @Nullable Constant splatElement(Constant node) {
    return node instanceof ConstantSplat splat ? splat.element() : node.splatValue().orElse(null);
  }

  /** Returns whether the integer, read as signed or as unsigned, has the value. */
  static boolean hasValue(ConstantInt integer, long value) {
    int spare = Long.SIZE - integer.type().width();
    long bits = integer.lowBits();
    if (spare >= 0) {
      return bits == value || bits << spare >> spare == value;
    }
    return bits == value && integer.value().fitsSigned(Long.SIZE);
  }

  /** Returns a test of whether a float of any format has exactly the value. */
  static Predicate<ConstantFP> hasValue(double value) {
    if (Double.isNaN(value)) {
      return real -> real.value().isNaN();
    }
    Map<FloatFormat, ApFloat> exact = new EnumMap<>(FloatFormat.class);
    Context scratch = new Context();
    for (FloatType type : FloatType.all()) {
      FloatFormat format = type.format();
      ApFloat nearest = scratch.floating(type, value).value();
      // Every double fits the formats that are at least as wide.
      if (format.width() >= Double.SIZE || nearest.doubleValueExact() == value) {
        exact.put(format, nearest);
      }
    }
    return real -> real.value().equals(exact.get(real.type().format()));
  }

  /** Returns the number of elements in an array, struct or fixed vector, and otherwise -1. */
  static long elementCount(Type type) {
    if (type instanceof ArrayType array) {
      return array.length();
    } else if (type instanceof StructType struct && !struct.isOpaque()) {
      return struct.fields().size();
    }
    return type instanceof VectorType vector && !vector.isScalable() ? vector.length() : -1;
  }
}
