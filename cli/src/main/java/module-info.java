import org.jspecify.annotations.NullMarked;

/** The constir command. */
@NullMarked
module org.constir.cli {
  requires com.google.common;
  requires com.google.gson;
  requires info.picocli;
  requires org.constir.folding;
  requires org.constir.frontend;
  requires static org.jspecify;

  opens org.constir.cli to
      info.picocli;
}
