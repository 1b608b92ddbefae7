package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CType;
import org.constir.ir.GlobalAlias;
import org.jspecify.annotations.Nullable;

/** One complete object or function. It outlives its contents, for as long as pointers to it do. */
public final class Block {
  /** How long a block lives. */
  public enum Storage {
    AUTOMATIC,
    HEAP,
    HEAP_ARRAY,
    STATIC
  }

  /** The serial of a block that no evaluation may change. */
  public static final long FROZEN = -1;

  /** The size of a variable whose type is incomplete. */
  static final long UNKNOWN_SIZE = Long.MAX_VALUE / 2;

  public final Origin origin;

  public final Storage storage;
  public final Region whole;

  /** Null before a static variable is evaluated, and after any other object's lifetime. */
  public @Nullable Contents contents;

  /** The page of dense contents that every evaluation may read without further checks. */
  public @Nullable Page openPage;

  /** The order of creation, which tells an evaluation's own objects from those outside it. */
  public long serial = FROZEN;

  /** The outcome of a static variable's initializer, once it has run. */
  public @Nullable Outcome outcome;

  /** Whether {@link #outcome} is the zero of a tentative definition. */
  public boolean tentative;

  public Block(Origin origin, Storage storage, CType type, long size) {
    this.origin = origin;
    this.storage = storage;
    this.whole = new Region(this, type, size);
  }

  /** Returns the variable or function that this is, if it is one. */
  public @Nullable Declaration declaration() {
    return origin instanceof Origin.Declared declared ? declared.declaration() : null;
  }

  public CType type() {
    return whole.type;
  }

  public long size() {
    return whole.end;
  }

  public Pointer start() {
    return new Pointer(whole, 0);
  }

  public Contents contents() {
    return requireNonNull(contents);
  }

  public void kill() {
    if (contents != null) {
      contents.free();
    }
    contents = null;
    openPage = null;
  }

  /** Returns whether the linker may put this at null, or at another symbol's address. */
  public boolean isWeak() {
    return origin instanceof Origin.Declared declared
        ? declared.declaration().is(Declaration.Trait.WEAK)
        : origin instanceof Origin.Host host
            && (host.global() instanceof GlobalAlias
                || host.global().attributes().linkage().isInterposable());
  }

  /** Returns the object's name in C's terms. */
  @Override
  public String toString() {
    if (origin instanceof Origin.Declared declared) {
      return declared.declaration().name();
    } else if (origin instanceof Origin.Host host) {
      return host.global().name();
    } else if (origin instanceof Origin.Text text) {
      return ValuePrinter.quote(text.literal().units());
    }
    return ((Origin.Unnamed) origin).expression() instanceof Expr.New
        ? "*new " + type()
        : "(" + type() + "){...}";
  }
}
