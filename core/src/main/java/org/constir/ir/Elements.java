package org.constir.ir;

import org.constir.internal.DontInline;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads the elements of arrays, structs and vectors, whichever way they are stored. */
final class Elements {
  private Elements() {}

  /** Returns how many elements a value of the type is certain to have. */
  static long count(Type type) {
    if (type instanceof ArrayType array) {
      return array.length();
    }
    if (type instanceof VectorType vector) {
      return vector.length();
    }
    return type instanceof StructType struct ? struct.fields().size() : 0;
  }

  static Type typeAt(Type type, long index) {
    if (type instanceof VectorType vector) {
      return vector.elementType();
    }
    return type instanceof ArrayType array ? array.elementType() : type.parts().get((int) index);
  }

  @DontInline
  static @Nullable Constant at(Constant value, long index) {
    Type type = Nodes.typeOf(value);
    if (index < 0 || index >= count(type)) {
      return null;
    } else if (value instanceof ConstantData data) {
      return number(data.context(), data.elementType(), data.bitsAt((int) index));
    }
    return value instanceof ConstantVector
            || value instanceof ConstantArray
            || value instanceof ConstantStruct
        ? ((NaryNode) value).operands[(int) index]
        : uniform(value, typeAt(type, index));
  }

  static @Nullable Constant splatValue(Constant value) {
    return Nodes.typeOf(value) instanceof VectorType vector
        ? uniform(value, vector.elementType())
        : null;
  }

  /** Returns the element of a packable type that has these bits. */
  static Constant number(Context context, Type type, long bits) {
    return type instanceof IntegerType integer
        ? ConstantInt.of(context, integer, bits)
        : ConstantFP.of(context, ((FloatType) type).format(), bits);
  }

  private static @Nullable Constant uniform(Constant value, Type elementType) {
    if (value instanceof ConstantSplat splat) {
      return splat.element();
    } else if (value instanceof ConstantAggregateZero zero) {
      return zero.context().zero(elementType);
    } else if (value instanceof UndefValue undef) {
      return undef.context().undef(elementType);
    }
    return value instanceof PoisonValue poison ? poison.context().poison(elementType) : null;
  }
}
