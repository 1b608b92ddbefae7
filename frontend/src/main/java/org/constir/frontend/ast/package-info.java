/**
 * A typed syntax tree for C and the core of C++, which is what the evaluator runs.
 *
 * <p>To evaluate code from a parser of your own, build it with an {@link
 * org.constir.frontend.ast.AstBuilder}. The builder does the semantic analysis: it checks types,
 * and inserts each implicit conversion as a cast node.
 */
package org.constir.frontend.ast;
