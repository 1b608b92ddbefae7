package org.constir.frontend.c;

import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.type.CType;

/**
 * Something that a file declares, as {@link TranslationUnit#declarations} lists it. It shares the
 * state of its unit, and so its thread, and is equal only to itself.
 */
public abstract sealed class CDeclaration
    permits EnumeratorDecl, MacroDecl, SymbolDecl, TagDecl, TypedefDecl {
  private final String name;
  private final SourcePosition position;

  CDeclaration(String name, SourcePosition position) {
    this.name = name;
    this.position = position;
  }

  /** Returns the identifier or the tag. That of a struct, union or enum may be empty. */
  public final String name() {
    return name;
  }

  /** Returns the file, as the preprocessor named it. */
  public final String file() {
    return position.file();
  }

  /**
   * Returns the line of the first declaration; for a struct, union, enum or macro, of the
   * definition if there is one.
   */
  public final int line() {
    return position.line();
  }

  /** Returns the type, which remembers the {@linkplain CType#typedef typedefs} in it. */
  public abstract CType type();

  /** Returns a line of C that declares this, without any body, initializer or semicolon. */
  @Override
  public abstract String toString();
}
