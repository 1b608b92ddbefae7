/** Writes modules and functions as LLVM's text. */
package org.constir.text.write;
