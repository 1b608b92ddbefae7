package org.constir.frontend.c.directive;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;

/**
 * The pragmas of one text that bear on a value, a layout or a symbol. They are read with the
 * tokens, because one in a function's body counts even if that body is never parsed.
 *
 * <p>Clang's other pragmas steer the preprocessor, diagnostics, optimization or another language,
 * and it ignores those that it does not know.
 */
public final class Pragmas {
  public final LayoutPragmas layouts;
  public final FloatPragmas floats = new FloatPragmas();
  public final SymbolPragmas symbols = new SymbolPragmas();
  public final AttributePragmas attributes = new AttributePragmas();

  public final List<MacroPragma> macros = new ArrayList<>();
  private final Reports reports;

  Pragmas(Reports reports) {
    this.reports = reports;
    this.layouts = new LayoutPragmas(reports);
  }

  /** Reads what follows {@code #pragma}. */
  void read(Tokens in) {
    Token name = in.next();
    boolean prefixed = name.is("STDC") || name.is("GCC") || name.is("clang") || name.is("constir");
    switch (prefixed ? name.text() + " " + in.next().text() : name.text()) {
      case "pack", "ms_struct", "options", "align", "scalar_storage_order" ->
          layouts.read(name, in);
      case "STDC FENV_ROUND" -> floats.rounding(name, in);
      case "clang fp" -> floats.options(name, in);
      case "float_control" -> floats.control(name, in);
      case "weak" -> symbols.weak(in);
      case "redefine_extname" -> symbols.rename(in);
      case "GCC visibility" -> symbols.visibility(name, in);
      case "clang section" -> symbols.sections(name, in);
      case "data_seg", "bss_seg", "const_seg" -> symbols.segment(name, in);
      case "clang attribute" -> attributes.read(name, in);
      case "constir macro" -> MacroPragma.read(name, in, reports).ifPresent(macros::add);
      case "clang module" -> throw name.error("modules are not supported");
      case "comment" -> {
        if (in.peek(1).is("linker")) {
          reports.warn(name.position(), "options for the linker are not kept in a module");
        }
      }
      default -> {}
    }
  }
}
