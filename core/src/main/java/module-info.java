import org.jspecify.annotations.NullMarked;

/** Exact numbers, types, data layouts, uniqued constants, patterns and LLVM's syntax. */
@NullMarked
@SuppressWarnings("module") // The folder is compiled later.
module org.constir.core {
  requires com.google.common;
  requires it.unimi.dsi.fastutil.core;
  requires static transitive org.jspecify;

  exports org.constir.number;
  exports org.constir.type;
  exports org.constir.layout;
  exports org.constir.ir;
  exports org.constir.match;
  exports org.constir.text;
  exports org.constir.internal to
      org.constir.folding;
}
