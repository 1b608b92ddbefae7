/**
 * Compile-time evaluation. Start with {@link org.constir.frontend.eval.Evaluator}: it takes an
 * expression, a variable or a call, and gives an {@link org.constir.frontend.eval.Evaluation},
 * which holds an IR constant or the reason why there is none.
 *
 * <p>It compiles syntax trees to bytecode and interprets that on checked memory. The subpackages
 * that do so are not exported. Each uses only those before it: {@code base}, {@code memory}, {@code
 * ops}, {@code code}, {@code compile}, {@code run}, {@code emit}.
 */
package org.constir.frontend.eval;
