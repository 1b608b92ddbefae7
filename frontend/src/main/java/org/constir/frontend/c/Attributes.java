package org.constir.frontend.c;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** What the attributes, alignment specifiers and asm label of a declaration say about values. */
final class Attributes {
  enum Flag {
    PACKED,
    MS_STRUCT,
    WEAK,
    WEAK_REFERENCE,
    ALIAS,
    OVERLOADABLE,
    GNU_INLINE
  }

  final Set<Flag> flags = new HashSet<>();

  /** Changes to the type that the specifiers name, such as {@code vector_size}. */
  final List<UnaryOperator<CType>> typeChanges = new ArrayList<>();

  /** The greatest alignment asked for, or 0. */
  int alignment;

  /** The part of that which {@code __declspec} asked for. */
  int declspecAlignment;

  /** The argument of {@code mode}, which changes the type that is declared. */
  @Nullable Token mode;

  /** The name for the linker. */
  @Nullable String symbol;

  boolean has(Flag flag) {
    return flags.contains(flag);
  }

  void alignTo(int bytes) {
    alignment = Math.max(alignment, bytes);
  }

  void addAll(Attributes other) {
    addAllButTypeChanges(other);
    typeChanges.addAll(other.typeChanges);
  }

  void addAllButTypeChanges(Attributes other) {
    flags.addAll(other.flags);
    alignTo(other.alignment);
    mode = other.mode == null ? mode : other.mode;
    symbol = other.symbol == null ? symbol : other.symbol;
  }

  /** Applies the changes to a type, and forgets them. */
  CType change(CType type) {
    CType changed = type;
    for (UnaryOperator<CType> change : typeChanges) {
      changed = change.apply(changed);
    }
    typeChanges.clear();
    return changed;
  }
}
