package org.constir.ir;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.List;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** The signatures of intrinsics that make a vector, or work across the lanes of one. */
enum VectorSignature implements Signature {
  REDUCE_INTEGERS(1),
  REDUCE_FLOATS(1),
  ACCUMULATE_FLOATS(2),
  COUNT_LANES(2, 1),
  STEPS(0),
  LANE_MASK(2),
  PERMUTE(1),
  PERMUTE_ACTIVE(3),
  SPLICE_LEFT(3, 2),
  SPLICE_RIGHT(3, 2),
  EXTRACT(2, 1),
  INSERT(3, 2),
  MASKED_LOAD(3);

  private final int arity;
  private final int literal;

  VectorSignature(int arity) {
    this(arity, NONE);
  }

  VectorSignature(int arity, int literal) {
    this.arity = arity;
    this.literal = literal;
  }

  @Override
  public int arity() {
    return arity;
  }

  @Override
  public @Nullable Type implied(Constant[] arguments) {
    return switch (this) {
      case REDUCE_INTEGERS, REDUCE_FLOATS -> typeOf(arguments[0]).scalarType();
      case MASKED_LOAD -> typeOf(arguments[arguments.length - 1]);
      case COUNT_LANES, STEPS, LANE_MASK, EXTRACT -> null;
      default -> typeOf(arguments[0]);
    };
  }

  @Override
  public boolean accepts(Type result, Constant[] arguments) {
    Type first = arity > 0 ? typeOf(arguments[0]) : result;
    Type second = arity > 1 ? typeOf(arguments[1]) : result;
    Type third = arity > 2 ? typeOf(arguments[2]) : result;
    boolean keepsVector = first instanceof VectorType && result == first;
    return switch (this) {
      case REDUCE_INTEGERS -> result instanceof IntegerType && isVectorOf(result, first);
      case REDUCE_FLOATS -> result instanceof FloatType && isVectorOf(result, first);
      case ACCUMULATE_FLOATS ->
          result instanceof FloatType && first == result && isVectorOf(result, second);
      case COUNT_LANES -> result instanceof IntegerType && holdsIntegers(first, 1) && second == I1;
      case STEPS -> holdsIntegers(result, Byte.SIZE);
      case LANE_MASK -> first instanceof IntegerType && second == first && isVectorOf(I1, result);
      case PERMUTE -> keepsVector;
      case PERMUTE_ACTIVE -> keepsVector && second == first.withScalarType(I1) && third == I32;
      case SPLICE_LEFT, SPLICE_RIGHT -> keepsVector && second == first && third == I32;
      case EXTRACT -> isPartOf(result, first) && second == I64;
      case INSERT -> keepsVector && isPartOf(second, first) && third == I64;
      case MASKED_LOAD ->
          first instanceof PointerType
              && result instanceof VectorType
              && second == result.withScalarType(I1)
              && third == result;
    };
  }

  private static boolean isVectorOf(Type element, Type type) {
    return type instanceof VectorType vector && vector.elementType() == element;
  }

  private static boolean holdsIntegers(Type type, int leastWidth) {
    return type instanceof VectorType vector
        && vector.elementType() instanceof IntegerType lane
        && lane.width() >= leastWidth;
  }

  private static boolean isPartOf(Type part, Type whole) {
    return part instanceof VectorType && isVectorOf(part.scalarType(), whole);
  }

  @Override
  public List<Type> overloads(Type result, List<Constant> arguments) {
    return switch (this) {
      case REDUCE_INTEGERS, REDUCE_FLOATS -> List.of(arguments.get(0).type());
      case ACCUMULATE_FLOATS -> List.of(arguments.get(1).type());
      case COUNT_LANES, LANE_MASK, EXTRACT, MASKED_LOAD -> List.of(result, arguments.get(0).type());
      case INSERT -> List.of(result, arguments.get(1).type());
      default -> List.of(result);
    };
  }

  @Override
  public int literal() {
    return literal;
  }

  @Override
  public boolean allows(long value, Type result, Constant[] arguments) {
    VectorType whole = (VectorType) typeOf(arguments[0]);
    return switch (this) {
      case SPLICE_LEFT -> whole.isScalable() || value < whole.length();
      case SPLICE_RIGHT -> whole.isScalable() || value <= whole.length();
      case EXTRACT -> liesAt(value, (VectorType) result, whole);
      case INSERT -> liesAt(value, (VectorType) typeOf(arguments[1]), whole);
      default -> true;
    };
  }

  /** Whether a fixed vector fits in a scalable one is not known until run time. */
  private static boolean liesAt(long start, VectorType part, VectorType whole) {
    return Long.remainderUnsigned(start, part.length()) == 0
        && (part.isScalable() != whole.isScalable()
            || (start >= 0 && start <= whole.length() - part.length()));
  }

  @Override
  public String literalRole() {
    return switch (this) {
      case SPLICE_LEFT, SPLICE_RIGHT -> "offset within the vector";
      case EXTRACT, INSERT -> "multiple of the part's length, within the vector";
      default -> "flag";
    };
  }
}
