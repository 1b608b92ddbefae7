package org.constir.frontend.type;

import org.jspecify.annotations.Nullable;

/**
 * What a typedef adds to a type without making it another.
 *
 * @param alignment what its {@code aligned} attribute asks for, or 0
 * @param typedef the name that the type was written with. The type is the one that this names,
 *     perhaps with more qualifiers
 */
record Sugar(int alignment, CType.@Nullable Typedef typedef) {
  static final Sugar NONE = new Sugar(0, null);

  Sugar withoutName() {
    return typedef == null ? this : new Sugar(alignment, null);
  }

  /** A name that brings a qualifier cannot spell a type without it, but a name below it may. */
  Sugar under(Qualifiers qualifiers) {
    CType.Typedef name = typedef;
    if (name == null || fits(name, qualifiers)) {
      return this;
    }
    do {
      name = name.type().sugar.typedef;
    } while (name != null && !fits(name, qualifiers));
    return new Sugar(alignment, name);
  }

  private static boolean fits(CType.Typedef name, Qualifiers qualifiers) {
    Qualifiers brought = name.type().qualifiers();
    return brought.isEmpty() || qualifiers.contains(brought);
  }
}
