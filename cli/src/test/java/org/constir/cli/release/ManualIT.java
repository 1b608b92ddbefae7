package org.constir.cli.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Java and console blocks of the README and of docs/, from the project's root. */
class ManualIT {
  @TestFactory
  Stream<DynamicTest> javaBlocksRun(@TempDir Path directory) throws IOException {
    List<Block> blocks = blocks("java");
    List<String> packages =
        Stream.concat(
                Library.allExportedPackages(), Stream.of("java.math", "java.nio.file", "java.util"))
            .toList();
    List<Block> runnable = blocks.stream().filter(ManualIT::suitsThisJdk).toList();
    Snippets snippets = Snippets.compile(runnable, packages, directory);
    return blocks.stream()
        .map(
            block ->
                dynamicTest(
                    block.place(),
                    () -> {
                      assumeTrue(suitsThisJdk(block), "java.lang.foreign needs JDK 22");
                      snippets.run(block);
                    }));
  }

  private static boolean suitsThisJdk(Block block) {
    return Runtime.version().feature() >= 22
        || block.lines().stream().noneMatch(line -> line.startsWith("import java.lang.foreign."));
  }

  @TestFactory
  @DisabledOnOs(OS.WINDOWS)
  Stream<DynamicTest> commandsPrintWhatIsShown() throws IOException {
    return blocks("console").stream()
        .flatMap(block -> ShownCommand.parse(block).stream())
        .map(shown -> dynamicTest(shown.place(), () -> shown.check(Path.of("."))));
  }

  private static List<Block> blocks(String language) throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (Path folder : List.of(Path.of(""), Path.of("docs"))) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path page : files.filter(file -> file.toString().endsWith(".md")).sorted().toList()) {
          blocks.addAll(Block.parse(page.toString(), Files.readString(page)));
        }
      }
    }
    blocks.removeIf(block -> !block.language().equals(language));
    assertThat(blocks).isNotEmpty();
    return blocks;
  }
}
