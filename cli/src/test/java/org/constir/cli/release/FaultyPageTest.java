package org.constir.cli.release;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The manual's test notices each kind of fault, and names its page and line. */
class FaultyPageTest {
  @TempDir Path directory;

  @Test
  void codeThatDoesNotCompile() {
    List<Block> blocks = Block.parse("a.md", "# A\n```java\nassert true;\nint i = \"\";\n```\n");
    assertThatThrownBy(() -> Snippets.compile(blocks, List.of(), directory))
        .hasMessageStartingWith("a.md:4: incompatible types");
  }

  @Test
  void aFalseAssertionOrNone() throws IOException {
    String page =
        """
        - In a list:
          ```java
          import static java.lang.Math.*;

          assert max(1, 2) == 2;
          assert List.of().size() == 1;
          ```
        ```java
        int unchecked;
        ```
        """;
    List<Block> blocks = Block.parse("a.md", page);
    Snippets snippets = Snippets.compile(blocks, List.of("java.util"), directory);
    assertThatThrownBy(() -> snippets.run(blocks.get(0)))
        .hasMessage("a.md:6: java.lang.AssertionError");
    assertThatThrownBy(() -> snippets.run(blocks.get(1)))
        .hasMessage("a.md:9: the block asserts nothing");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void outputThatDiffers() {
    String page = "```console\n$ echo a; echo b >&2\na\nb\n$ echo 'c '\nc\n```\n";
    List<ShownCommand> commands = ShownCommand.parse(Block.parse("a.md", page).get(0));
    commands.get(0).check(directory);
    assertThatThrownBy(() -> commands.get(1).check(directory))
        .hasMessageContaining("a.md:5: echo 'c '");
  }

  @Test
  void aBlockThatIsNeverClosed() {
    assertThatThrownBy(() -> Block.parse("a.md", "\n```java\nassert false;\n"))
        .hasMessage("a.md:2: the block is never closed");
  }
}
