package org.constir.frontend.eval.memory;

import java.util.List;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;

/**
 * A value outside memory and the stack. It does not know its source type. A value of an integer
 * type is a {@link Pointer} if it holds an address.
 */
public sealed interface Value permits Value.Int, Value.Real, Value.Lanes, Pointer, MemberPointer {
  /** An integer or a fixed-point number. */
  record Int(ApInt bits) implements Value {}

  /** A floating-point number. */
  record Real(ApFloat real) implements Value {}

  /** The parts of a complex number, or the elements of a vector or a matrix. */
  record Lanes(List<Value> lanes) implements Value {}

  static Value of(ApInt bits) {
    return new Int(bits);
  }

  static Value of(ApFloat real) {
    return new Real(real);
  }

  static Value of(List<Value> lanes) {
    return new Lanes(lanes);
  }

  static Value complex(Value real, Value imaginary) {
    return new Lanes(List.of(real, imaginary));
  }

  /** Returns a number as a value of an integer type. */
  static Value integer(CType type, long number) {
    return new Int(ApInt.of(Types.width(type), number));
  }

  /** Returns 1 or 0 as a value of an integer type. */
  static Value truth(CType type, boolean holds) {
    return integer(type, holds ? 1 : 0);
  }

  /** Returns the bits of an integer. The evaluation fails if it holds an address. */
  default ApInt bits() {
    throw new Failure(
        Kind.UNKNOWN_ADDRESS, "the numeric value of %s is not known before linking", this);
  }

  /** Returns the number of a value whose type is known to be floating. */
  default ApFloat real() {
    throw new AssertionError(this);
  }

  /** Returns the lanes of a value whose type is known to have them. */
  default List<Value> lanes() {
    throw new AssertionError(this);
  }
}
