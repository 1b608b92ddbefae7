package org.constir.frontend.c;

import java.util.List;
import java.util.function.Supplier;
import org.constir.frontend.ast.Function;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CallingConvention;
import org.constir.text.SourceException;
import org.jspecify.annotations.Nullable;

/** A function, with all its declarations merged. */
public final class FunctionDecl extends SymbolDecl {
  private final CFunction type;
  private final boolean inline;
  private final Supplier<List<VariableDecl>> statics;

  FunctionDecl(
      Token place,
      CFunction type,
      Linkage linkage,
      boolean inline,
      @Nullable Function function,
      Supplier<List<VariableDecl>> statics) {
    super(place.text(), place.position(), linkage, function, function != null);
    this.type = type;
    this.inline = inline;
    this.statics = statics;
  }

  @Override
  public CFunction type() {
    return type;
  }

  /** Returns the parameters of the first declaration that names the most of them. */
  public List<CFunction.Parameter> parameters() {
    return type.parameters();
  }

  /** Returns the calling convention. */
  public CallingConvention convention() {
    return type.convention();
  }

  /** Returns whether any declaration says {@code inline}. A library may then have no symbol. */
  public boolean isInline() {
    return inline;
  }

  /**
   * Returns the static variables in the body, in order. The first call parses the body, if it has
   * any.
   *
   * @throws SourceException if the reader refuses something in such a body
   */
  public List<VariableDecl> staticVariables() {
    return statics.get();
  }

  @Override
  public String toString() {
    return (linkage() == Linkage.EXTERNAL ? "" : "static ")
        + (inline ? "inline " : "")
        + type.declareAsWritten(name());
  }
}
