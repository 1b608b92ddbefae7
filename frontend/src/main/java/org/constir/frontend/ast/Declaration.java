package org.constir.frontend.ast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * A variable or a function: a handle that is declared first and defined once, so that it can refer
 * to itself. It is equal only to itself, and not thread-safe until nothing changes it any more.
 */
public abstract sealed class Declaration permits Function, Variable {
  /**
   * A specifier or attribute that bears on a value or on the symbol. Later releases may add
   * constants at the end.
   */
  public enum Trait {
    /** {@code constexpr}. A variable must then also have a const type. */
    CONSTEXPR,
    /** Internal linkage: {@code static} at file scope. */
    INTERNAL,
    /** {@code weak}: the linker may replace the definition, or find none. */
    WEAK,
    /** {@code thread_local}: the address is not constant. */
    THREAD_LOCAL,
    /** Hidden visibility: other shared libraries cannot see the symbol. */
    HIDDEN,
    /** Protected visibility: other shared libraries cannot override the symbol. */
    PROTECTED,
    /**
     * {@code common}: the linker merges the variable, unless it has an initializer or a section.
     */
    COMMON,
    /** {@code selectany}: the linker keeps one of several equal definitions. */
    SELECT_ANY,
    /** {@code dllimport}: a variable's address is not constant. */
    DLL_IMPORT,
    /** {@code dllexport}. */
    DLL_EXPORT,
    /** With {@link #INTERNAL}: an object of the compiler's own, which gets no symbol at all. */
    PRIVATE
  }

  /**
   * What a declaration stands for, in place of a definition of its own.
   *
   * @param kind how it leads to the target
   * @param target a variable with static storage, or a function
   */
  public record Redirection(Kind kind, Declaration target) {
    /** A way to lead to a target. Later releases may add constants at the end. */
    public enum Kind {
      /** A second name in the source for the target's symbol, as {@code weakref} may give. */
      SAME_SYMBOL,
      /** A second symbol at the target's address, as {@code alias} gives. */
      ALIAS,
      /** A symbol at the address that the target returns at load time, as {@code ifunc} gives. */
      IFUNC
    }
  }

  private final String name;
  private final SourcePosition position;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private String symbol;
  private int alignment;
  private @Nullable Redirection redirection;
  private boolean aliased;

  Declaration(String name, SourcePosition position) {
    this.name = name;
    this.position = position;
    this.symbol = name;
  }

  /** Returns the name in the source. */
  public final String name() {
    return name;
  }

  /** Returns where this was first declared. */
  public final SourcePosition position() {
    return position;
  }

  /** Returns the type, as far as the declarations so far have completed it. */
  public abstract CType type();

  /** Returns whether there is a definition. */
  public abstract boolean isDefined();

  /** Returns whether this has a trait. */
  public final boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Gives this a trait. */
  public final void add(Trait trait) {
    traits.add(trait);
  }

  /** Takes a trait away, as a later declaration may. */
  public final void remove(Trait trait) {
    traits.remove(trait);
  }

  /** Returns the name for the linker, which is {@link #name} unless another was set. */
  public final String symbol() {
    return symbol;
  }

  /** Sets the name for the linker, as an asm label or name mangling does. */
  public final void setSymbol(String symbol) {
    this.symbol = symbol;
  }

  /** Returns the alignment that was asked for, or else the type's. */
  public final int alignment() {
    return alignment == 0 ? type().alignment() : alignment;
  }

  /** Returns the alignment that was asked for, if any. */
  public final OptionalInt requestedAlignment() {
    return alignment == 0 ? OptionalInt.empty() : OptionalInt.of(alignment);
  }

  /** Applies {@code alignas} or {@code aligned}, a power of two. The largest given counts. */
  public final void alignTo(int bytes) {
    checkArgument(bytes > 0 && Integer.bitCount(bytes) == 1, "%s is not a power of two", bytes);
    alignment = Math.max(alignment, bytes);
  }

  /** Returns what this stands for, if it was {@linkplain #redirect redirected}. */
  public final Optional<Redirection> redirection() {
    return Optional.ofNullable(redirection);
  }

  /**
   * Lets this stand for another declaration.
   *
   * @throws AstException if this is defined, or if the target leads back to it
   */
  public final void redirect(Redirection.Kind kind, Declaration target) {
    if (isDefined()) {
      throw new AstException(position, "'" + name + "' is defined, so it cannot be an alias");
    }
    for (Declaration next = target; next != null; ) {
      if (next == this) {
        throw new AstException(position, "'" + name + "' is an alias of itself");
      }
      next = next.redirection == null ? null : next.redirection.target;
    }
    redirection = new Redirection(kind, target);
    target.aliased |= kind != Redirection.Kind.SAME_SYMBOL;
  }

  /** Returns whether an alias or an ifunc names this, so that their module must define it. */
  public final boolean isAliased() {
    return aliased;
  }

  /** Returns the declaration in C's syntax. */
  @Override
  public final String toString() {
    return type().declare(name);
  }
}
