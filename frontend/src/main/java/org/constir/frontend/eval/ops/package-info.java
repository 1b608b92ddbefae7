/**
 * The semantics of operators, casts, pointer arithmetic and builtins: for each, its result or the
 * diagnostic for its undefined behaviour. They work on values of any width, and know nothing of
 * bytecode.
 */
package org.constir.frontend.eval.ops;
