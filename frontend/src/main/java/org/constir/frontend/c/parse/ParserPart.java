package org.constir.frontend.c.parse;

import org.constir.frontend.c.lex.Tokens;

/** Parses one part of the grammar, and reaches the other parts through its {@link Parser}. */
abstract class ParserPart {
  final Parser p;
  final Tokens in;

  ParserPart(Parser p, Tokens in) {
    this.p = p;
    this.in = in;
  }
}
