package org.constir.frontend.cast;

import java.util.List;
import java.util.Optional;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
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

/** Prepares the operand of a conversion, and hands it to the rules for its family of types. */
final class Classifier {
  private Classifier() {}

  static Conversion classify(CastContext context, CType from, CType to) {
    Route route = new Route(context, from, to);
    if (context.style() == CastContext.Style.BIT_CAST) {
      return bitCast(route, to.unqualified());
    }
    if (to instanceof CVoid) {
      return route.endIfExplicit(CastKind.TO_VOID, to.unqualified());
    }
    if (to instanceof CReference reference) {
      return ClassRules.bind(route, reference);
    }
    CType operand = StepTypes.objectOf(from);
    CType goal = to instanceof CAtomic atomic ? atomic.value() : to.unqualified();
    if (goal instanceof CArray || goal instanceof CFunction) {
      return route.refuse("no value has an array or function type");
    }
    if (!goal.isComplete() || !operand.decayed().isComplete()) {
      return route.refuse("'" + (goal.isComplete() ? operand : goal) + "' is incomplete");
    }
    if (operand instanceof CArray) {
      route.step(CastKind.ARRAY_TO_POINTER_DECAY, operand.decayed());
    } else if (operand instanceof CFunction) {
      route.step(CastKind.FUNCTION_TO_POINTER_DECAY, operand.decayed());
    } else {
      route.step(CastKind.LVALUE_TO_RVALUE, operand.unqualified());
    }
    if (operand instanceof CAtomic atomic) {
      route.step(CastKind.ATOMIC_TO_NON_ATOMIC, atomic.value());
    }
    return convertValue(route, goal);
  }

  private static Conversion convertValue(Route route, CType to) {
    CType from = route.current();
    if (from.equals(to)) {
      return route.end(CastKind.NO_OP, to);
    }
    if (to instanceof CRecord record) {
      return ClassRules.toRecord(route, record);
    }
    if (to instanceof COpaque) {
      return from instanceof CIntegral && route.isNull()
          ? route.end(CastKind.ZERO_TO_OCL_OPAQUE_TYPE, to)
          : route.refuse("only the constant 0 converts to an opaque type");
    }
    if (from instanceof CMatrix || to instanceof CMatrix) {
      return VectorRules.matrix(route, to);
    }
    if (from instanceof CVector || to instanceof CVector) {
      return VectorRules.vector(route, to);
    }
    if (from instanceof CMemberPointer || to instanceof CMemberPointer) {
      return ClassRules.memberPointer(route, to);
    }
    if (from instanceof CPointer
        || from instanceof CNullptr
        || to instanceof CPointer
        || to instanceof CNullptr) {
      return PointerRules.convert(route, to);
    }
    return from.isScalar() ? ArithmeticRules.convert(route, to) : route.unrelated();
  }

  private static Conversion bitCast(Route route, CType to) {
    CType from = StepTypes.objectOf(route.current());
    if (!from.isComplete()
        || !to.isComplete()
        || to instanceof CReference
        || to instanceof CArray) {
      return route.refuse("a bit cast needs complete object types, and cannot give an array");
    }
    if (from.size() != to.size()) {
      return route.refuse("their sizes, " + from.size() + " and " + to.size() + ", differ");
    }
    return new Conversion.Allowed(
        List.of(new CastStep(CastKind.LVALUE_TO_RVALUE_BIT_CAST, route.current(), to)),
        Optional.empty());
  }
}
