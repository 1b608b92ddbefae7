package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Makes the constants whose form a target's ABI decides: null pointers, member pointers, and values
 * as they are held in memory. As thread-safe as its builder.
 */
public final class Representations {
  final ConstantBuilder builder;
  private final Context context;

  private Representations(ConstantBuilder builder) {
    this.builder = builder;
    this.context = builder.context();
  }

  /** Returns an instance that emits through {@code builder}. */
  public static Representations of(ConstantBuilder builder) {
    return new Representations(builder);
  }

  /**
   * Returns the null value of a pointer, member pointer or {@code nullptr_t} type. That of a data
   * member pointer is -1, and a target may give an address space a null other than zero.
   */
  public Constant nullOf(CType type) {
    if (type instanceof CMemberPointer pointer) {
      return pointer.isFunction() ? context.zero(type.irType()) : context.allOnes(type.irType());
    }
    checkArgument(
        type instanceof CPointer || type instanceof CNullptr, "'%s' has no null value", type);
    PointerType pointer = (PointerType) type.irType();
    long address = type.target().nullAddress(pointer.addressSpace());
    if (address == 0) {
      return context.nullPointer(pointer);
    }
    int width = type.target().layout().pointerWidth(pointer);
    return builder.intToPtr(
        context.integer(ApInt.of(Long.SIZE, address).signExtendOrTruncate(width)), pointer);
  }

  /** Returns {@code &Owner::field}, of type {@code field.type().memberPointer(field.owner())}. */
  public Constant dataMemberPointer(CField field) {
    checkArgument(!field.isBitField(), "cannot point to bit-field '%s'", field);
    return context.integer(
        (IntegerType) field.type().memberPointer(field.owner()).irType(), field.offset());
  }

  /** Returns the pointer to the non-virtual member function at address {@code function}. */
  public Constant memberFunctionPointer(CMemberPointer type, Constant function) {
    IntegerType word = wordOf(type);
    return context.struct(builder.ptrToInt(function, word), context.zero(word));
  }

  /** Returns the pointer to the virtual member function in a slot, counted from 0, of the table. */
  public Constant virtualMemberFunctionPointer(CMemberPointer type, int slot) {
    checkArgument(slot >= 0, "virtual table slot %s is negative", slot);
    IntegerType word = wordOf(type);
    long offset = slot * type.target().voidType().pointer().size();
    return flagsAdjustment(type.target())
        ? context.struct(context.integer(word, offset), context.integer(word, 1))
        : context.struct(context.integer(word, offset + 1), context.zero(word));
  }

  /** Turns a value of {@link CType#irType} into what is stored, of {@link CType#memoryType}. */
  public Constant toMemory(Constant value, CType type) {
    checkHolds(value, type, type.irType());
    if (type instanceof CAtomic atomic) {
      return padded(toMemory(value, atomic.value()), atomic.value().size(), type.size());
    }
    if (type instanceof CMatrix) {
      return context.aggregate(type.memoryType(), elementsOf(value));
    }
    if (type instanceof CPointer && type.memoryType() != type.irType()) {
      return builder.ptrToInt(value, type.memoryType());
    }
    if (!(type instanceof CIntegral integer)) {
      return value;
    }
    Constant extended =
        resize(value, integer.isSigned(), IntegerType.of((int) type.size() * Byte.SIZE));
    if (type.memoryType() instanceof ArrayType bytes) {
      return context.aggregate(
          bytes,
          elementsOf(builder.bitcast(extended, VectorType.of(IntegerType.I8, (int) type.size()))));
    }
    return extended;
  }

  /** Turns what is stored, of {@link CType#memoryType}, into a value of {@link CType#irType}. */
  public Constant fromMemory(Constant stored, CType type) {
    checkHolds(stored, type, type.memoryType());
    if (type instanceof CAtomic atomic) {
      return fromMemory(
          type.size() == atomic.value().size() ? stored : builder.extractValue(stored, 0),
          atomic.value());
    }
    if (type instanceof CMatrix) {
      return context.aggregate(type.irType(), elementsOf(stored));
    }
    if (type instanceof CNullptr) {
      return nullOf(type);
    }
    if (type instanceof CPointer && type.memoryType() != type.irType()) {
      return builder.intToPtr(stored, type.irType());
    }
    if (!(type instanceof CIntegral)) {
      return stored;
    }
    Constant extended = stored;
    if (stored.type() instanceof ArrayType) {
      Constant bytes =
          context.aggregate(VectorType.of(IntegerType.I8, (int) type.size()), elementsOf(stored));
      extended = builder.bitcast(bytes, IntegerType.of((int) type.size() * Byte.SIZE));
    }
    return builder.zextOrTrunc(extended, type.irType());
  }

  /** Returns whether member function pointers keep their virtual bit in a doubled adjustment. */
  static boolean flagsAdjustment(Target target) {
    return Platform.of(target).hasVirtualBitInAdjustment();
  }

  /**
   * A union's value has the type of its active member, so any struct of a record's size holds one.
   */
  static void checkHolds(Constant value, CType type, Type expected) {
    CType plain = type instanceof CAtomic atomic ? atomic.value() : type;
    DataLayout layout = type.target().layout();
    boolean sameSize =
        (plain instanceof CRecord || plain instanceof CArray)
            && value.type().isAggregate()
            && layout.hasFixedSize(value.type())
            && layout.allocSize(value.type()) == layout.allocSize(expected);
    checkArgument(
        value.type() == expected || sameSize,
        "'%s' is held as %s, not %s",
        type,
        expected,
        value.type());
  }

  Constant resize(Constant value, boolean signed, Type type) {
    return signed ? builder.sextOrTrunc(value, type) : builder.zextOrTrunc(value, type);
  }

  /** Returns {@code stored}, followed by zeros if it is smaller than {@code size}. */
  Constant padded(Constant stored, long storedSize, long size) {
    if (storedSize == size) {
      return stored;
    }
    Constant padding = context.zero(ArrayType.of(IntegerType.I8, size - storedSize));
    return context.aggregate(
        StructType.packed(List.of(stored.type(), padding.type())), List.of(stored, padding));
  }

  Constant lane(Constant vector, int index) {
    return builder.extractElement(vector, context.integer(IntegerType.I64, index));
  }

  private List<Constant> elementsOf(Constant sequence) {
    return sequence.type() instanceof VectorType vector
        ? IntStream.range(0, vector.length()).mapToObj(i -> lane(sequence, i)).toList()
        : IntStream.range(0, (int) ((ArrayType) sequence.type()).length())
            .mapToObj(i -> builder.extractValue(sequence, i))
            .toList();
  }

  private static IntegerType wordOf(CMemberPointer type) {
    checkArgument(type.isFunction(), "'%s' does not point to a member function", type);
    return type.target().ptrdiffType().irType();
  }
}
