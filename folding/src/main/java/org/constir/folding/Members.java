package org.constir.folding;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Spells out the members of an array, a struct or a vector, to change some of them. */
final class Members {
  /** The most elements that a rule spells out for a value that was stored more compactly. */
  static final int MAX_COUNT = 1 << 20;

  /** The most bits in all the lanes of a vector. */
  private static final long MAX_BITS = (long) MAX_COUNT * Long.SIZE;

  private Members() {}

  static long count(Type type) {
    if (type instanceof VectorType vector) {
      return vector.length();
    }
    return type instanceof ArrayType array ? array.length() : type.parts().size();
  }

  /** Returns whether a value of the type has few enough members to spell out. */
  static boolean fit(Type type) {
    if (!(type instanceof VectorType vector)) {
      return count(type) <= MAX_COUNT;
    }
    return !vector.isScalable()
        && vector.length() <= MAX_COUNT
        && !(vector.elementType() instanceof IntegerType lane
            && (long) lane.width() * vector.length() > MAX_BITS);
  }

  /** The value's members are at hand, and {@link #fit}. */
  static Constant replace(Constant value, Map<Integer, Constant> changes) {
    int count = (int) count(value.type());
    if (value instanceof ConstantData data && areNumbers(changes.values())) {
      long[] bits = new long[count];
      Arrays.setAll(bits, data::bitsAt);
      changes.forEach((index, number) -> bits[index] = Literals.lowBits(number));
      return value.context().data(value.type(), bits);
    }
    Constant[] members = new Constant[count];
    changes.forEach((index, member) -> members[index] = member);
    for (int i = 0; i < count; i++) {
      if (members[i] == null) {
        members[i] = value.elementAt(i).orElseThrow();
      }
    }
    return value.context().aggregate(value.type(), Arrays.asList(members));
  }

  private static boolean areNumbers(Collection<Constant> values) {
    return values.stream().allMatch(v -> v instanceof ConstantInt || v instanceof ConstantFP);
  }
}
