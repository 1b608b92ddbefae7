package org.constir.frontend.eval.base;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.COpaque;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;

/** Remembers the answers that take a walk through all of a type's subobjects. */
public final class TypeCache {
  private final Map<CType, Boolean> hiddenValues = new HashMap<>();
  private final Map<CType, Boolean> mutableMembers = new HashMap<>();

  public boolean hasMutableMember(CType type) {
    return mutableMembers.computeIfAbsent(type, Types::hasMutableMember);
  }

  /** Returns whether an object of the type holds something that zero bytes cannot stand for. */
  public boolean needsHiddenValues(CType type) {
    return hiddenValues.computeIfAbsent(type, whole -> Types.contains(whole, TypeCache::isHidden));
  }

  public static Failure hiddenValues(CType type) {
    return new Failure(
        Kind.UNSUPPORTED,
        "'%s' holds a virtual table pointer, a handle or a null that is not zero",
        type);
  }

  private static boolean isHidden(CType type) {
    return type instanceof COpaque
        || (type instanceof CRecord record && record.isPolymorphic())
        || (type instanceof CPointer && Types.nullAddress(type) != 0);
  }
}
