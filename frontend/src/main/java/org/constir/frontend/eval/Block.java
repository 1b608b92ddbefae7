package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CType;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.jspecify.annotations.Nullable;

/** One complete object or function. It outlives its contents, for as long as pointers to it do. */
final class Block {
  /** How long a block lives. */
  enum Storage {
    AUTOMATIC,
    HEAP,
    HEAP_ARRAY,
    STATIC
  }

  /** The serial of a block that no evaluation may change. */
  static final long FROZEN = -1;

  /** The size of a variable whose type is incomplete. */
  static final long UNKNOWN_SIZE = Long.MAX_VALUE / 2;

  /** A declaration, the expression that made the object, or a host's global. */
  final Object origin;

  final Storage storage;
  final Region whole;

  /** Null before a static variable is evaluated, and after any other object's lifetime. */
  @Nullable Contents contents;

  /** The page of dense contents that every evaluation may read without further checks. */
  @Nullable Page openPage;

  /** The order of creation, which tells an evaluation's own objects from those outside it. */
  long serial = FROZEN;

  /** The outcome of a static variable's initializer, once it has run. */
  @Nullable Evaluation evaluation;

  /** Whether {@link #evaluation} is the zero of a tentative definition. */
  boolean tentative;

  Block(Object origin, Storage storage, CType type, long size) {
    this.origin = origin;
    this.storage = storage;
    this.whole = new Region(this, type, size);
  }

  CType type() {
    return whole.type;
  }

  long size() {
    return whole.end;
  }

  Pointer start() {
    return new Pointer(whole, 0);
  }

  Contents contents() {
    return requireNonNull(contents);
  }

  void kill() {
    if (contents != null) {
      contents.free();
    }
    contents = null;
    openPage = null;
  }

  /** Returns whether the linker may put this at null, or at another symbol's address. */
  boolean isWeak() {
    return origin instanceof Declaration declaration
        ? declaration.is(Declaration.Trait.WEAK)
        : origin instanceof GlobalValue global
            && (global instanceof GlobalAlias || global.attributes().linkage().isInterposable());
  }

  /** Returns the object's name in C's terms. */
  @Override
  public String toString() {
    if (origin instanceof Declaration declaration) {
      return declaration.name();
    } else if (origin instanceof GlobalValue global) {
      return global.name();
    } else if (origin instanceof Expr.StringLiteral literal) {
      return ValuePrinter.quote(literal.units());
    }
    return origin instanceof Expr.New ? "*new " + type() : "(" + type() + "){...}";
  }
}
