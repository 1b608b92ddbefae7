/**
 * Turns evaluated objects into IR: their bytes into constants, and their declarations into globals
 * with a linkage, a section and an alignment. {@link org.constir.frontend.eval.emit.Symbols} is the
 * way in.
 */
package org.constir.frontend.eval.emit;
