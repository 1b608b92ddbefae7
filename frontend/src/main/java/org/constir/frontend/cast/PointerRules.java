package org.constir.frontend.cast;

import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Classifies conversions to and from pointers and {@code nullptr_t}. */
final class PointerRules {
  private PointerRules() {}

  static Conversion convert(Route route, CType to) {
    CType from = route.current();
    if (route.isNull()
        && (to instanceof CNullptr
            || (to instanceof CPointer && !(from instanceof CPointer && route.isExplicit())))) {
      return route.end(CastKind.NULL_TO_POINTER, to);
    }
    if (to instanceof CNullptr) {
      return route.refuse("only a null pointer constant converts to nullptr_t");
    }
    if (!(to instanceof CPointer pointer)) {
      return toNumber(route, to);
    }
    if (from instanceof CPointer source) {
      if (source.addressSpace() != pointer.addressSpace()) {
        return isFlat(source) && isFlat(pointer)
            ? route.end(CastKind.ADDRESS_SPACE_CONVERSION, to)
            : route.endIfExplicit(CastKind.ADDRESS_SPACE_CONVERSION, to);
      }
      return route.isCxx() ? inCxx(route, source, pointer) : inC(route, source, pointer);
    }
    return from instanceof CIntegral
        ? route.endIfExplicit(CastKind.INTEGRAL_TO_POINTER, to)
        : route.unrelated();
  }

  /** Microsoft's narrow and wide pointers lead to the same memory as plain ones. */
  private static boolean isFlat(CPointer pointer) {
    return pointer.addressSpace() == 0 || pointer.width().isPresent();
  }

  private static Conversion toNumber(Route route, CType to) {
    CType from = route.current();
    if (to.isBool()) {
      if (from instanceof CNullptr && !route.isExplicit()) {
        if (route.isCxx()) {
          return route.needsCast();
        }
        route.step(CastKind.NULL_TO_POINTER, to.target().voidType().pointer());
      }
      return route.end(CastKind.POINTER_TO_BOOLEAN, to);
    }
    boolean allowed =
        route.isCxx()
            ? to instanceof CInteger
            : to instanceof CIntegral && from instanceof CPointer;
    if (!allowed) {
      return route.unrelated();
    }
    if (to.size() < from.size()) {
      boolean tolerated = from instanceof CPointer && from.target().has(AbiOption.MS_EXTENSIONS);
      if (route.isCxx() && !tolerated) {
        return route.refuse("the integer is smaller than the pointer");
      }
      route.warn("loses part of the address");
    }
    return route.endIfExplicit(CastKind.POINTER_TO_INTEGRAL, to);
  }

  private static Conversion inC(Route route, CPointer from, CPointer to) {
    CType source = from.pointee();
    CType target = to.pointee();
    if (!route.isExplicit()) {
      if (!(source instanceof CVoid
          || target instanceof CVoid
          || differOnlyInPrototype(source, target)
          || source.unqualified().isCompatibleWith(target.unqualified()))) {
        if (differInSign(source, target)) {
          route.warn("changes the signedness of what is pointed to");
        } else if (source instanceof CPointer && Similarity.areSimilar(source, target)) {
          route.warn("changes qualifiers in nested pointer types");
        } else {
          return route.refuse("the pointer types are incompatible");
        }
      }
      if (!target.qualifiers().contains(source.qualifiers())) {
        route.warn("discards qualifiers");
      }
    }
    boolean onlyQualifiers = Similarity.areSimilar(from, to) && Similarity.areSimilar(to, from);
    return route.end(onlyQualifiers ? CastKind.NO_OP : CastKind.BIT_CAST, to);
  }

  /** Before C23, {@code T ()} was compatible with functions that have parameters. */
  private static boolean differOnlyInPrototype(CType left, CType right) {
    return left instanceof CFunction a
        && right instanceof CFunction b
        && !(a.hasPrototype() && b.hasPrototype())
        && a.convention().equals(b.convention())
        && a.resultType().isCompatibleWith(b.resultType());
  }

  private static boolean differInSign(CType left, CType right) {
    return left instanceof CIntegral a
        && right instanceof CIntegral b
        && a.isComplete()
        && b.isComplete()
        && (a instanceof CInteger || b instanceof CInteger)
        && a.underlying().toUnsigned().equals(b.underlying().toUnsigned());
  }

  private static Conversion inCxx(Route route, CPointer from, CPointer to) {
    CType source = from.pointee();
    CType target = to.pointee();
    if (!route.isExplicit() && !target.qualifiers().contains(source.qualifiers())) {
      return route.refuse("it would discard qualifiers");
    }
    if (Similarity.areSimilar(from, to)) {
      return Similarity.onlyAddsQualifiers(source, target)
          ? route.end(CastKind.NO_OP, to)
          : route.endIfExplicit(CastKind.NO_OP, to);
    }
    boolean functionsAreObjects = Platform.of(from.target()).isMsCompatible();
    if (target instanceof CVoid && (functionsAreObjects || !(source instanceof CFunction))) {
      return route.end(CastKind.BIT_CAST, to);
    }
    return ClassRules.alongHierarchy(route, source, target, to)
        .orElseGet(() -> route.endIfExplicit(CastKind.BIT_CAST, to));
  }
}
