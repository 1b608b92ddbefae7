/**
 * Compile-time evaluation. An {@link org.constir.frontend.eval.Evaluator} compiles syntax trees to
 * typed bytecode, runs it on checked memory, and gives an IR constant or the reason for none.
 */
package org.constir.frontend.eval;
