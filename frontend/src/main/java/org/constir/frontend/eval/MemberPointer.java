package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Function;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.jspecify.annotations.Nullable;

/**
 * A pointer to a member. Converting it changes only its type, from which its adjustment follows.
 *
 * @param field the data member, if it points to one
 * @param method the member function, if it points to one
 */
record MemberPointer(@Nullable CField field, @Nullable Function method) {
  static final MemberPointer NULL = new MemberPointer(null, null);

  boolean isNull() {
    return field == null && method == null;
  }

  /** Returns the class that declares the member. */
  CRecord owner() {
    return field != null
        ? field.owner()
        : (CRecord)
            ((CPointer) requireNonNull(method).self().orElseThrow().type()).pointee().unqualified();
  }

  /** Returns where the member's class starts within {@code view}, which is a base or derived. */
  long adjustment(CRecord view) {
    CRecord owner = owner();
    if (owner.equals(view)) {
      return 0;
    }
    return view.pathsTo(owner).isEmpty() ? -owner.offsetOf(view) : view.offsetOf(owner);
  }

  @Override
  public String toString() {
    return isNull()
        ? "nullptr"
        : "&"
            + owner().tag()
            + "::"
            + (field != null ? field.name() : requireNonNull(method).name());
  }
}
