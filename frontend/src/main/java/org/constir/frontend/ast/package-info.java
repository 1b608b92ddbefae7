/**
 * A typed syntax tree for C and the core of C++, and the {@link
 * org.constir.frontend.ast.AstBuilder} that checks it and makes its conversions explicit.
 */
package org.constir.frontend.ast;
