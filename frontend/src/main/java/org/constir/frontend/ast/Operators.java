package org.constir.frontend.ast;

import static org.constir.frontend.ast.Conversions.implicit;
import static org.constir.frontend.ast.Conversions.isNullPointerConstant;
import static org.constir.frontend.ast.Conversions.promote;
import static org.constir.frontend.ast.Conversions.rvalue;

import org.constir.frontend.cast.CastContext;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.cast.Conversion;
import org.constir.frontend.cast.Promotions;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.CVoid;
import org.jspecify.annotations.Nullable;

/** Types the unary and binary operators. */
final class Operators {
  private Operators() {}

  static Expr unary(Site site, UnaryOperator operator, Expr operand) {
    return switch (operator) {
      case PLUS, NEGATE, COMPLEMENT -> arithmetic(site, operator, promote(site, operand));
      case NOT -> not(site, operand);
      case ADDRESS_OF -> Accesses.addressOf(site, operand);
      case DEREFERENCE -> Accesses.dereference(site, operand);
      case REAL, IMAGINARY -> Accesses.part(site, operand, operator == UnaryOperator.IMAGINARY);
      case PRE_INCREMENT -> Assignments.increment(site, BinaryOperator.ADD, operand, false);
      case PRE_DECREMENT -> Assignments.increment(site, BinaryOperator.SUBTRACT, operand, false);
      case POST_INCREMENT -> Assignments.increment(site, BinaryOperator.ADD, operand, true);
      case POST_DECREMENT -> Assignments.increment(site, BinaryOperator.SUBTRACT, operand, true);
    };
  }

  private static Expr arithmetic(Site site, UnaryOperator operator, Expr value) {
    CType type = value.type();
    CType lane = type instanceof CVector vector ? vector.elementType() : type;
    boolean allowed =
        operator == UnaryOperator.COMPLEMENT
            ? lane instanceof CInteger || lane instanceof CComplex
            : lane.isArithmetic()
                || (operator == UnaryOperator.PLUS && site.isCxx() && type instanceof CPointer);
    if (!allowed) {
      throw site.error("invalid operand of type '" + type + "' to a unary operator");
    }
    return operator == UnaryOperator.PLUS
        ? Conversions.step(value, CastKind.NO_OP, type, value)
        : new Expr.Unary(site.position(), type, Expr.Category.RVALUE, operator, value);
  }

  private static Expr not(Site site, Expr operand) {
    if (operand.type() instanceof CVector) {
      return againstZero(site, BinaryOperator.EQUAL, operand);
    }
    return new Expr.Unary(
        site.position(),
        site.truthType(),
        Expr.Category.RVALUE,
        UnaryOperator.NOT,
        Conversions.condition(site, operand));
  }

  private static Expr againstZero(Site site, BinaryOperator comparison, Expr e) {
    return binary(site, comparison, e, new Expr.Zero(site.position(), e.type().unqualified()));
  }

  static Expr binary(Site site, BinaryOperator operator, Expr left, Expr right) {
    if (operator == BinaryOperator.COMMA) {
      Expr result = site.isCxx() && right.bitField().isEmpty() ? right : rvalue(site, right);
      return node(site, result.type(), operator, Conversions.discard(left), result);
    }
    if (operator == BinaryOperator.LOGICAL_AND || operator == BinaryOperator.LOGICAL_OR) {
      return logical(site, operator, left, right);
    }
    if (left.type() instanceof CVector || right.type() instanceof CVector) {
      return Vectors.binary(site, operator, rvalue(site, left), rvalue(site, right));
    }
    Expr a = promote(site, left);
    Expr b = promote(site, right);
    if (a.type().isArithmetic() && b.type().isArithmetic()) {
      return numeric(site, operator, a, b);
    }
    return operator.isComparison()
        ? compareOthers(site, operator, a, b)
        : pointerArithmetic(site, operator, a, b);
  }

  private static Expr logical(Site site, BinaryOperator operator, Expr left, Expr right) {
    if (left.type() instanceof CVector && right.type() instanceof CVector) {
      return binary(
          site,
          operator == BinaryOperator.LOGICAL_AND ? BinaryOperator.AND : BinaryOperator.OR,
          againstZero(site, BinaryOperator.NOT_EQUAL, left),
          againstZero(site, BinaryOperator.NOT_EQUAL, right));
    }
    return node(
        site,
        site.truthType(),
        operator,
        Conversions.condition(site, left),
        Conversions.condition(site, right));
  }

  private static Expr numeric(Site site, BinaryOperator operator, Expr a, Expr b) {
    if (operator.isShift()) {
      if (!(b.type() instanceof CInteger
          && (a.type() instanceof CInteger || a.type() instanceof CFixedPoint))) {
        throw invalid(site, operator, a, b);
      }
      return node(site, a.type(), operator, a, b);
    }
    CType common =
        Promotions.commonType(a.type(), b.type(), site.language())
            .orElseThrow(() -> invalid(site, operator, a, b));
    if ((needsIntegers(operator) && !(common instanceof CInteger))
        || (common instanceof CComplex && operator.isComparison() && !operator.isEquality())) {
      throw invalid(site, operator, a, b);
    }
    CType result = operator.isComparison() ? site.truthType() : common;
    if (common instanceof CFixedPoint) {
      return node(site, result, operator, a, b);
    }
    return node(
        site,
        result,
        operator,
        toCommon(site, operator, a, b, common),
        toCommon(site, operator, b, a, common));
  }

  /** Beside a complex float, a real stays real: a zero imaginary part would change infinities. */
  private static Expr toCommon(
      Site site, BinaryOperator operator, Expr e, Expr other, CType common) {
    boolean staysReal =
        !operator.isComparison()
            && !(e.type() instanceof CComplex)
            && other.type() instanceof CComplex complex
            && complex.elementType() instanceof CFloat;
    CType goal = staysReal ? ((CComplex) common).elementType() : common;
    return e.type() instanceof CFloat && goal instanceof CFloat && !e.type().equals(goal)
        ? Conversions.step(e, CastKind.FLOATING_CAST, goal, e)
        : implicit(site, e, goal);
  }

  static boolean needsIntegers(BinaryOperator operator) {
    return switch (operator) {
      case REMAINDER, SHIFT_LEFT, SHIFT_RIGHT, AND, OR, XOR -> true;
      default -> false;
    };
  }

  private static Expr pointerArithmetic(Site site, BinaryOperator operator, Expr a, Expr b) {
    boolean adds = operator == BinaryOperator.ADD;
    if (adds && a.type() instanceof CInteger && b.type() instanceof CPointer) {
      // The node has the pointer first, but the index is still evaluated first.
      Expr.Saved index = new Expr.Saved(a);
      return new Expr.Let(site.position(), index, a, pointerArithmetic(site, operator, b, index));
    }
    if (!(a.type() instanceof CPointer pointer) || !(adds || operator == BinaryOperator.SUBTRACT)) {
      throw invalid(site, operator, a, b);
    }
    CType pointee = pointer.pointee();
    if (!pointee.isComplete()
        && (site.isCxx() || !(pointee instanceof CVoid || pointee instanceof CFunction))) {
      throw site.error("arithmetic on a pointer to the incomplete type '" + pointee + "'");
    }
    if (b.type() instanceof CInteger) {
      return node(site, pointer, operator, a, b);
    }
    if (!adds
        && b.type() instanceof CPointer other
        && pointee.unqualified().isCompatibleWith(other.pointee().unqualified())) {
      return node(site, site.target().ptrdiffType(), operator, a, b);
    }
    throw invalid(site, operator, a, b);
  }

  private static Expr compareOthers(Site site, BinaryOperator operator, Expr a, Expr b) {
    CType common =
        a.type() instanceof CEnum && a.type().equals(b.type())
            ? a.type()
            : commonPointer(site, a, b);
    if (common == null
        || (!operator.isEquality()
            && (common instanceof CMemberPointer || common instanceof CNullptr))) {
      throw invalid(site, operator, a, b);
    }
    return node(
        site,
        site.truthType(),
        operator,
        Conversions.explicit(site, a, common),
        Conversions.explicit(site, b, common));
  }

  /** Returns the type in which two operands of a comparison or a conditional meet, if pointers. */
  static @Nullable CType commonPointer(Site site, Expr a, Expr b) {
    CType left = a.type();
    CType right = b.type();
    if (isAddress(left)
        && isNullPointerConstant(site, b)
        && !(left instanceof CNullptr && right instanceof CPointer)) {
      return left;
    }
    if (isAddress(right) && isNullPointerConstant(site, a)) {
      return right;
    }
    if (left.equals(right)) {
      return isAddress(left) ? left : null;
    }
    if (left instanceof CPointer p
        && right instanceof CPointer q
        && p.addressSpace() == q.addressSpace()) {
      CType pointee = commonPointee(site, p.pointee().unqualified(), q.pointee().unqualified());
      return pointee == null
          ? null
          : pointee.qualified(p.pointee().qualifiers().with(q.pointee().qualifiers())).pointer();
    }
    if (left instanceof CMemberPointer && right instanceof CMemberPointer) {
      CastContext context = CastContext.implicit(site.language());
      if (context.classify(left, right) instanceof Conversion.Allowed) {
        return right;
      }
      return context.classify(right, left) instanceof Conversion.Allowed ? left : null;
    }
    if (!site.isCxx()
        && ((left instanceof CPointer && right instanceof CIntegral)
            || (right instanceof CPointer && left instanceof CIntegral))) {
      site.warn("a pointer meets an integer: '" + left + "' and '" + right + "'");
      return left instanceof CPointer ? left : right;
    }
    return null;
  }

  private static @Nullable CType commonPointee(Site site, CType a, CType b) {
    CType nothing = site.target().voidType();
    if (a instanceof CVoid || b instanceof CVoid) {
      return nothing;
    }
    if (a.isCompatibleWith(b)) {
      return a.composite(b).orElseThrow();
    }
    if (!site.isCxx()) {
      site.warn("pointers to the distinct types '" + a + "' and '" + b + "'");
      return nothing;
    }
    if (a instanceof CRecord x && b instanceof CRecord y) {
      if (!x.pathsTo(y).isEmpty()) {
        return y;
      }
      return y.pathsTo(x).isEmpty() ? null : x;
    }
    return null;
  }

  private static boolean isAddress(CType type) {
    return type instanceof CPointer || type instanceof CNullptr || type instanceof CMemberPointer;
  }

  static Expr node(Site site, CType type, BinaryOperator operator, Expr a, Expr b) {
    return new Expr.Binary(site.position(), type, operator, a, b);
  }

  static AstException invalid(Site site, BinaryOperator operator, Expr a, Expr b) {
    return site.error(
        "invalid operands to '%s': '%s' and '%s'"
            .formatted(operator.spelling(), a.type(), b.type()));
  }
}
