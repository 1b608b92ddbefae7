package org.constir.cli.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Java blocks of the manual, compiled together. Each is a method body, perhaps after some imports.
 * Its source keeps the line numbers of its page, so that a failure can name the line.
 */
final class Snippets {
  private static final String CLASS_PREFIX = "Snippet";

  private final List<Block> blocks;
  private final Path directory;

  private Snippets(List<Block> blocks, Path directory) {
    this.blocks = blocks;
    this.directory = directory;
  }

  /** Compiles the blocks into a directory, with these packages imported on demand. */
  static Snippets compile(List<Block> blocks, List<String> packages, Path directory)
      throws IOException {
    String imports = packages.stream().map(name -> "import " + name + ".*;").collect(joining());
    List<Path> files = new ArrayList<>();
    for (Block block : blocks) {
      String name = CLASS_PREFIX + files.size();
      files.add(Files.writeString(directory.resolve(name + ".java"), source(block, name, imports)));
    }
    List<String> errors = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> found : Javac.compile(files, directory)) {
      if (found.getKind() == Diagnostic.Kind.ERROR) {
        String page = blocks.get(files.indexOf(Path.of(found.getSource().toUri()))).page();
        errors.add(page + ":" + found.getLineNumber() + ": " + found.getMessage(Locale.ROOT));
      }
    }
    if (!errors.isEmpty()) {
      throw new AssertionError(String.join("\n", errors));
    }
    return new Snippets(blocks, directory);
  }

  private static String source(Block block, String name, String imports) {
    List<String> lines = block.lines();
    List<String> ownImports =
        lines.stream().takeWhile(line -> line.isEmpty() || line.startsWith("import ")).toList();
    return imports
        + "\n".repeat(block.line() - 1)
        + ownImports.stream().map(line -> line + "\n").collect(joining())
        + "public class %s { public static void run() throws Exception { ".formatted(name)
        + String.join("\n", lines.subList(ownImports.size(), lines.size()))
        + "\n}}";
  }

  /** Runs one of the blocks, with assertions on. */
  void run(Block block) throws IOException, ReflectiveOperationException {
    assertThat(block.lines())
        .withFailMessage("%s: the block asserts nothing", block.place())
        .anyMatch(line -> line.contains("assert "));
    String name = CLASS_PREFIX + blocks.indexOf(block);
    URL[] path = {directory.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, Snippets.class.getClassLoader())) {
      loader.setDefaultAssertionStatus(true);
      loader.loadClass(name).getMethod("run").invoke(null);
    } catch (InvocationTargetException e) {
      int line =
          Stream.of(e.getCause().getStackTrace())
              .filter(frame -> (name + ".java").equals(frame.getFileName()))
              .map(StackTraceElement::getLineNumber)
              .findFirst()
              .orElse(block.line());
      throw new AssertionError(block.page() + ":" + line + ": " + e.getCause(), e);
    }
  }
}
