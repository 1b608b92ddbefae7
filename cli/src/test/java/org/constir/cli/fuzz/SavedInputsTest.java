package org.constir.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays the inputs that seed each fuzz target, and those that it has found faults with. */
class SavedInputsTest {
  @TestFactory
  List<DynamicTest> llvm() throws IOException {
    return replay("llvm", LlvmFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  List<DynamicTest> layout() throws IOException {
    return replay("layout", LayoutFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  List<DynamicTest> c() throws IOException {
    return replay("c", CFuzzer::fuzzerTestOneInput);
  }

  private static List<DynamicTest> replay(String name, Consumer<byte[]> target) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz", name))) {
      List<DynamicTest> tests = files.sorted().map(file -> test(file, target)).toList();
      assertThat(tests).isNotEmpty();
      return tests;
    }
  }

  private static DynamicTest test(Path file, Consumer<byte[]> target) {
    return dynamicTest(
        file.getFileName().toString(),
        () ->
            assertThatCode(() -> target.accept(Files.readAllBytes(file)))
                .doesNotThrowAnyException());
  }
}
