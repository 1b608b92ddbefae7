package org.constir.cli.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.constir.testing.Llvm;
import org.constir.testing.Subprocess;

/** A command of a console block, and the output and diagnostics that the manual shows for it. */
record ShownCommand(String place, String command, String output) {
  private static final String PROMPT = "$ ";

  static List<ShownCommand> parse(Block block) {
    List<String> lines = block.lines();
    assertThat(!lines.isEmpty() && lines.get(0).startsWith(PROMPT))
        .withFailMessage("%s: the block does not start with a command", block.place())
        .isTrue();
    List<ShownCommand> commands = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).startsWith(PROMPT)) {
        String output =
            lines.stream()
                .skip(i + 1L)
                .takeWhile(line -> !line.startsWith(PROMPT))
                .map(line -> line + "\n")
                .collect(joining());
        String place = block.page() + ":" + (block.line() + i);
        commands.add(new ShownCommand(place, lines.get(i).substring(PROMPT.length()), output));
      }
    }
    return commands;
  }

  /** Runs the command in a shell of its own. One that reads a C file needs the preprocessor. */
  void check(Path directory) {
    if (command.matches(".*constir eval .*\\.[ch]\\b.*")) {
      Llvm.require("cc");
    }
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", command).directory(directory.toFile());
    String printed = Subprocess.run(shell.redirectErrorStream(true), "").out();
    assertThat(printed).as("%s: %s", place, command).isEqualTo(output);
  }
}
