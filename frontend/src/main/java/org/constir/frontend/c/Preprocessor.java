package org.constir.frontend.c;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.frontend.c.preprocess.AbiOptions;
import org.constir.frontend.c.preprocess.C23Support;
import org.constir.frontend.c.preprocess.ExpressionExpander;
import org.constir.frontend.c.preprocess.MacroExpander;
import org.constir.frontend.c.preprocess.MacroSites;
import org.constir.frontend.c.preprocess.Subprocess;
import org.constir.frontend.c.preprocess.TargetProbe;
import org.constir.frontend.type.Target;
import org.constir.text.SourceException;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * Runs the system's C preprocessor, which must take GCC's options. Arguments never pass through a
 * shell. Unless its command names an older standard, it is made to give C23's answers. It is
 * immutable and thread-safe.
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

    /** Returns whether the file includes one of the system's headers, or of the compiler's. */
    public boolean usesSystemHeaders() {
      return SYSTEM_HEADER.matcher(ISO_8859_1.decode(file.bytes())).find();
    }
  }

  private static final int BYTES_SHOWN = 256;
  private static final int DEEPEST_OPTION_FILE = 8;
  private static final String COUNTER = "__COUNTER__";
  private static final Pattern SYSTEM_HEADER =
      Pattern.compile("(?m)^# \\d+ \"(?!<|.*/stdc-predef\\.h).*\" 1 3");
  private static final Pattern COUNT = Pattern.compile("constir_count\\s+(\\d+)");

  private final ImmutableList<String> program;
  private final ImmutableList<String> options;
  private final ImmutableList<String> abiOptions;
  private final boolean keepsMacros;
  private final Supplier<C23Support> dialect;

  private Preprocessor(
      List<String> program,
      List<String> options,
      List<String> abiOptions,
      boolean keepsMacros,
      Supplier<C23Support> dialect) {
    this.program = ImmutableList.copyOf(program);
    this.options = ImmutableList.copyOf(options);
    this.abiOptions = ImmutableList.copyOf(abiOptions);
    this.keepsMacros = keepsMacros;
    this.dialect = dialect;
  }

  /** Returns {@code cc -E}, set to C23 with the GNU extensions. */
  public static Preprocessor system() {
    return of(List.of("cc", "-E", C23Support.C23_OPTION));
  }

  /** Returns the preprocessor that a program and its arguments start, such as {@code clang -E}. */
  public static Preprocessor of(List<String> command) {
    checkArgument(!command.isEmpty(), "the preprocessor's command is empty");
    List<String> program = List.copyOf(command);
    return new Preprocessor(
        program, List.of(), List.of(), false, Suppliers.memoize(() -> C23Support.of(program)));
  }

  /**
   * Returns the preprocessor of a command line. Spaces part its words, except within single or
   * double quotes; no other character is special.
   */
  public static Preprocessor parse(String commandLine) {
    return of(words(commandLine));
  }

  private static List<String> words(String commandLine) {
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
    return words;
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
   * Returns a preprocessor like this one that is given the {@linkplain Target#options options} of a
   * target, in place of those of any other. It is not told the triple, which its command must give.
   */
  public Preprocessor withOptionsOf(Target target) {
    return new Preprocessor(program, options, target.options(), keepsMacros, dialect);
  }

  /**
   * Returns a preprocessor like this one whose text also holds the file's object-like macros, for
   * {@link TranslationUnit#declarations}. That takes two more runs, however many macros there are.
   */
  public Preprocessor withMacros() {
    return new Preprocessor(program, options, abiOptions, true, dialect);
  }

  /**
   * Preprocesses a file, and expressions that may use its macros. A header that is not there is
   * looked for as {@code #include} would, so {@code linux/input.h} finds the system's. The file's
   * text is the same with or without expressions.
   *
   * @param file the file, or null if there are only expressions
   * @throws IOException with its messages, if the program is missing or fails
   * @throws SourceException if the file is in UTF-16, or an expression holds a directive
   */
  public Output run(@Nullable Path file, List<SourceText> expressions) throws IOException {
    ExpressionExpander expander = new ExpressionExpander(expressions);
    List<String> source = sourceArguments(file);
    List<String> settings = join(dialect.get().options(), options);
    boolean definesTrue =
        file != null && dialect.get().needsTrue(command(), join(settings, source));
    if (definesTrue) {
      settings = join(List.of(C23Support.DEFINE_TRUE), settings);
    }
    Subprocess.Result result = preprocess(join(settings, source));
    byte[] text = result.output();
    if (file != null && definesTrue) {
      C23Support.checkTrueIsNotTested(text, file);
      text = C23Support.restoreTrue(text);
    }
    List<SourceText> expanded = List.of();
    if (!expressions.isEmpty()) {
      expanded =
          expander.results(
              C23Support.restoreTrue(expand(expander.input(), file, settings)), toString());
    }
    return new Output(
        SourceText.of(file == null ? "<none>" : file.toString(), text),
        expanded,
        result.messages());
  }

  private Subprocess.Result preprocess(List<String> arguments) throws IOException {
    if (!keepsMacros) {
      Subprocess.Result plain = execute(arguments, "");
      if (!MacroSites.areNeededFor(plain.output())) {
        return plain;
      }
    }
    Subprocess.Result result = execute(join(List.of("-dD"), arguments), "");
    MacroSites sites = new MacroSites(result.output());
    if (keepsMacros) {
      byte[] listing = execute(join(List.of("-dM"), arguments), "").output();
      new MacroExpander(sites, listing).run(command(), dialect.get().options());
    }
    return new Subprocess.Result(sites.text(), result.messages());
  }

  private static List<String> sourceArguments(@Nullable Path file) throws IOException {
    if (file == null) {
      return List.of("-");
    } else if (!exists(file)) {
      return List.of("-include", argument(file), "-");
    }
    return file.toString().matches(".*\\.[ch]")
        ? List.of(argument(file))
        : List.of("-x", "c", argument(file));
  }

  /**
   * Preprocesses text with the macros that a file leaves. Including the file before the text would
   * change its {@code __FILE__}, {@code __BASE_FILE__} and {@code __INCLUDE_LEVEL__}.
   */
  private byte[] expand(String text, @Nullable Path file, List<String> settings)
      throws IOException {
    if (file == null) {
      return execute(join(settings, List.of("-")), text).output();
    }
    byte[] listing =
        execute(join(join(settings, List.of("-dM")), sourceArguments(file)), "").output();
    String macros = new String(listing, ISO_8859_1);
    if (text.contains(COUNTER) || macros.contains(COUNTER)) {
      macros += (COUNTER + "\n").repeat(counter(file, settings));
    }
    List<String> bare = join(dialect.get().options(), List.of("-undef", "-w", "-"));
    return execute(bare, macros + text).output();
  }

  /** Returns how often a file uses {@code __COUNTER__}, which no listing of macros says. */
  private int counter(Path file, List<String> settings) throws IOException {
    List<String> arguments = join(settings, List.of("-include", argument(file), "-"));
    byte[] output = execute(arguments, "constir_count " + COUNTER + "\n").output();
    Matcher count = COUNT.matcher(new String(output, ISO_8859_1));
    return count.find() ? Integer.parseInt(count.group(1)) : 0;
  }

  private Subprocess.Result execute(List<String> arguments, String input) throws IOException {
    return Subprocess.run(command(), arguments, input.getBytes(ISO_8859_1));
  }

  private List<String> command() {
    return join(program, abiOptions);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return ImmutableList.<String>builder().addAll(first).addAll(second).build();
  }

  /**
   * Refuses an option of the command that would give a compiler other types, layouts, values or
   * symbols than a target has, such as {@code -fshort-enums}. A reader follows its target alone, so
   * give such an option to {@link Target#withOptions}.
   *
   * @throws IllegalArgumentException naming the option
   * @throws IOException if a file of options cannot be read
   */
  public void checkOptionsFor(Target target) throws IOException {
    String option = AbiOptions.conflict(withOptionFiles(program, 0), target).orElse(null);
    checkArgument(
        option == null,
        "the preprocessor's option %s departs from the ABI of %s, which is all that the reader follows; remove it, or give it to the target too if it is one of the ABI options",
        option,
        target);
  }

  /** Replaces each {@code @file} by the options in it. */
  private static List<String> withOptionFiles(List<String> command, int depth) throws IOException {
    checkArgument(
        depth <= DEEPEST_OPTION_FILE, "the preprocessor's files of options nest too deep");
    List<String> all = new ArrayList<>();
    for (String word : command) {
      if (word.startsWith("@") && Files.isRegularFile(Path.of(word.substring(1)))) {
        String listed = new String(Files.readAllBytes(Path.of(word.substring(1))), UTF_8);
        all.addAll(withOptionFiles(words(listed), depth + 1));
      } else {
        all.add(word);
      }
    }
    return all;
  }

  /**
   * Runs the program to see whether its predefined macros are those of another machine than a
   * target. Its headers then give wrong types, such as a {@code uint64_t} of 32 bits.
   *
   * @throws IOException if the program is missing or fails
   */
  public boolean isForOtherTargetThan(Target target) throws IOException {
    byte[] output = execute(List.of("-"), TargetProbe.text(target)).output();
    return TargetProbe.differs(new String(output, ISO_8859_1));
  }

  /** Returns the command, without the directories and macros. */
  @Override
  public String toString() {
    return String.join(" ", command());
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
        program, join(options, List.of(option)), abiOptions, keepsMacros, dialect);
  }

  /** A path must not pass for an option, a file of options, or a place in the system's root. */
  private static String argument(Path path) {
    String text = path.toString();
    return text.isEmpty() || "-@=$".indexOf(text.charAt(0)) >= 0 ? "./" + text : text;
  }
}
