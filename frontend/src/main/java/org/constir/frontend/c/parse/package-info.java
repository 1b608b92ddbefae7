/**
 * The recursive-descent parser, with one class for each part of the grammar. It enters names into
 * scopes and builds trees through the AST builder, which does the type checking. Start at {@link
 * org.constir.frontend.c.parse.Parser}.
 */
package org.constir.frontend.c.parse;
