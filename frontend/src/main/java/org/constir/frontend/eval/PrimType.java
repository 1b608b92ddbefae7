package org.constir.frontend.eval;

import java.util.Optional;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;

/** The types whose values live on the evaluator's stack. All other values live in memory. */
public enum PrimType {
  /** {@code bool}. */
  BOOL,
  /** A signed integer or enum of 8 bits. */
  SINT8,
  /** An unsigned integer or enum of 8 bits. */
  UINT8,
  /** A signed integer or enum of 16 bits. */
  SINT16,
  /** An unsigned integer or enum of 16 bits. */
  UINT16,
  /** A signed integer or enum of 32 bits. */
  SINT32,
  /** An unsigned integer or enum of 32 bits. */
  UINT32,
  /** A signed integer or enum of 64 bits. */
  SINT64,
  /** An unsigned integer or enum of 64 bits. */
  UINT64,
  /** A signed integer of any other width. */
  INT_APS,
  /** An unsigned integer of any other width. */
  INT_AP,
  /** Any real floating type. */
  FLOAT,
  /** A fixed-point type. */
  FIXED_POINT,
  /** A pointer or reference to an object or a function, or {@code nullptr_t}. */
  PTR,
  /** A pointer to a member. */
  MEMBER_PTR;

  /** Returns how a complete type's values are held, or nothing if they are not primitive. */
  public static Optional<PrimType> classify(CType type) {
    CType plain = type instanceof CAtomic atomic ? atomic.value() : type;
    if (plain instanceof CIntegral integer) {
      return Optional.of(ofInteger(integer));
    } else if (plain instanceof CFloat) {
      return Optional.of(FLOAT);
    } else if (plain instanceof CFixedPoint) {
      return Optional.of(FIXED_POINT);
    } else if (plain instanceof CMemberPointer) {
      return Optional.of(MEMBER_PTR);
    }
    return plain instanceof CPointer || plain instanceof CReference || plain instanceof CNullptr
        ? Optional.of(PTR)
        : Optional.empty();
  }

  /**
   * Returns how a primitive type's values are held.
   *
   * @throws IllegalArgumentException for void, arrays, records, vectors and complex types
   */
  public static PrimType classifyPrim(CType type) {
    return classify(type)
        .orElseThrow(() -> new IllegalArgumentException("'" + type + "' is not primitive"));
  }

  private static PrimType ofInteger(CIntegral type) {
    boolean signed = type.isSigned();
    return switch (type.width()) {
      case 8 -> signed ? SINT8 : UINT8;
      case 16 -> signed ? SINT16 : UINT16;
      case 32 -> signed ? SINT32 : UINT32;
      case 64 -> signed ? SINT64 : UINT64;
      default -> type.underlying().isBool() ? BOOL : signed ? INT_APS : INT_AP;
    };
  }
}
