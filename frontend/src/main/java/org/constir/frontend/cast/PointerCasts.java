package org.constir.frontend.cast;

import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;

/** Lowers conversions of pointers, references and Itanium member pointers. */
final class PointerCasts {
  private final Representations values;
  private final ConstantBuilder builder;
  private final Context context;

  PointerCasts(Representations values) {
    this.values = values;
    this.builder = values.builder;
    this.context = builder.context();
  }

  /** The integer is first resized by its own signedness, because {@code inttoptr} zero-extends. */
  Constant fromInteger(Constant value, CIntegral from, CPointer to) {
    IntegerType address = to.target().layout().intPtrType(to.irType());
    return builder.intToPtr(values.resize(value, from.isSigned(), address), to.irType());
  }

  Constant isNonNull(Constant value, CType type) {
    if (!(type instanceof CMemberPointer member && member.isFunction())) {
      return builder.compare(IntPredicate.NE, value, values.nullOf(type));
    }
    Constant pointer = builder.extractValue(value, 0);
    Constant nonZero = builder.compare(IntPredicate.NE, pointer, context.zero(pointer.type()));
    // The first virtual function is at offset 0, so only the virtual bit tells it from null.
    return Representations.flagsAdjustment(type.target())
        ? builder.or(nonZero, builder.trunc(builder.extractValue(value, 1), IntegerType.I1))
        : nonZero;
  }

  Constant changeAddressSpace(Constant value, CType from, CType to) {
    if (from instanceof CPointer && value == values.nullOf(from)) {
      return values.nullOf(to);
    }
    return value.type() == to.irType() ? value : builder.addrSpaceCast(value, to.irType());
  }

  /** Moves a pointer or reference within its object. If {@code nullable}, null stays null. */
  Constant move(Constant value, CType type, long bytes, boolean nullable) {
    if (bytes == 0) {
      return value;
    }
    Flags flags = bytes > 0 ? Flags.INBOUNDS.with(Flags.NUW) : Flags.INBOUNDS;
    IntegerType index = type.target().layout().indexType((PointerType) value.type());
    Constant moved =
        builder.getElementPtr(IntegerType.I8, flags, value, context.integer(index, bytes));
    return nullable ? unlessNull(value, type, moved) : moved;
  }

  /** A data member pointer keeps its null. A function's adjustment changes even if it is null. */
  Constant moveMember(Constant value, CMemberPointer type, long bytes) {
    if (bytes == 0) {
      return value;
    }
    IntegerType word = type.target().ptrdiffType().irType();
    if (!type.isFunction()) {
      return unlessNull(value, type, builder.add(value, context.integer(word, bytes)));
    }
    Constant change =
        context.integer(word, Representations.flagsAdjustment(type.target()) ? 2 * bytes : bytes);
    return builder.insertValue(value, builder.add(builder.extractValue(value, 1), change), 1);
  }

  private Constant unlessNull(Constant value, CType type, Constant changed) {
    Constant nothing = values.nullOf(type);
    return builder.select(builder.compare(IntPredicate.EQ, value, nothing), nothing, changed);
  }
}
