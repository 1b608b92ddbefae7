package org.constir.frontend.c;

import java.util.Optional;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.c.attribute.Conventions;
import org.jspecify.annotations.Nullable;

/** A function or a variable: something that has an address at run time. */
public abstract sealed class SymbolDecl extends CDeclaration permits FunctionDecl, VariableDecl {
  /** Where a name means the same function or variable, as C defines it. */
  public enum Linkage {
    /** In the whole program. */
    EXTERNAL,
    /** In its own translation unit: it is {@code static} or {@code constexpr}. */
    INTERNAL,
    /** Only in its block: it is a static variable of a function. */
    NONE
  }

  private final Linkage linkage;
  private final @Nullable Declaration declaration;
  private final boolean symbolIsKnown;

  SymbolDecl(
      String name,
      SourcePosition position,
      Linkage linkage,
      @Nullable Declaration declaration,
      boolean symbolIsKnown) {
    super(name, position);
    this.linkage = linkage;
    this.declaration = declaration;
    this.symbolIsKnown = symbolIsKnown;
  }

  /** Returns the linkage. Only what is external can be found in a library. */
  public final Linkage linkage() {
    return linkage;
  }

  /**
   * Returns the symbol in an object file. It follows an asm label, and has the target's prefix and
   * decoration, as {@code _f} on macOS and {@code _f@8} for {@code __stdcall} on 32-bit Windows.
   * There is none for a function whose symbol the reader cannot tell, such as an {@code
   * overloadable} one, or for static variables of one function that share a name, which each
   * compiler numbers in its own way.
   */
  public final Optional<String> linkName() {
    return declaration == null || !symbolIsKnown
        ? Optional.empty()
        : Conventions.linkName(declaration);
  }

  /** Returns whether the unit has the definition. */
  public final boolean isDefined() {
    return declaration != null && declaration.isDefined();
  }

  /** Returns whether this has a trait, such as being weak, thread-local or imported from a DLL. */
  public final boolean is(Declaration.Trait trait) {
    return declaration != null && declaration.is(trait);
  }
}
