package org.constir.ir;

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
    return type.parts().get(type instanceof StructType ? (int) index : 0);
  }

  static @Nullable Constant at(Constant value, long index) {
    if (index < 0 || index >= count(value.type())) {
      return null;
    }
    if (value instanceof ConstantData data) {
      return number(value.context(), data.elementType(), data.bitsAt((int) index));
    }
    return value instanceof ConstantAggregate
        ? value.operand((int) index)
        : uniform(value, typeAt(value.type(), index));
  }

  static @Nullable Constant splatValue(Constant value) {
    return value.type() instanceof VectorType vector ? uniform(value, vector.elementType()) : null;
  }

  /** Returns the element of a packable type that has these bits. */
  static Constant number(Context context, Type type, long bits) {
    return type instanceof IntegerType integer
        ? ConstantInt.of(context, integer, bits)
        : ConstantFP.of(context, (FloatType) type, bits);
  }

  private static @Nullable Constant uniform(Constant value, Type elementType) {
    return switch (value.kind()) {
      case AGGREGATE_ZERO -> value.context().zero(elementType);
      case UNDEF -> value.context().undef(elementType);
      case POISON -> value.context().poison(elementType);
      case SPLAT -> value.operand(0);
      default -> null;
    };
  }
}
