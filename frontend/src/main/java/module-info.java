import org.jspecify.annotations.NullMarked;

/** C-family types and ABIs, cast lowering, a compile-time evaluator and a C reader. */
@NullMarked
module org.constir.frontend {
  requires com.google.common;
  requires it.unimi.dsi.fastutil.core;
  requires transitive org.constir.core;
  requires transitive org.constir.folding;
  requires static transitive org.jspecify;

  exports org.constir.frontend.type;
  exports org.constir.frontend.cast;
  exports org.constir.frontend.ast;
  exports org.constir.frontend.eval;
  exports org.constir.frontend.c;
}
