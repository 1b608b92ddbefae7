package org.constir.frontend.eval.memory;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.ir.GlobalValue;

/** What a block is the object of. */
public sealed interface Origin {
  /** A variable or a function. */
  record Declared(Declaration declaration) implements Origin {}

  /** A string literal. */
  record Text(Expr.StringLiteral literal) implements Origin {}

  /** A temporary, a compound literal, an allocation, or the result of an evaluation. */
  record Unnamed(Expr expression) implements Origin {}

  /** An IR global in a constant from the host compiler. Its contents are not known. */
  record Host(GlobalValue global) implements Origin {}

  static Origin of(Expr e) {
    return e instanceof Expr.StringLiteral literal ? new Text(literal) : new Unnamed(e);
  }
}
