package org.constir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.frontend.c.CDeclaration;

/** The files and folders that {@code --from} names. */
final class Origins {
  private Origins() {}

  /** Returns the declarations from any of the paths, and warns of a path that has none. */
  static List<CDeclaration> select(List<CDeclaration> all, List<Path> origins, Terminal terminal) {
    List<String> files = all.stream().map(CDeclaration::file).distinct().toList();
    Set<String> kept = new HashSet<>();
    for (Path origin : origins) {
      List<String> found = files.stream().filter(file -> holds(origin, file)).toList();
      if (found.isEmpty()) {
        terminal.warn("nothing is declared in " + origin);
      }
      kept.addAll(found);
    }
    return all.stream().filter(declaration -> kept.contains(declaration.file())).toList();
  }

  /**
   * A path that is not there names a header as {@code #include} does, such as {@code sys/stat.h}.
   */
  private static boolean holds(Path origin, String name) {
    Path file;
    try {
      file = Path.of(name);
    } catch (InvalidPathException e) {
      return false;
    }
    return absolute(file).startsWith(absolute(origin))
        || real(file).startsWith(real(origin))
        || (!Files.exists(origin) && file.normalize().endsWith(origin));
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return absolute(path);
    }
  }
}
