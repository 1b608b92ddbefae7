package org.constir.frontend.ast;

import java.util.List;
import org.constir.frontend.cast.CastContext;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.cast.CastStep;
import org.constir.frontend.cast.Conversion;
import org.constir.frontend.cast.Promotions;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.COpaque;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Inserts the cast nodes that take an operand to the type that its use needs. */
final class Conversions {
  private Conversions() {}

  /** Reads an object, or lets an array or a function decay. */
  static Expr rvalue(Site site, Expr e) {
    CType type = site.own(e.type());
    Expr value = e;
    if (type instanceof CArray) {
      return step(e, CastKind.ARRAY_TO_POINTER_DECAY, type.decayed(), object(site, e));
    } else if (type instanceof CFunction) {
      return step(e, CastKind.FUNCTION_TO_POINTER_DECAY, type.decayed(), e);
    } else if (type instanceof CVoid) {
      return e.isObject() ? discard(e) : e;
    } else if (e.isObject()) {
      Expr direct = assignedValue(e);
      value =
          direct != e
              ? direct
              : step(e, CastKind.LVALUE_TO_RVALUE, site.complete(type).unqualified(), e);
    }
    return value.type() instanceof CAtomic atomic
        ? step(e, CastKind.ATOMIC_TO_NON_ATOMIC, atomic.value(), value)
        : value;
  }

  /** Spares the target of a C++ assignment from needing an address, when only the value is used. */
  private static Expr assignedValue(Expr e) {
    if (e instanceof Expr.Let let && let.operand(2) instanceof Expr.Assignment) {
      return new Expr.Let(
          e.position(), (Expr.Saved) e.operand(0), e.operand(1), assignedValue(e.operand(2)));
    }
    return e instanceof Expr.Assignment && e.isObject()
        ? new Expr.Assignment(
            e.position(), e.type().unqualified(), Expr.Assignment.Result.NEW_VALUE, e.children())
        : e;
  }

  static Expr discard(Expr e) {
    return e.type() instanceof CVoid && !e.isObject()
        ? e
        : step(e, CastKind.TO_VOID, e.type().target().voidType(), assignedValue(e));
  }

  /** Returns an expression that designates an object, making a temporary for a value. */
  static Expr object(Site site, Expr e) {
    return e.isObject()
        ? e
        : new Expr.Temporary(
            e.position(), site.complete(e.type()), Expr.Temporary.Origin.MATERIALIZED, e);
  }

  static Expr step(Expr at, CastKind kind, CType to, Expr operand) {
    return new Expr.Cast(at.position(), to, Expr.Category.RVALUE, kind, operand, true);
  }

  static Expr promote(Site site, Expr e) {
    Expr value = rvalue(site, e);
    if (!value.type().isArithmetic()) {
      return value;
    }
    return implicit(
        site,
        value,
        value.bitField().isPresent()
            ? Promotions.promote(value.bitField().get(), site.language())
            : Promotions.promote(value.type(), site.language()));
  }

  /** Converts the operand of {@code if}, {@code !} and the like to bool. */
  static Expr condition(Site site, Expr e) {
    Expr value = rvalue(site, e);
    if (!value.type().isScalar() || (value.type() instanceof CEnum type && type.isScoped())) {
      throw site.error("a condition must be a scalar, not a '" + value.type() + "'");
    }
    return value.type().isBool() ? value : explicit(site, value, site.target().boolType());
  }

  static Expr implicit(Site site, Expr e, CType to) {
    return convert(site, CastContext.implicit(site.language()), e, to);
  }

  static Expr explicit(Site site, Expr e, CType to) {
    if (to instanceof CVoid) {
      return discard(e);
    }
    Expr result = convert(site, CastContext.explicit(site.language()), e, to);
    if (to instanceof CReference) {
      return result.operand(0);
    }
    // A cast that changes nothing still hides a bit-field's width, and a typedef's alignment.
    return result.bitField().isPresent() || result.type().alignment() != to.alignment()
        ? step(result, CastKind.NO_OP, to.unqualified(), result)
        : result;
  }

  static Expr bitCast(Site site, Expr e, CType to) {
    steps(site, CastContext.bitCast(site.language()), e.type(), to);
    return new Expr.Cast(
        site.position(),
        to.unqualified(),
        Expr.Category.RVALUE,
        CastKind.LVALUE_TO_RVALUE_BIT_CAST,
        addressable(site, e),
        false);
  }

  /** Converts an initializer, which unlike other operands may give an array its value. */
  static Expr initializer(Site site, Expr e, CType to) {
    if (!(site.own(to) instanceof CArray array)) {
      return implicit(site, e, to);
    }
    if (e instanceof Expr.StringLiteral && holdsString(array, e)) {
      long length = ((CArray) e.type()).length().orElseThrow();
      if (length - (site.isCxx() ? 0 : 1) > array.length().orElse(length)) {
        String message = "the string is too long for '" + to + "'";
        if (site.isCxx()) {
          throw site.error(message);
        }
        site.warn(message);
      }
      return step(
          e,
          CastKind.LVALUE_TO_RVALUE,
          array.elementType().array(array.length().orElse(length)),
          e);
    }
    boolean literal = e instanceof Expr.Temporary && e.category() == Expr.Category.LVALUE;
    Expr value = literal ? e.operand(0) : e;
    if (value.isObject() || !value.type().unqualified().isCompatibleWith(to.unqualified())) {
      throw site.error(
          "cannot initialize '" + to + "' with '" + e.type() + "': it needs a braced list");
    }
    return value;
  }

  static boolean holdsString(CArray array, Expr e) {
    if (!(e instanceof Expr.StringLiteral && array.elementType() instanceof CInteger element)) {
      return false;
    }
    CType unit = ((CArray) e.type()).elementType().unqualified();
    return unit.size() == 1
        ? element.width() == Byte.SIZE && !element.isBitPrecise()
        : unit.equals(element.unqualified());
  }

  private static Expr convert(Site site, CastContext context, Expr e, CType to) {
    if (site.own(to) instanceof CReference reference) {
      return e.type().equals(to) ? e : bind(site, context, e, reference);
    }
    Expr value = rvalue(site, e);
    if (value.type().equals(to.unqualified())) {
      return value;
    }
    CType goal = to instanceof CAtomic atomic ? atomic.value() : to;
    boolean isNull =
        (goal instanceof CPointer
                || goal instanceof CNullptr
                || goal instanceof CMemberPointer
                || goal instanceof COpaque)
            && isNullPointerConstant(site, value);
    boolean implicit = context.style() == CastContext.Style.IMPLICIT;
    for (CastStep step : steps(site, context.withNullPointerConstant(isNull), value.type(), to)) {
      value =
          new Expr.Cast(
              implicit ? e.position() : site.position(),
              step.to(),
              Expr.Category.RVALUE,
              step.kind(),
              value,
              implicit);
    }
    return value;
  }

  private static Expr bind(Site site, CastContext context, Expr e, CReference to) {
    CType referent = to.referent();
    boolean explicit = context.style() == CastContext.Style.EXPLICIT;
    boolean related =
        e.type().unqualified().equals(referent.unqualified())
            || (e.type() instanceof CRecord && referent instanceof CRecord);
    boolean takesTemporary = to.isRvalue() || referent.qualifiers().isConst();
    // A cast reinterprets an object only if no conversion to a temporary would do.
    boolean reinterprets =
        explicit
            && !(takesTemporary
                && CastContext.implicit(site.language()).classify(e.type(), referent)
                    instanceof Conversion.Allowed);
    Expr object = e;
    if (!e.isObject() || e.bitField().isPresent() || !(related || reinterprets)) {
      if (!takesTemporary) {
        throw site.error("'" + to + "' cannot bind to this '" + e.type() + "'");
      }
      Expr value = related && !e.isObject() ? e : convert(site, context, e, referent);
      object =
          new Expr.Temporary(
              e.position(),
              value.type().qualified(referent.qualifiers()),
              Expr.Temporary.Origin.MATERIALIZED,
              value);
    }
    CType from =
        object.category() == Expr.Category.LVALUE
            ? object.type().reference()
            : object.type().rvalueReference();
    for (CastStep step : steps(site, context, from, to)) {
      object =
          new Expr.Cast(
              site.position(),
              ((CReference) step.to()).referent(),
              categoryOf(to),
              step.kind(),
              object,
              !explicit);
    }
    return new Expr.Binding(e.position(), to, object);
  }

  /** Returns the category of a call or cast whose declared type is {@code type}. */
  static Expr.Category categoryOf(CType type) {
    if (!(type instanceof CReference reference)) {
      return Expr.Category.RVALUE;
    }
    return reference.isRvalue() ? Expr.Category.XVALUE : Expr.Category.LVALUE;
  }

  static CType withoutReference(CType type) {
    return type instanceof CReference reference ? reference.referent() : type;
  }

  /** Returns the subobject of class {@code base}, which may be the object's own class. */
  static Expr asBase(Site site, Expr e, CRecord base) {
    Expr object = object(site, e);
    if (object.type().unqualified().equals(base.unqualified())) {
      return object;
    }
    CType view = base.unqualified().qualified(object.type().qualifiers());
    steps(site, CastContext.implicit(site.language()), object.type().reference(), view.reference());
    return new Expr.Cast(
        site.position(), view, object.category(), CastKind.DERIVED_TO_BASE, object, true);
  }

  private static Expr addressable(Site site, Expr e) {
    return object(site, e.bitField().isPresent() ? rvalue(site, e) : e);
  }

  private static List<CastStep> steps(Site site, CastContext context, CType from, CType to) {
    Conversion conversion = context.classify(from, to);
    if (conversion instanceof Conversion.Refused refused) {
      throw site.error(refused.reason());
    }
    Conversion.Allowed allowed = conversion.orElseThrow();
    allowed.warning().ifPresent(site::warn);
    return allowed.steps();
  }

  static boolean isNullPointerConstant(Site site, Expr value) {
    if (value.type() instanceof CNullptr) {
      return true;
    }
    if (site.isCxx()) {
      return value instanceof Expr.IntegerLiteral literal
          && literal.value().isZero()
          && value.type() instanceof CInteger
          && !value.type().isBool();
    }
    Expr number = value;
    if (value instanceof Expr.Cast && value.type().equals(site.target().voidType().pointer())) {
      number = value.operand(0);
    }
    if (number instanceof Expr.IntegerLiteral literal) {
      return number.type() instanceof CIntegral && literal.value().isZero();
    }
    if (!(number.type() instanceof CIntegral)
        || !number.walk().allMatch(Conversions::mayBeInIntegerConstant)) {
      return false;
    }
    try {
      return site.integers().evaluate(number).signum() == 0;
    } catch (AstException notConstant) {
      return false;
    }
  }

  /** C's integer constant expressions are fewer than those that fold, and macros test for that. */
  private static boolean mayBeInIntegerConstant(AstNode node) {
    if (node instanceof Expr.Name name) {
      return name.declaration() instanceof Variable
          && name.declaration().is(Declaration.Trait.CONSTEXPR);
    }
    if (node instanceof Expr.Cast cast && cast.kind() == CastKind.FLOATING_TO_INTEGRAL) {
      return cast.operand(0) instanceof Expr.FloatLiteral;
    }
    return node instanceof Expr.FloatLiteral
        || (node instanceof Expr e
            && e.type() instanceof CIntegral
            && !(e instanceof Expr.Temporary || e instanceof Expr.Statements));
  }
}
