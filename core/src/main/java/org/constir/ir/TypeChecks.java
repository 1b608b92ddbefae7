package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;

import java.util.List;
import org.constir.internal.DontInline;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * LLVM's typing rules. Each method refuses a wrong operation, or returns the type of its result.
 */
final class TypeChecks {
  private TypeChecks() {}

  static void flags(Opcode opcode, Flags flags) {
    if (flags != Flags.NONE && !opcode.allowedFlags().contains(flags)) {
      throw new IllegalArgumentException(opcode.mnemonic() + " cannot be " + flags);
    }
  }

  /** Checks the flags of an operation that may have results of any type. */
  static void flags(Opcode opcode, Flags flags, Type result) {
    flags(opcode, flags);
    if (flags != Flags.NONE && (opcode == OtherOpcode.SELECT || opcode instanceof Intrinsic)) {
      checkArgument(
          isMadeOfFloats(result), "%s cannot be %s and give %s", opcode.mnemonic(), flags, result);
    }
  }

  private static boolean isMadeOfFloats(Type type) {
    Type part = type;
    if (type instanceof StructType struct) {
      if (struct.name().isPresent() || struct.fields().stream().distinct().count() != 1) {
        return false;
      }
      part = struct.fields().get(0);
    } else {
      while (part instanceof ArrayType array) {
        part = array.elementType();
      }
    }
    return part.scalarType() instanceof FloatType;
  }

  static Type binary(BinaryOpcode opcode, Type left, Type right) {
    Type scalar = left.scalarType();
    boolean suits =
        opcode.isFloatingPoint() ? scalar instanceof FloatType : scalar instanceof IntegerType;
    checkPair(suits, opcode, left, right);
    return left;
  }

  static Type compare(ComparePredicate predicate, Type left, Type right) {
    Type scalar = left.scalarType();
    boolean suits =
        predicate instanceof FloatPredicate
            ? scalar instanceof FloatType
            : scalar instanceof IntegerType || scalar instanceof PointerType;
    checkPair(suits, predicate, left, right);
    return left.withScalarType(I1);
  }

  private static void checkPair(boolean suits, Opcode opcode, Type left, Type right) {
    if (!suits || left != right) {
      throw new IllegalArgumentException(
          opcode.mnemonic() + " cannot take " + left + " and " + right);
    }
  }

  static Type fneg(Type type) {
    checkArgument(type.scalarType() instanceof FloatType, "fneg cannot take %s", type);
    return type;
  }

  @DontInline
  static Type cast(CastOpcode opcode, Type from, Type to) {
    boolean valid =
        opcode == CastOpcode.BITCAST
            ? canBitcast(from, to)
            : sameShape(from, to) && canConvert(opcode, from.scalarType(), to.scalarType());
    if (!valid) {
      throw new IllegalArgumentException("cannot " + opcode.mnemonic() + " " + from + " to " + to);
    }
    return to;
  }

  private static boolean canConvert(CastOpcode opcode, Type from, Type to) {
    boolean integers = from instanceof IntegerType && to instanceof IntegerType;
    boolean floats = from instanceof FloatType && to instanceof FloatType;
    return switch (opcode) {
      case TRUNC -> integers && bits(from) > bits(to);
      case ZEXT, SEXT -> integers && bits(from) < bits(to);
      case FP_TRUNC -> floats && bits(from) > bits(to);
      case FP_EXT -> floats && bits(from) < bits(to);
      case FP_TO_UI, FP_TO_SI -> from instanceof FloatType && to instanceof IntegerType;
      case UI_TO_FP, SI_TO_FP -> from instanceof IntegerType && to instanceof FloatType;
      case PTR_TO_INT, PTR_TO_ADDR -> from instanceof PointerType && to instanceof IntegerType;
      case INT_TO_PTR -> from instanceof IntegerType && to instanceof PointerType;
      case ADDR_SPACE_CAST ->
          from instanceof PointerType && to instanceof PointerType && from != to;
      case BITCAST -> canBitcast(from, to);
    };
  }

  private static boolean canBitcast(Type from, Type to) {
    if (from.isScalable() != to.isScalable()) {
      return false;
    }
    return from.scalarType() instanceof PointerType
        ? from.scalarType() == to.scalarType() && lanes(from) == lanes(to)
        : bits(from) != 0 && bits(from) == bits(to);
  }

  /** Returns the width of a number or a vector of numbers, and 0 for any other type. */
  private static long bits(Type type) {
    Type scalar = type.scalarType();
    long width =
        scalar instanceof IntegerType integer
            ? integer.width()
            : scalar instanceof FloatType real ? real.width() : 0;
    return width * lanes(type);
  }

  private static int lanes(Type type) {
    return type instanceof VectorType vector ? vector.length() : 1;
  }

  /** Returns whether both are scalars, or both are vectors with as many lanes. */
  static boolean sameShape(Type a, Type b) {
    return a instanceof VectorType x
        ? b instanceof VectorType y && x.length() == y.length() && x.isScalable() == y.isScalable()
        : !(b instanceof VectorType);
  }

  static Type select(Type condition, Type ifTrue, Type ifFalse) {
    checkArgument(
        ifTrue == ifFalse
            && ifTrue != SpecialType.TOKEN
            && (condition == I1 || (condition.scalarType() == I1 && sameShape(condition, ifTrue))),
        "select cannot take %s, %s and %s",
        condition,
        ifTrue,
        ifFalse);
    return ifTrue;
  }

  /** The operands are the base and then the indices. */
  @DontInline
  static Type getElementPtr(Type source, Constant[] operands) {
    Type result = Nodes.typeOf(operands[0]);
    checkArgument(
        result.scalarType() instanceof PointerType, "getelementptr cannot start from %s", result);
    checkArgument(
        (operands.length == 1 || source.isSized())
            && !(source instanceof StructType && source.isScalable()),
        "getelementptr cannot step over %s",
        source);
    for (int i = 1; i < operands.length; i++) {
      Type index = Nodes.typeOf(operands[i]);
      checkArgument(index.scalarType() instanceof IntegerType, "an index cannot be %s", index);
      if (index instanceof VectorType vector) {
        checkArgument(
            result instanceof PointerType || sameShape(result, index),
            "getelementptr cannot mix the lanes of %s and %s",
            result,
            index);
        result = vector.withElementType(result.scalarType());
      }
    }
    indexedType(source, operands);
    return result;
  }

  /** Returns the type of the element that a GEP with these operands points to. */
  static Type indexedType(Type source, Constant[] operands) {
    Type type = source;
    for (int i = 2; i < operands.length; i++) {
      if (type instanceof StructType) {
        Constant index =
            operands[i] instanceof ConstantInt n ? n : operands[i].splatValue().orElse(operands[i]);
        if (!(index instanceof ConstantInt field)
            || field.type() != I32
            || Nodes.typeOf(operands[i]).isScalable()) {
          throw new IllegalArgumentException(
              "an index into " + type + " must be an i32 literal, not " + operands[i]);
        }
        type = member(type, field.lowBits());
      } else {
        checkArgument(
            type instanceof ArrayType || type instanceof VectorType, "cannot index into %s", type);
        type = Elements.typeAt(type, 0);
      }
    }
    return type;
  }

  static Type extractElement(Type vector, Type index) {
    checkArgument(
        vector instanceof VectorType && index instanceof IntegerType,
        "cannot pick a lane of %s with an index of type %s",
        vector,
        index);
    return vector.scalarType();
  }

  static Type insertElement(Type vector, Type element, Type index) {
    checkArgument(
        extractElement(vector, index) == element, "cannot insert %s into %s", element, vector);
    return vector;
  }

  static Type shuffleVector(Type first, Type second, List<Integer> mask) {
    checkPair(first instanceof VectorType, OtherOpcode.SHUFFLE_VECTOR, first, second);
    VectorType vector = (VectorType) first;
    for (int lane : mask) {
      checkArgument(
          lane >= -1 && lane < 2L * vector.length(), "two of %s have no lane %s", vector, lane);
      checkArgument(
          !vector.isScalable() || (lane <= 0 && lane == mask.get(0)),
          "the mask for %s must be all zero or all poison",
          vector);
    }
    return vector.withLength(mask.size());
  }

  static Type extractValue(Type aggregate, List<Integer> path) {
    checkArgument(!path.isEmpty(), "a path into %s needs an index", aggregate);
    Type type = aggregate;
    for (int index : path) {
      type = member(type, index);
    }
    return type;
  }

  static Type insertValue(Type aggregate, Type element, List<Integer> path) {
    Type member = extractValue(aggregate, path);
    checkArgument(member == element, "cannot replace %s in %s with %s", member, aggregate, element);
    return aggregate;
  }

  private static Type member(Type type, long index) {
    checkArgument(
        type.isAggregate() && index >= 0 && index < Elements.count(type),
        "%s has no member %s",
        type,
        index);
    return Elements.typeAt(type, index);
  }
}
