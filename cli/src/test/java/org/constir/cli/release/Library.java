package org.constir.cli.release;

import com.google.common.base.Splitter;
import com.google.common.collect.MoreCollectors;
import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The library's modules, as the build has just packaged them. */
enum Library {
  CORE("core"),
  FOLDING("folding"),
  FRONTEND("frontend");

  private final String folder;

  Library(String folder) {
    this.folder = folder;
  }

  /** Returns the jar of an artifact on the tests' class path. */
  static Path jarOf(String artifact) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getProperty("java.class.path"))
        .map(Path::of)
        .filter(entry -> String.valueOf(entry.getFileName()).matches(artifact + "-\\d.*\\.jar"))
        .collect(MoreCollectors.onlyElement());
  }

  static Stream<String> allExportedPackages() {
    return Stream.of(values()).flatMap(library -> library.exportedPackages().stream());
  }

  Path jar() {
    return jarOf("constir-" + folder);
  }

  Path sources() {
    return Path.of(folder, "src", "main", "java");
  }

  /** Returns the compiled packages, without the descriptor that makes them a module. */
  Path packages() {
    return Path.of(folder, "target", "classes", "org");
  }

  ModuleDescriptor descriptor() {
    return ModuleFinder.of(jar()).find("org.constir." + folder).orElseThrow().descriptor();
  }

  List<String> exportedPackages() {
    return descriptor().exports().stream()
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .sorted()
        .toList();
  }
}
