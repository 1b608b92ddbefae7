package org.constir.frontend.c;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.jspecify.annotations.Nullable;

/** What the attributes, alignment specifiers and asm label of a declaration say about it. */
final class Attributes {
  enum Flag {
    PACKED,
    MS_STRUCT,
    GCC_STRUCT,
    TRANSPARENT_UNION,
    WEAK,
    /** Weak unless this unit defines it. */
    WEAK_IMPORT,
    WEAK_REFERENCE,
    ALIAS,
    IFUNC,
    COMMON,
    SELECT_ANY,
    INTERNAL,
    DLL_IMPORT,
    DLL_EXPORT,
    /** {@code dllimport} implies this, even on the targets that otherwise ignore it. */
    EXTERN,
    THREAD,
    USED,
    GNU_INLINE
  }

  enum Visibility {
    DEFAULT,
    HIDDEN,
    PROTECTED;

    /** Returns the visibility of this name, of which GCC's {@code internal} is hidden. */
    static Visibility named(Token at, String name) {
      return switch (name) {
        case "default" -> DEFAULT;
        case "hidden", "internal" -> HIDDEN;
        case "protected" -> PROTECTED;
        default -> throw at.error("a visibility is default, hidden, internal or protected");
      };
    }
  }

  final Set<Flag> flags = EnumSet.noneOf(Flag.class);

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

  /** The symbol that {@code alias}, {@code ifunc} or {@code weakref} names. */
  @Nullable String target;

  @Nullable String section;
  @Nullable Visibility visibility;
  CallingConvention convention = CallingConvention.DEFAULT;

  /** An attribute with which a function may be declared, but not used. */
  @Nullable Token unsupported;

  boolean has(Flag flag) {
    return flags.contains(flag);
  }

  void alignTo(int bytes) {
    alignment = Math.max(alignment, bytes);
  }

  /** Returns whether what is declared stands for another symbol. */
  boolean redirects() {
    return has(Flag.ALIAS) || has(Flag.IFUNC) || has(Flag.WEAK_REFERENCE);
  }

  void addAll(Attributes other) {
    addThoseOfDeclaration(other);
    typeChanges.addAll(other.typeChanges);
    convention = convention.with(other.convention);
  }

  /** Adds those that mean the same wherever in a declaration they stand. */
  void addThoseOfDeclaration(Attributes other) {
    flags.addAll(other.flags);
    alignTo(other.alignment);
    mode = other.mode == null ? mode : other.mode;
    symbol = other.symbol == null ? symbol : other.symbol;
    target = target == null ? other.target : target;
    section = section == null ? other.section : section;
    visibility = visibility == null ? other.visibility : visibility;
    unsupported = unsupported == null ? other.unsupported : unsupported;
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
