/**
 * The lexer: splices lines, cuts preprocessed text into tokens, and decodes literals. It also maps
 * a position back to its source line, for diagnostics.
 */
package org.constir.frontend.c.lex;
