package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Bits;
import org.constir.folding.value.ElementList;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** A bitcast gives what storing the value and loading it as the other type would. */
public final class BitcastRules {
  private BitcastRules() {}

  @DontInline
  static @Nullable Constant fold(Rules rules, Constant value, Type to) {
    Type from = typeOf(value);
    if (from == to) {
      return value;
    } else if (Literals.isAllOnes(value)) {
      return rules.context().allOnes(to);
    } else if (from instanceof VectorType a
        && to instanceof VectorType b
        && a.length() == b.length()) {
      return Lanes.map(rules, ConstantExprKeyType.cast(CastOpcode.BITCAST, Flags.NONE, value, to));
    } else if (Literals.isSymbolic(value) || to.scalarType() instanceof PointerType) {
      return null;
    } else if (!rules.usesLayout() && (dependsOnByteOrder(from) || dependsOnByteOrder(to))) {
      return from instanceof VectorType || !(to instanceof VectorType)
          ? null
          : rules.bitcast(rules.context().vector(value), to);
    }
    return canSpellOut(rules, from) && canSpellOut(rules, to) ? regroup(rules, value, to) : null;
  }

  /** Returns a scalar or a vector as another of the same size, if one cast does that. */
  @DontInline
  public static @Nullable Constant reinterpret(Rules rules, Constant value, Type to) {
    Type from = typeOf(value);
    DataLayout layout = rules.layout();
    if (from == to) {
      return value;
    } else if (!canBeCast(from)
        || !canBeCast(to)
        || layout.sizeInBits(from) != layout.sizeInBits(to)) {
      return null;
    } else if (from instanceof PointerType pointer && to instanceof IntegerType) {
      return layout.isNonIntegral(pointer) ? null : rules.ptrToInt(value, to);
    } else if (from instanceof IntegerType && to instanceof PointerType pointer) {
      return layout.isNonIntegral(pointer) ? null : rules.intToPtr(value, to);
    } else if (from.scalarType() instanceof PointerType || to.scalarType() instanceof PointerType) {
      return from.scalarType() == to.scalarType() ? rules.bitcast(value, to) : null;
    }
    return rules.bitcast(value, to);
  }

  private static boolean canBeCast(Type type) {
    return !type.isAggregate() && !(type instanceof TargetExtensionType);
  }

  private static boolean dependsOnByteOrder(Type type) {
    return type instanceof VectorType || type == FloatType.PPC_FP128;
  }

  private static boolean canSpellOut(Rules rules, Type type) {
    return !(type instanceof VectorType vector)
        || (Lanes.canSpellOut(rules, vector)
            && rules.layout().sizeInBits(vector) <= ApInt.MAX_WIDTH);
  }

  /** Cuts the bits into other lanes. Undef and poison read as zero, unless they fill a lane. */
  private static Constant regroup(Rules rules, Constant value, Type to) {
    Context context = rules.context();
    Constant result = Bits.unpack(context, rules.layout(), Bits.pack(rules.layout(), value), to);
    if (!(value instanceof ConstantVector vector && to instanceof VectorType type)) {
      return result;
    }
    VectorType from = vector.type();
    ElementList lanes = new ElementList(context, type);
    for (int lane = 0; lane < type.length(); lane++) {
      long first = (long) lane * from.length() / type.length();
      long last = ((lane + 1L) * from.length() - 1) / type.length();
      boolean filled = first == last && value.operand((int) first).isUndefOrPoison();
      if (filled) {
        lanes.add(context.undef(type.elementType()));
      } else {
        lanes.addFrom(result, lane);
      }
    }
    return lanes.finish();
  }
}
