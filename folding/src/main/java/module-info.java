import org.jspecify.annotations.NullMarked;

/** The constant folder, substitution, queries and memory images. */
@NullMarked
module org.constir.folding {
  requires transitive org.constir.core;
  requires com.google.common;
  requires it.unimi.dsi.fastutil.core;

  exports org.constir.folding;
  exports org.constir.folding.link;
}
