package org.constir.frontend.ast;

/**
 * Something that the builder accepts but a programmer should hear of.
 *
 * @param position where it is
 * @param message what is suspect
 */
public record AstWarning(SourcePosition position, String message) {}
