package org.constir.frontend.c;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.constir.frontend.type.Target;
import org.constir.text.SourceException;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * Runs the system's C preprocessor, which must take GCC's options. Arguments never pass through a
 * shell. It is immutable and thread-safe.
 */
public final class Preprocessor {
  /**
   * What the preprocessor gave.
   *
   * @param file the file's text, with line markers
   * @param expressions the expressions in order, with the file's macros expanded
   * @param warnings what the program wrote to standard error
   */
  public record Output(SourceText file, List<SourceText> expressions, String warnings) {
    /** Copies the list. */
    public Output {
      expressions = List.copyOf(expressions);
    }
  }

  private static final int BYTES_SHOWN = 256;
  private static final String SEPARATOR = "#pragma constir expression";

  private final ImmutableList<String> program;
  private final ImmutableList<String> options;

  private Preprocessor(List<String> program, List<String> options) {
    this.program = ImmutableList.copyOf(program);
    this.options = ImmutableList.copyOf(options);
  }

  /** Returns {@code cc -E}, set to C23 with the GNU extensions. */
  public static Preprocessor system() {
    // Compilers older than C23 know it only by this name.
    return of(List.of("cc", "-E", "-std=gnu2x"));
  }

  /** Returns the preprocessor that a program and its arguments start, such as {@code clang -E}. */
  public static Preprocessor of(List<String> command) {
    checkArgument(!command.isEmpty(), "the preprocessor's command is empty");
    return new Preprocessor(command, List.of());
  }

  /**
   * Returns the preprocessor of a command line. Spaces part its words, except within single or
   * double quotes; no other character is special.
   */
  public static Preprocessor parse(String commandLine) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (char c : (commandLine + " ").toCharArray()) {
      if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || !Character.isWhitespace(c)) {
        word.append(c);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    checkArgument(quote == 0, "a quote is never closed in the preprocessor's command");
    return of(words);
  }

  /** Returns a preprocessor like this one that also searches a directory for headers. */
  public Preprocessor include(Path directory) {
    return with("-I" + argument(directory));
  }

  /**
   * Returns a preprocessor like this one with one more macro: {@code NAME} or {@code NAME=VALUE}.
   */
  public Preprocessor define(String macro) {
    checkArgument(
        macro.matches("[\\p{L}_$].*"), "'%s' is not NAME or NAME=VALUE on one line", macro);
    return with("-D" + macro);
  }

  /**
   * Preprocesses a file, and expressions that may use its macros. A header that is not there is
   * looked for as {@code #include} would, so {@code linux/input.h} finds the system's.
   *
   * @param file the file, or null if there are only expressions
   * @throws IOException with its messages, if the program is missing or fails
   * @throws SourceException if the file is in UTF-16, or an expression holds a directive
   */
  public Output run(@Nullable Path file, List<SourceText> expressions) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    boolean exists = file != null && exists(file);
    if (file != null && exists && expressions.isEmpty() && file.toString().matches(".*\\.[ch]")) {
      arguments.add(argument(file));
    } else {
      arguments.addAll(file == null ? List.of("-") : List.of("-include", argument(file), "-"));
    }
    Subprocess.Result result = Subprocess.run(program, arguments, input(expressions));
    String name = file == null ? "<none>" : file.toString();
    if (expressions.isEmpty()) {
      return new Output(SourceText.of(name, result.output()), List.of(), result.messages());
    }
    String[] parts =
        Pattern.compile("^" + SEPARATOR + "[ \r]*\n", Pattern.MULTILINE)
            .split(new String(result.output(), ISO_8859_1), -1);
    if (parts.length != expressions.size() + 1) {
      throw new IOException("the preprocessor '" + this + "' did not give the expressions back");
    }
    List<SourceText> expanded = new ArrayList<>();
    for (int i = 1; i < parts.length; i++) {
      expanded.add(SourceText.of(expressions.get(i - 1).name(), parts[i].getBytes(ISO_8859_1)));
    }
    return new Output(
        SourceText.of(name, parts[0].getBytes(ISO_8859_1)), expanded, result.messages());
  }

  /**
   * Runs the program to see whether its predefined macros are those of another machine than a
   * target. Its headers then give wrong types, such as a {@code uint64_t} of 32 bits.
   *
   * @throws IOException if the program is missing or fails
   */
  public boolean isForOtherTargetThan(Target target) throws IOException {
    byte[] probe = TargetProbe.text(target).getBytes(UTF_8);
    byte[] output = Subprocess.run(program, List.of("-"), probe).output();
    return TargetProbe.differs(new String(output, ISO_8859_1));
  }

  /** Returns the command, without the directories and macros. */
  @Override
  public String toString() {
    return String.join(" ", program);
  }

  /** Returns false for a header to search for, and refuses what a preprocessor would misread. */
  private static boolean exists(Path file) throws IOException {
    if (!Files.exists(file) && !file.isAbsolute() && file.toString().endsWith(".h")) {
      return false;
    } else if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      String reason =
          !Files.exists(file)
              ? "no such file"
              : Files.isReadable(file) ? "not a regular file" : "permission denied";
      throw new IOException("cannot read " + file + ": " + reason);
    }
    // This refuses UTF-16.
    try (InputStream stream = Files.newInputStream(file)) {
      SourceText.of(file.toString(), stream.readNBytes(BYTES_SHOWN));
    }
    return true;
  }

  private Preprocessor with(String option) {
    return new Preprocessor(
        program, ImmutableList.<String>builder().addAll(options).add(option).build());
  }

  /** A path must not pass for an option, a file of options, or a place in the system's root. */
  private static String argument(Path path) {
    String text = path.toString();
    return text.isEmpty() || "-@=$".indexOf(text.charAt(0)) >= 0 ? "./" + text : text;
  }

  private static byte[] input(List<SourceText> expressions) {
    StringBuilder input = new StringBuilder();
    for (SourceText expression : expressions) {
      Lines lines = new Lines(expression);
      Lexer lexer = new Lexer(lines, 0);
      for (List<Token> line = lexer.line(); !line.isEmpty(); line = lexer.line()) {
        for (Token token : line) {
          if (token.kind() == Token.Kind.INVALID || token.is("#")) {
            throw expression.error(
                token.offset(), token.is("#") ? "an expression cannot hold '#'" : token.text());
          }
        }
      }
      input.append(SEPARATOR).append("\n#line 1 \"");
      for (byte unit : expression.name().getBytes(UTF_8)) {
        input.append('\\').append(Integer.toOctalString(0x200 | (unit & 0xff)).substring(1));
      }
      input.append("\"\n").append(lines.text(0, lines.length())).append("\n\n");
    }
    return input.toString().getBytes(ISO_8859_1);
  }
}
