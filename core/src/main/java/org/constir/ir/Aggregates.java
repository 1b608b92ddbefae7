package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import org.constir.internal.DontInline;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Chooses the one representation of an array, struct or vector, however it is built. */
final class Aggregates {
  private Aggregates() {}

  /** Takes ownership of the elements. */
  @DontInline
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
      if (Nodes.typeOf(element) != Elements.typeAt(type, i)) {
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
    } else if (numbers && ConstantData.canHold(Nodes.typeOf(elements[0]))) {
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

  @DontInline
  static Constant splat(Context context, VectorType type, Constant element) {
    context.checkOwns(element);
    checkArgument(Nodes.typeOf(element) == type.elementType(), "%s cannot hold %s", type, element);
    if (element.isZero()) {
      return context.zero(type);
    } else if (element.isUndefOrPoison()) {
      return element instanceof PoisonValue ? context.poison(type) : context.undef(type);
    }
    Constant[] operands = {element};
    return context.nary(
        ConstantKind.SPLAT, type, operands, ConstantSplat.class, ConstantSplat::new);
  }

  @DontInline
  static Constant fromBits(Context context, Type type, long[] elements) {
    int size = packedSize(type);
    checkCount(type, elements.length);
    byte[] bytes = ConstantData.allocate((long) elements.length * size);
    for (int i = 0; i < elements.length; i++) {
      ConstantData.write(bytes, size, i, elements[i]);
    }
    return packed(context, type, size, elements.length, bytes);
  }

  @DontInline
  static Constant fromBytes(Context context, Type type, ByteBuffer source) {
    int size = packedSize(type);
    int total = source.remaining();
    checkArgument(total % size == 0, "%s bytes cannot be %s", total, type);
    checkCount(type, total / size);
    byte[] bytes = ConstantData.allocate(total);
    source.get(source.position(), bytes, 0, total);
    return packed(context, type, size, total / size, bytes);
  }

  private static Constant packed(Context context, Type type, int size, int count, byte[] bytes) {
    long first = count == 0 ? 0 : ConstantData.read(bytes, size, 0);
    boolean repeats = first == 0 || type instanceof VectorType;
    for (int i = 1; repeats && i < count; i++) {
      repeats = ConstantData.read(bytes, size, i) == first;
    }
    if (!repeats) {
      return ConstantData.of(context, type, bytes);
    }
    return type instanceof VectorType vector
        ? context.splat(vector, Elements.number(context, vector.elementType(), first))
        : context.zero(type);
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
