package org.constir.jmh.mixed;

import java.io.IOException;
import java.nio.file.Path;

/** The first work of a new JVM. */
public final class ColdStart {
  private ColdStart() {}

  /** Reads each file and folds its cases once. With no file, it loads nothing of the library. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      var unused = Fold.readAll(Path.of(file));
    }
  }
}
