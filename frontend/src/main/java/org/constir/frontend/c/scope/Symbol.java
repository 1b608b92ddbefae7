package org.constir.frontend.c.scope;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CType;

/** What an ordinary identifier stands for. */
public sealed interface Symbol {
  Symbol REFUSED = new Unusable("belongs to a declaration that was refused");

  /** A typedef. */
  record TypeName(CType type) implements Symbol {}

  /** An enumerator, or another name for a value. */
  record Value(Expr value) implements Symbol {}

  /** A variable or a function. */
  record Declared(Declaration declaration) implements Symbol {}

  /** Something that may be declared but not used. The reason completes a sentence about it. */
  record Unusable(String reason) implements Symbol {}
}
