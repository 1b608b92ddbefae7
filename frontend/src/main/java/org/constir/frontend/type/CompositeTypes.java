package org.constir.frontend.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** C's rules for compatible types, and the composite of two that are. */
final class CompositeTypes {
  private CompositeTypes() {}

  static @Nullable CType of(CType left, CType right) {
    if (left.equals(right)) {
      return left;
    }
    if (left instanceof CArray a && right instanceof CArray b) {
      return ofArrays(a, b);
    }
    if (!left.qualifiers().equals(right.qualifiers())) {
      return null;
    }
    CType composite = ofUnqualified(left.unqualified(), right.unqualified());
    return composite == null ? null : composite.qualified(left.qualifiers());
  }

  private static @Nullable CType ofUnqualified(CType left, CType right) {
    if (left instanceof CPointer a && right instanceof CPointer b) {
      CType pointee = of(a.pointee(), b.pointee());
      return pointee == null ? null : pointee.pointer();
    }
    if (left instanceof CAtomic a && right instanceof CAtomic b) {
      CType value = of(a.value(), b.value());
      return value == null ? null : value.atomic();
    }
    if (left instanceof CFunction a && right instanceof CFunction b) {
      return ofFunctions(a, b);
    }
    if (left instanceof CVector a && right instanceof CVector b) {
      return a.length() == b.length() && a.elementType().equals(b.elementType()) ? left : null;
    }
    if (isEnumOver(left, right)) {
      return right;
    }
    return isEnumOver(right, left) ? left : null;
  }

  private static boolean isEnumOver(CType type, CType integer) {
    return type instanceof CEnum enumeration
        && enumeration.isComplete()
        && enumeration.underlying().equals(integer);
  }

  private static @Nullable CType ofArrays(CArray left, CArray right) {
    CType element = of(left.elementType(), right.elementType());
    if (element == null
        || (left.isComplete() && right.isComplete() && !left.length().equals(right.length()))) {
      return null;
    }
    return new CArray(element, (left.isComplete() ? left : right).length().orElse(CArray.UNSIZED));
  }

  private static @Nullable CType ofFunctions(CFunction left, CFunction right) {
    CType result = of(left.resultType(), right.resultType());
    if (result == null
        || left.isVariadic() != right.isVariadic()
        || left.parameterTypes().size() != right.parameterTypes().size()) {
      return null;
    }
    List<CType> parameters = new ArrayList<>();
    for (int i = 0; i < left.parameterTypes().size(); i++) {
      CType parameter = of(left.parameterTypes().get(i), right.parameterTypes().get(i));
      if (parameter == null) {
        return null;
      }
      parameters.add(parameter);
    }
    return result.function(parameters, left.isVariadic());
  }
}
