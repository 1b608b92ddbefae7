package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Chooses the one representation of an array, struct or vector, however it is built. */
final class Aggregates {
  private Aggregates() {}

  /** Takes ownership of the elements. */
  static Constant of(Context context, Type type, Constant[] elements) {
    checkCount(type, elements.length);
    boolean zeros = true;
    boolean poisons = true;
    boolean undefs = true;
    boolean numbers = true;
    boolean same = true;
    for (int i = 0; i < elements.length; i++) {
      Constant element = elements[i];
      context.checkOwns(element);
      if (Node.typeOf(element) != Elements.typeAt(type, i)) {
        throw new IllegalArgumentException(
            String.format("element %s of %s cannot be %s", i, type, element));
      }
      zeros = zeros && element.isZero();
      poisons &= element instanceof PoisonValue;
      undefs &= element instanceof UndefValue;
      numbers &= element instanceof ConstantInt || element instanceof ConstantFP;
      same &= element == elements[0];
    }
    if (zeros) {
      return context.zero(type);
    } else if (poisons) {
      return context.poison(type);
    } else if (undefs) {
      return context.undef(type);
    } else if (type instanceof StructType) {
      return context.nary(
          ConstantKind.STRUCT, type, elements, ConstantStruct.class, ConstantStruct::new);
    } else if (same && type instanceof VectorType vector) {
      return context.splat(vector, elements[0]);
    } else if (numbers && ConstantData.canHold(Node.typeOf(elements[0]))) {
      long[] bits = new long[elements.length];
      for (int i = 0; i < bits.length; i++) {
        bits[i] = bits(elements[i]);
      }
      return context.data(type, bits);
    }
    return type instanceof ArrayType
        ? context.nary(ConstantKind.ARRAY, type, elements, ConstantArray.class, ConstantArray::new)
        : context.nary(
            ConstantKind.VECTOR, type, elements, ConstantVector.class, ConstantVector::new);
  }

  static Constant splat(Context context, VectorType type, Constant element) {
    context.checkOwns(element);
    checkArgument(Node.typeOf(element) == type.elementType(), "%s cannot hold %s", type, element);
    if (element.isZero()) {
      return context.zero(type);
    } else if (element.isUndefOrPoison()) {
      return element instanceof PoisonValue ? context.poison(type) : context.undef(type);
    }
    Constant[] operands = {element};
    return context.nary(
        ConstantKind.SPLAT, type, operands, ConstantSplat.class, ConstantSplat::new);
  }

  static Constant fromBits(Context context, Type type, long[] elements) {
    int size = packedSize(type);
    checkCount(type, elements.length);
    byte[] bytes = new byte[Math.multiplyExact(elements.length, size)];
    for (int i = 0; i < elements.length; i++) {
      ConstantData.write(bytes, size, i, elements[i]);
    }
    return packed(context, type, size, bytes);
  }

  /** Takes ownership of the bytes. */
  static Constant fromBytes(Context context, Type type, byte[] bytes) {
    int size = packedSize(type);
    checkArgument(bytes.length % size == 0, "%s bytes cannot be %s", bytes.length, type);
    checkCount(type, bytes.length / size);
    return packed(context, type, size, bytes);
  }

  private static Constant packed(Context context, Type type, int size, byte[] bytes) {
    if (bytes.length == 0) {
      return context.zero(type);
    }
    long first = ConstantData.read(bytes, size, 0);
    if ((first == 0 || type instanceof VectorType) && repeats(bytes, size)) {
      return type instanceof VectorType vector
          ? context.splat(vector, Elements.number(context, vector.elementType(), first))
          : context.zero(type);
    }
    return ConstantData.of(context, type, bytes);
  }

  private static boolean repeats(byte[] bytes, int period) {
    return Arrays.equals(bytes, 0, bytes.length - period, bytes, period, bytes.length);
  }

  private static int packedSize(Type type) {
    int size =
        type instanceof ArrayType || type instanceof VectorType
            ? ConstantData.sizeOf(Elements.typeAt(type, 0))
            : 0;
    checkArgument(size != 0, "%s is not a sequence of 8, 16, 32 or 64-bit numbers", type);
    return size;
  }

  private static void checkCount(Type type, int count) {
    boolean listable =
        type instanceof StructType struct
            ? !struct.isOpaque()
            : type instanceof ArrayType
                || (type instanceof VectorType vector && !vector.isScalable());
    checkArgument(listable, "a value of type %s is not a list of elements", type);
    checkArgument(Elements.count(type) == count, "%s cannot have %s elements", type, count);
  }

  private static long bits(Constant number) {
    return number instanceof ConstantInt n ? n.lowBits() : ((ConstantFP) number).lowBits();
  }
}
