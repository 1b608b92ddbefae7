/** The lexer and the parsers of LLVM's text. {@code Reading} is the way in. */
package org.constir.text.read;
