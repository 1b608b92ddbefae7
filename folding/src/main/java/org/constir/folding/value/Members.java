package org.constir.folding.value;

import static java.util.Objects.requireNonNull;
import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantSplat;
import org.constir.ir.Nodes;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Spells out the members of an array, a struct or a vector, to change some of them. */
public final class Members {
  /** The most elements that a rule spells out for a value that was stored more compactly. */
  public static final int MAX_COUNT = 1 << 20;

  /** The most bits in all the lanes of a vector. */
  private static final long MAX_BITS = (long) MAX_COUNT * Long.SIZE;

  private Members() {}

  public static long count(Type type) {
    if (type instanceof VectorType vector) {
      return vector.length();
    }
    return type instanceof ArrayType array ? array.length() : type.parts().size();
  }

  /** Returns the type of each element of an array or a vector. */
  public static Type elementType(Type type) {
    return type instanceof ArrayType array ? array.elementType() : type.scalarType();
  }

  /** Returns a member, or null for an expression or a placeholder. The index must be in range. */
  @DontInline
  public static @Nullable Constant at(Constant value, long index) {
    if (Literals.isAggregate(kindOf(value))) {
      return Nodes.operand(value, (int) index);
    } else if (value instanceof ConstantData data) {
      return Literals.number(data.context(), data.elementType(), data.bitsAt((int) index));
    }
    return value instanceof ConstantSplat splat
        ? splat.element()
        : value.elementAt(index).orElse(null);
  }

  /** Returns the bits of an element that is a number. Packed data needs no node for it. */
  public static @Nullable ApInt bitsAt(Constant value, int index) {
    if (value instanceof ConstantData data) {
      return ApInt.ofUnsigned(Literals.width(data.elementType()), data.bitsAt(index));
    }
    Constant element = at(value, index);
    return element == null ? null : Literals.bits(element);
  }

  /** Returns whether a value of the type has few enough members to spell out. */
  public static boolean fit(Type type) {
    if (!(type instanceof VectorType vector)) {
      return count(type) <= MAX_COUNT;
    }
    return !vector.isScalable()
        && vector.length() <= MAX_COUNT
        && !(vector.elementType() instanceof IntegerType lane
            && (long) lane.width() * vector.length() > MAX_BITS);
  }

  /**
   * The value's members are at hand, and {@link #fit}. A change is null for a member that stays.
   */
  @DontInline
  public static Constant replace(Constant value, IntFunction<@Nullable Constant> changes) {
    Type type = typeOf(value);
    int count = (int) count(type);
    if (type instanceof StructType) {
      List<Constant> fields = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        Constant changed = changes.apply(i);
        fields.add(changed != null ? changed : requireNonNull(at(value, i)));
      }
      return value.context().aggregate(type, fields);
    }
    ElementList elements = new ElementList(value.context(), type);
    for (int i = 0; i < count; i++) {
      Constant changed = changes.apply(i);
      if (changed != null) {
        elements.add(changed);
      } else {
        elements.addFrom(value, i);
      }
    }
    return elements.finish();
  }
}
