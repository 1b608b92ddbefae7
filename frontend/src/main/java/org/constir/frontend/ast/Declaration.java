package org.constir.frontend.ast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.EnumSet;
import java.util.Set;
import org.constir.frontend.type.CType;

/**
 * A variable or a function: a handle that is declared first and defined once, so that it can refer
 * to itself. It is equal only to itself, and not thread-safe until nothing changes it any more.
 */
public abstract sealed class Declaration permits Function, Variable {
  /** A specifier or attribute that bears on constant evaluation. */
  public enum Trait {
    /** {@code constexpr}. A variable must then also have a const type. */
    CONSTEXPR,
    /** Internal linkage: {@code static} at file scope. */
    INTERNAL,
    /** {@code weak}: the linker may replace the definition, or find none. */
    WEAK,
    /** {@code thread_local}: the address is not constant. */
    THREAD_LOCAL
  }

  private final String name;
  private final SourcePosition position;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private String symbol;
  private int alignment;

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

  /** Returns the name of the IR global, which is {@link #name} unless another was set. */
  public final String symbol() {
    return symbol;
  }

  /** Sets the name of the IR global, as an asm label or name mangling does. */
  public final void setSymbol(String symbol) {
    this.symbol = symbol;
  }

  /** Returns the alignment that was asked for, or else the type's. */
  public final int alignment() {
    return alignment == 0 ? type().alignment() : alignment;
  }

  /** Applies {@code alignas} or {@code aligned}, a power of two. The largest given counts. */
  public final void alignTo(int bytes) {
    checkArgument(bytes > 0 && Integer.bitCount(bytes) == 1, "%s is not a power of two", bytes);
    alignment = Math.max(alignment, bytes);
  }

  /** Returns the declaration in C's syntax. */
  @Override
  public final String toString() {
    return type().declare(name);
  }
}
