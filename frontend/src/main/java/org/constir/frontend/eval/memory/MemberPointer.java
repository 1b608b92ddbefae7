package org.constir.frontend.eval.memory;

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
public record MemberPointer(@Nullable CField field, @Nullable Function method) implements Value {
  public static final MemberPointer NULL = new MemberPointer(null, null);

  public boolean isNull() {
    return field == null && method == null;
  }

  /** Returns the class that declares the member. */
  public CRecord owner() {
    return field != null
        ? field.owner()
        : (CRecord)
            ((CPointer) requireNonNull(method).self().orElseThrow().type()).pointee().unqualified();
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
