package org.constir.cli.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs the Java compiler in this process, on the tests' class path unless told otherwise. */
final class Javac {
  private Javac() {}

  static List<Diagnostic<? extends JavaFileObject>> compile(
      List<Path> sources, Path output, String... options) throws IOException {
    List<String> allOptions = new ArrayList<>(List.of("-proc:none", "-d", output.toString()));
    allOptions.addAll(List.of(options));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      compiler
          .getTask(null, files, found, allOptions, null, files.getJavaFileObjectsFromPaths(sources))
          .call();
    }
    return found.getDiagnostics();
  }
}
