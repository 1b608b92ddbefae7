package org.constir.frontend.cast;

import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.COpaque;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.CVoid;

/** Says which types each kind of cast can go between, so that a step made by hand is checked. */
final class StepTypes {
  private StepTypes() {}

  static boolean fit(CastStep step) {
    CType from = step.from();
    CType to = step.to();
    return switch (step.kind()) {
      case NO_OP, USER_DEFINED_CONVERSION, CONSTRUCTOR_CONVERSION, HLSL_ARRAY_RVALUE ->
          from.irType() == to.irType();
      case ATOMIC_TO_NON_ATOMIC -> from instanceof CAtomic atomic && same(atomic.value(), to);
      case NON_ATOMIC_TO_ATOMIC -> to instanceof CAtomic atomic && same(atomic.value(), from);
      case LVALUE_TO_RVALUE ->
          from instanceof CReference reference && same(reference.referent(), to);
      case LVALUE_BIT_CAST, OBJC_OBJECT_LVALUE_CAST ->
          from instanceof CReference && to instanceof CReference && from.irType() == to.irType();
      case LVALUE_TO_RVALUE_BIT_CAST -> objectOf(from).size() == to.size();
      case BIT_CAST ->
          from instanceof CPointer
              ? to instanceof CPointer && from.irType() == to.irType()
              : (from instanceof CVector || to instanceof CVector) && from.size() == to.size();
      case C_POINTER_TO_OBJC_POINTER_CAST,
          BLOCK_POINTER_TO_OBJC_POINTER_CAST,
          ANY_POINTER_TO_BLOCK_POINTER_CAST ->
          from instanceof CPointer && to instanceof CPointer && from.irType() == to.irType();
      case ADDRESS_SPACE_CONVERSION -> areIndirect(from, to);
      case ARRAY_TO_POINTER_DECAY ->
          objectOf(from) instanceof CArray && same(objectOf(from).decayed(), to);
      case FUNCTION_TO_POINTER_DECAY ->
          objectOf(from) instanceof CFunction && same(objectOf(from).decayed(), to);
      case NULL_TO_POINTER -> isPointer(to);
      case INTEGRAL_TO_POINTER -> from instanceof CIntegral && to instanceof CPointer;
      case POINTER_TO_INTEGRAL -> isPointer(from) && to instanceof CIntegral;
      case POINTER_TO_BOOLEAN -> isPointer(from) && to.isBool();
      case DERIVED_TO_BASE, UNCHECKED_DERIVED_TO_BASE ->
          (areIndirect(from, to) && from.irType() == to.irType())
              || (from instanceof CRecord && to instanceof CRecord base && !base.isPolymorphic());
      case BASE_TO_DERIVED -> areIndirect(from, to) && from.irType() == to.irType();
      case TO_UNION ->
          to instanceof CRecord union
              && union.isUnion()
              && ClassRules.unionMember(union, from).isPresent();
      case TO_VOID -> to instanceof CVoid;
      case NULL_TO_MEMBER_POINTER -> to instanceof CMemberPointer;
      case BASE_TO_DERIVED_MEMBER_POINTER,
          DERIVED_TO_BASE_MEMBER_POINTER,
          REINTERPRET_MEMBER_POINTER ->
          from instanceof CMemberPointer a
              && to instanceof CMemberPointer b
              && a.isFunction() == b.isFunction();
      case MEMBER_POINTER_TO_BOOLEAN -> from instanceof CMemberPointer && to.isBool();
      case INTEGRAL_CAST,
          INTEGRAL_TO_BOOLEAN,
          INTEGRAL_TO_FLOATING,
          FLOATING_TO_INTEGRAL,
          FLOATING_TO_BOOLEAN,
          FLOATING_CAST,
          FIXED_POINT_CAST,
          INTEGRAL_TO_FIXED_POINT,
          FIXED_POINT_TO_INTEGRAL,
          FIXED_POINT_TO_BOOLEAN,
          FIXED_POINT_TO_FLOATING,
          FLOATING_TO_FIXED_POINT ->
          lanes(from) == lanes(to)
              && isReal(laneOf(from))
              && isReal(laneOf(to))
              && step.kind() == ArithmeticRules.betweenReals(laneOf(from), laneOf(to));
      case BOOLEAN_TO_SIGNED_INTEGRAL -> from.isBool() && to instanceof CIntegral;
      case VECTOR_SPLAT -> to instanceof CVector vector && same(vector.elementType(), from);
      case MATRIX_CAST ->
          from instanceof CMatrix a
              && to instanceof CMatrix b
              && a.rows() == b.rows()
              && a.columns() == b.columns();
      case INTEGRAL_REAL_TO_COMPLEX, FLOATING_REAL_TO_COMPLEX ->
          to instanceof CComplex complex && same(complex.elementType(), from);
      case INTEGRAL_COMPLEX_TO_REAL, FLOATING_COMPLEX_TO_REAL ->
          from instanceof CComplex complex && same(complex.elementType(), to);
      case INTEGRAL_COMPLEX_TO_BOOLEAN, FLOATING_COMPLEX_TO_BOOLEAN ->
          from instanceof CComplex && ArithmeticRules.holdsTruth(to);
      case INTEGRAL_COMPLEX_CAST,
          FLOATING_COMPLEX_CAST,
          INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX,
          FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX ->
          from instanceof CComplex && to instanceof CComplex;
      case ZERO_TO_OCL_OPAQUE_TYPE -> to instanceof COpaque;
      case HLSL_VECTOR_TRUNCATION ->
          from instanceof CVector && lanes(to) <= lanes(from) && same(laneOf(from), laneOf(to));
      case HLSL_MATRIX_TRUNCATION ->
          from instanceof CMatrix a
              && (to instanceof CMatrix b
                  ? b.rows() <= a.rows()
                      && b.columns() <= a.columns()
                      && same(a.elementType(), b.elementType())
                  : same(a.elementType(), to));
      case HLSL_ELEMENTWISE_CAST -> from.isComplete() && to.isComplete();
      case HLSL_AGGREGATE_SPLAT_CAST -> from instanceof CIntegral || from instanceof CFloat;
      default -> false; // The kinds that cannot be lowered.
    };
  }

  /** Returns the type of the object that an operand is or refers to. */
  static CType objectOf(CType type) {
    return type instanceof CReference reference ? reference.referent() : type;
  }

  static CType laneOf(CType type) {
    return type instanceof CVector vector ? vector.elementType() : type;
  }

  /** Returns the length of a vector, and 0 for anything else. */
  static int lanes(CType type) {
    return type instanceof CVector vector ? vector.length() : 0;
  }

  private static boolean same(CType left, CType right) {
    return left.unqualified().equals(right.unqualified());
  }

  private static boolean isReal(CType type) {
    return type instanceof CIntegral || type instanceof CFloat || type instanceof CFixedPoint;
  }

  private static boolean isPointer(CType type) {
    return type instanceof CPointer || type instanceof CNullptr;
  }

  private static boolean areIndirect(CType from, CType to) {
    return (from instanceof CPointer && to instanceof CPointer)
        || (from instanceof CReference && to instanceof CReference);
  }
}
