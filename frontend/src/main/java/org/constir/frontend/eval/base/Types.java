package org.constir.frontend.eval.base;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.PrimType;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.CVoid;
import org.constir.frontend.type.Language;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;

/** The questions that the evaluator asks about source types. */
public final class Types {
  private Types() {}

  /** Returns the type of an object's values: {@code T} for {@code _Atomic(T)}. */
  public static CType plain(CType type) {
    return type instanceof CAtomic atomic ? atomic.value() : type;
  }

  public static boolean isAddress(CType type) {
    return type instanceof CPointer || type instanceof CReference || type instanceof CNullptr;
  }

  /** Returns whether a value is built in memory rather than pushed. Void is pushed, as a zero. */
  public static boolean isComposite(CType type) {
    return !(type instanceof CVoid) && PrimType.classify(type).isEmpty();
  }

  /** Returns whether a plain type's values fit the number of a stack slot. */
  public static boolean isUnboxed(CType type) {
    if (type instanceof CFloat real) {
      return real.format() == FloatFormat.DOUBLE || real.format() == FloatFormat.FLOAT;
    }
    return (type instanceof CIntegral || type instanceof CFixedPoint || isAddress(type))
        && width(type) <= Long.SIZE;
  }

  public static int width(CType type) {
    if (type instanceof CIntegral integer) {
      return integer.width();
    }
    return type instanceof CFloat real ? real.format().width() : (int) type.size() * Byte.SIZE;
  }

  public static boolean isSigned(CType type) {
    return (type instanceof CIntegral integer && integer.isSigned())
        || (type instanceof CFixedPoint fixed && fixed.isSigned());
  }

  public static BigInteger exact(ApInt bits, CType type) {
    return isSigned(type) ? bits.toBigInteger() : bits.toUnsignedBigInteger();
  }

  public static long nullAddress(CType type) {
    long address =
        type.target().nullAddress(type instanceof CPointer pointer ? pointer.addressSpace() : 0);
    return address & (-1L >>> -width(type));
  }

  /** Returns the number of lanes of a complex, vector or matrix type, and 0 for any other. */
  public static int laneCount(CType type) {
    if (type instanceof CVector vector) {
      return vector.length();
    }
    if (type instanceof CMatrix matrix) {
      return matrix.rows() * matrix.columns();
    }
    return type instanceof CComplex ? 2 : 0;
  }

  /** Returns the type of each lane, or the type itself if it has none. */
  public static CType lane(CType type) {
    if (type instanceof CVector vector) {
      return vector.elementType();
    }
    if (type instanceof CMatrix matrix) {
      return matrix.elementType();
    }
    return type instanceof CComplex complex ? complex.elementType() : type;
  }

  /** Returns the innermost element type of an array, or the type itself. */
  public static CType element(CType type) {
    return type instanceof CArray array ? element(array.elementType()) : type;
  }

  /**
   * Returns the distance between consecutive pointers of a type: 1 for GNU's void and functions.
   */
  public static long stride(CType pointer) {
    CType pointee = ((CPointer) pointer).pointee();
    return pointee.isComplete() ? pointee.size() : 1;
  }

  /** Returns whether a type, or that of any subobject, passes a test. */
  public static boolean contains(CType type, Predicate<CType> test) {
    return Iterables.any(Traverser.forGraph(Types::parts).breadthFirst(type), test::test);
  }

  private static List<CType> parts(CType type) {
    if (type instanceof CRecord record) {
      return Stream.concat(
              record.bases().stream().map(CRecord.Base::type),
              record.fields().stream().map(CField::type))
          .toList();
    }
    if (type instanceof CAtomic atomic) {
      return List.of(atomic.value());
    }
    return type instanceof CArray array ? List.of(array.elementType()) : List.of();
  }

  public static boolean hasMutableMember(CType type) {
    return contains(
        type,
        part ->
            part instanceof CRecord record && record.fields().stream().anyMatch(CField::isMutable));
  }

  /** Returns how many bytes a copy writes. A C++ base may share the others with its neighbours. */
  public static long dataSize(CType type) {
    if (!(type instanceof CRecord record)
        || record.language() != Language.CXX
        || record.isUnion()) {
      return type.size();
    }
    long end = 0;
    for (CRecord.Base base : record.bases()) {
      long size = dataSize(base.type());
      end = Math.max(end, size == 0 ? 0 : base.offset() + size);
    }
    CField last = Iterables.getLast(record.fields(), null);
    return last == null ? end : last.offset() + last.size();
  }

  /** Returns the member that a union has when it is zero. */
  public static Optional<CField> firstMember(CRecord union) {
    return union.fields().stream().filter(field -> !field.isUnnamedBitField()).findFirst();
  }

  /** A transparent union is compatible with its members, but its value is held in another way. */
  public static boolean isCallableAs(Function function, CFunction signature) {
    List<Variable> parameters = function.parameters();
    return function.type().isCompatibleWith(signature)
        && IntStream.range(0, parameters.size())
            .allMatch(
                i ->
                    isComposite(parameters.get(i).type())
                        == isComposite(signature.parameterTypes().get(i)));
  }

  /** Returns the size of a value, with the elements of any flexible array member. */
  public static long sizeOf(Expr value) {
    return value instanceof Expr.InitList list
        ? list.size()
        : value.type().isComplete() ? value.type().size() : 0;
  }
}
