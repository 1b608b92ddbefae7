package org.constir.frontend.cast;

import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;

/** Compares types that may differ in their qualifiers at each level of indirection. */
final class Similarity {
  private Similarity() {}

  /**
   * Returns whether the types are the same but for qualifiers, and array lengths that {@code right}
   * drops.
   */
  static boolean areSimilar(CType left, CType right) {
    if (left instanceof CPointer a && right instanceof CPointer b) {
      return a.addressSpace() == b.addressSpace() && areSimilar(a.pointee(), b.pointee());
    }
    if (left instanceof CMemberPointer a && right instanceof CMemberPointer b) {
      return a.owner().equals(b.owner()) && areSimilar(a.member(), b.member());
    }
    if (left instanceof CArray a && right instanceof CArray b) {
      return (a.length().equals(b.length()) || !b.isComplete())
          && areSimilar(a.elementType(), b.elementType());
    }
    return left.unqualified().equals(right.unqualified());
  }

  /**
   * Returns whether a pointer to {@code from} safely converts to a pointer to the similar type
   * {@code to}: nothing is dropped, and every level above one that gains a qualifier is {@code
   * const}.
   */
  static boolean onlyAddsQualifiers(CType from, CType to) {
    if (!to.qualifiers().contains(from.qualifiers())) {
      return false;
    }
    if (from instanceof CArray a && to instanceof CArray b) {
      return onlyAddsQualifiers(a.elementType(), b.elementType());
    }
    if (from.unqualified().equals(to.unqualified())) {
      return true;
    }
    return to.qualifiers().isConst() && onlyAddsQualifiers(pointee(from), pointee(to));
  }

  private static CType pointee(CType type) {
    return type instanceof CMemberPointer pointer ? pointer.member() : ((CPointer) type).pointee();
  }
}
