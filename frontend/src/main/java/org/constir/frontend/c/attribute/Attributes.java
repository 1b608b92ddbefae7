package org.constir.frontend.c.attribute;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.jspecify.annotations.Nullable;

/** What the attributes, alignment specifiers and asm label of a declaration say about it. */
public final class Attributes {
  public enum Flag {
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

  public enum Visibility {
    DEFAULT,
    HIDDEN,
    PROTECTED;

    /** Returns the visibility of this name, of which GCC's {@code internal} is hidden. */
    public static Visibility named(Token at, String name) {
      return switch (name) {
        case "default" -> DEFAULT;
        case "hidden", "internal" -> HIDDEN;
        case "protected" -> PROTECTED;
        default -> throw at.error("a visibility is default, hidden, internal or protected");
      };
    }
  }

  public final Set<Flag> flags = EnumSet.noneOf(Flag.class);

  /** Changes to the type that the specifiers name, such as {@code vector_size}. */
  public final List<UnaryOperator<CType>> typeChanges = new ArrayList<>();

  /** The greatest alignment asked for, or 0. */
  public int alignment;

  /** The part of that which {@code __declspec} asked for. */
  public int declspecAlignment;

  /** The argument of {@code mode}, which changes the type that is declared. */
  public @Nullable Token mode;

  /** The name for the linker. */
  public @Nullable String symbol;

  /** The symbol that {@code alias}, {@code ifunc} or {@code weakref} names. */
  public @Nullable String target;

  public @Nullable String section;
  public @Nullable Visibility visibility;
  public CallingConvention convention = CallingConvention.DEFAULT;

  /** An attribute with which a function may be declared, but not used. */
  public @Nullable Token unsupported;

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  public void alignTo(int bytes) {
    alignment = Math.max(alignment, bytes);
  }

  /** Returns whether what is declared stands for another symbol. */
  public boolean redirects() {
    return has(Flag.ALIAS) || has(Flag.IFUNC) || has(Flag.WEAK_REFERENCE);
  }

  public void addAll(Attributes other) {
    addThoseOfDeclaration(other);
    typeChanges.addAll(other.typeChanges);
    convention = convention.with(other.convention);
  }

  /** Adds those that mean the same wherever in a declaration they stand. */
  public void addThoseOfDeclaration(Attributes other) {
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
  public CType change(CType type) {
    CType changed = type;
    for (UnaryOperator<CType> change : typeChanges) {
      changed = change.apply(changed);
    }
    typeChanges.clear();
    return changed;
  }
}
