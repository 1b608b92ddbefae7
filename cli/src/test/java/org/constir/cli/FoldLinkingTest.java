package org.constir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldLinkingTest {
  private String library = "";

  @BeforeEach
  void writeLibrary(@TempDir Path directory) throws IOException {
    library = Files.writeString(directory.resolve("b.ll"), "@n = constant i8 5").toString();
  }

  @Test
  void severalFilesAreLinkedFirst() {
    String module = "@n = external constant i8 define i8 @f() { %x = load i8, ptr @n ret i8 %x }";
    assertThat(Run.withInput(module, "fold", "-", library))
        .isEqualTo(Run.success("@n = i8 5\n@f() = i8 5\n"));
  }

  @Test
  void aSecondDefinitionNamesBothFiles() {
    Run run = Run.withInput("@n = global i8 0", "fold", "-", library);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err().strip())
        .isEqualTo("constir: error: cannot link <stdin> with " + library + ": both define @n");
  }

  @Test
  void standardInputIsReadOnlyOnce() {
    assertThat(Run.of("fold", "-", "-").err()).contains("give - only once");
  }
}
