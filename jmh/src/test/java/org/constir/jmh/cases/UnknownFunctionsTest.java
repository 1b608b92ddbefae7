package org.constir.jmh.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.constir.jmh.mixed.Simplifying;
import org.constir.text.LlvmWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnknownFunctionsTest {
  @Test
  void eachFunctionIsWrittenAndHasOneAnswer(@TempDir Path directory) throws IOException {
    String text = LlvmWriter.toTextWithBodies(UnknownFunctions.draw(1, 200), warning -> {});
    assertThat(Simplifying.readAll(Files.writeString(directory.resolve("cases.ll"), text)))
        .hasSize(200)
        .allMatch(fold -> fold.call().get() == fold.answer());
  }
}
