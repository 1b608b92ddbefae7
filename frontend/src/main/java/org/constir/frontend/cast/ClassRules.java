package org.constir.frontend.cast;

import java.util.Optional;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;

/** Classifies conversions of records, references and member pointers. */
final class ClassRules {
  private ClassRules() {}

  static Conversion toRecord(Route route, CRecord to) {
    CType from = route.current();
    if (to.isUnion() && !route.isCxx()) {
      return unionMember(to, from).isPresent()
          ? route.endIfExplicit(CastKind.TO_UNION, to)
          : route.refuse("the union has no member of that type");
    }
    return derives(from, to)
        ? unambiguously(route, from, to, CastKind.DERIVED_TO_BASE, to)
        : route.unrelated();
  }

  /** Returns the member that a cast from {@code type} to a union initializes. */
  static Optional<CField> unionMember(CRecord union, CType type) {
    return union.fields().stream()
        .filter(
            field ->
                !field.isUnnamedBitField() && field.type().unqualified().equals(type.unqualified()))
        .findFirst();
  }

  static Conversion bind(Route route, CReference to) {
    if (!(route.current() instanceof CReference from)) {
      return route.refuse("only an lvalue binds to a reference without a temporary");
    }
    CType source = from.referent();
    CType target = to.referent();
    if (source.qualifiers().addressSpace() != target.qualifiers().addressSpace()) {
      return route.endIfExplicit(CastKind.ADDRESS_SPACE_CONVERSION, to);
    }
    if (!route.isExplicit() && !target.qualifiers().contains(source.qualifiers())) {
      return route.refuse("it would discard qualifiers");
    }
    boolean acceptsOperand =
        to.isRvalue() == from.isRvalue()
            || target instanceof CFunction
            || (from.isRvalue()
                && target.qualifiers().isConst()
                && !target.qualifiers().isVolatile());
    if (!route.isExplicit() && !acceptsOperand) {
      return route.needsCast();
    }
    if (Similarity.areSimilar(source, target)) {
      return Similarity.onlyAddsQualifiers(source, target)
          ? route.end(CastKind.NO_OP, to)
          : route.endIfExplicit(CastKind.NO_OP, to);
    }
    return alongHierarchy(route, source, target, to)
        .orElseGet(() -> route.endIfExplicit(CastKind.LVALUE_BIT_CAST, to));
  }

  /**
   * Converts a pointer or reference to {@code source} up or down to {@code target}, if they are
   * kin.
   */
  static Optional<Conversion> alongHierarchy(Route route, CType source, CType target, CType to) {
    if (derives(source, target)) {
      return Optional.of(unambiguously(route, source, target, CastKind.DERIVED_TO_BASE, to));
    }
    if (derives(target, source) && route.isExplicit()) {
      return Optional.of(unambiguously(route, target, source, CastKind.BASE_TO_DERIVED, to));
    }
    return Optional.empty();
  }

  static Conversion memberPointer(Route route, CType to) {
    if (to instanceof CMemberPointer && route.isNull()) {
      return route.end(CastKind.NULL_TO_MEMBER_POINTER, to);
    }
    if (to.isBool()) {
      return route.end(CastKind.MEMBER_POINTER_TO_BOOLEAN, to);
    }
    if (!(route.current() instanceof CMemberPointer from && to instanceof CMemberPointer target)
        || from.isFunction() != target.isFunction()) {
      return route.unrelated();
    }
    if (Similarity.areSimilar(from.member(), target.member())) {
      if (!route.isExplicit() && !Similarity.onlyAddsQualifiers(from.member(), target.member())) {
        return route.refuse("it would discard qualifiers");
      }
      if (from.owner().equals(target.owner())) {
        return route.end(CastKind.NO_OP, to);
      }
      if (derives(target.owner(), from.owner())) {
        return unambiguously(
            route, target.owner(), from.owner(), CastKind.BASE_TO_DERIVED_MEMBER_POINTER, to);
      }
      if (derives(from.owner(), target.owner()) && route.isExplicit()) {
        return unambiguously(
            route, from.owner(), target.owner(), CastKind.DERIVED_TO_BASE_MEMBER_POINTER, to);
      }
    }
    return route.endIfExplicit(CastKind.REINTERPRET_MEMBER_POINTER, to);
  }

  private static boolean derives(CType derived, CType base) {
    return pathCount(derived, base) > 0;
  }

  private static int pathCount(CType derived, CType base) {
    return derived instanceof CRecord child && base instanceof CRecord parent
        ? child.pathsTo(parent).size()
        : 0;
  }

  private static Conversion unambiguously(
      Route route, CType derived, CType base, CastKind kind, CType to) {
    return pathCount(derived, base) == 1
        ? route.end(kind, to)
        : route.refuse(
            "'" + base.unqualified() + "' is an ambiguous base of '" + derived.unqualified() + "'");
  }
}
