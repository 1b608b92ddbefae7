package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a preprocessor needs to give C23's answers. Those that are older than C23 give a draft's
 * {@code __STDC_VERSION__}, and take {@code true} in {@code #if} for 0.
 *
 * @param options what to add to each command
 * @param knowsTrue whether {@code #if true} needs no help
 */
public record C23Support(List<String> options, boolean knowsTrue) {
  /** Compilers older than C23 know it only by this name. */
  public static final String C23_OPTION = "-std=gnu2x";

  /** This is 1 in {@code #if}. Elsewhere it is found again, even in a string, and changed back. */
  private static final String TRUE = "!__constir_true__";

  public static final String DEFINE_TRUE = "-Dtrue=" + TRUE;

  private static final int C17 = 201710;
  private static final int C23 = 202311;
  private static final String PROBE = "#if true\nconstir_yes\n#endif\nconstir __STDC_VERSION__\n";
  private static final Pattern VERSION = Pattern.compile("constir\\s+(\\d{6})L");
  private static final Pattern UNDEFINED_TRUE = Pattern.compile("[^\\w/.-]true[^\\w/.-].*undef]");
  private static final Pattern LINE_MARKER = Pattern.compile("(?m)^# \\d+ \"(.*)\"");
  private static final Pattern TRUE_AS_MACRO =
      Pattern.compile("(#\\h*((el)?ifn?def|undef)\\h+|\\bdefined[\\h(]+)true\\b");

  private record Answers(int version, boolean knowsTrue) {}

  /** Asks a program what it needs. One that is told to follow an older standard is left to it. */
  public static C23Support of(List<String> program) {
    List<String> options = new ArrayList<>();
    Answers answers = ask(program, options);
    if (answers != null
        && answers.version <= C17
        && program.stream().noneMatch(word -> word.matches("--?(std(=.*)?|ansi)"))) {
      options.add(C23_OPTION);
      answers = ask(program, options);
    }
    if (answers == null || answers.version <= C17) {
      return new C23Support(List.of(), true);
    } else if (answers.version < C23) {
      // GCC always warns of this.
      options.addAll(
          List.of("-Wno-error", "-U__STDC_VERSION__", "-D__STDC_VERSION__=" + C23 + "L"));
    }
    return new C23Support(List.copyOf(options), answers.knowsTrue);
  }

  /** Returns null if the program fails, which the run that matters will report. */
  private static @Nullable Answers ask(List<String> program, List<String> options) {
    List<String> arguments = ImmutableList.<String>builder().addAll(options).add("-").build();
    String output;
    try {
      output =
          new String(Subprocess.run(program, arguments, PROBE.getBytes(UTF_8)).output(), UTF_8);
    } catch (IOException e) {
      return null;
    }
    Matcher version = VERSION.matcher(output);
    return version.find()
        ? new Answers(Integer.parseInt(version.group(1)), output.contains("constir_yes"))
        : null;
  }

  /**
   * Returns whether a run would meet {@code true} in a condition and not know it. Only such a run
   * gets {@link #DEFINE_TRUE}, since a macro cannot be pasted as the keyword can.
   */
  public boolean needsTrue(List<String> program, List<String> arguments) throws IOException {
    if (knowsTrue) {
      return false;
    }
    List<String> command = new ArrayList<>(program);
    command.removeAll(List.of("-w", "--no-warnings", "-Wfatal-errors"));
    command.addAll(
        List.of(
            "-Wundef",
            "-Wsystem-headers",
            "-fdiagnostics-show-option",
            "-fdiagnostics-color=never"));
    return UNDEFINED_TRUE.matcher(Subprocess.allMessages(command, arguments)).find();
  }

  /** Undoes {@link #DEFINE_TRUE} in the output. */
  public static byte[] restoreTrue(byte[] output) {
    return new String(output, ISO_8859_1).replace(TRUE, "true").getBytes(ISO_8859_1);
  }

  /** Refuses output whose sources could tell that {@link #DEFINE_TRUE} made a macro. */
  public static void checkTrueIsNotTested(byte[] output, Path main) throws IOException {
    Set<Path> sources = new LinkedHashSet<>(List.of(main));
    LINE_MARKER
        .matcher(new String(output, UTF_8))
        .results()
        .map(marker -> marker.group(1).replaceAll("\\\\(.)", "$1"))
        .filter(name -> new File(name).isFile())
        .forEach(name -> sources.add(Path.of(name)));
    for (Path source : sources) {
      if (Files.isRegularFile(source)
          && TRUE_AS_MACRO.matcher(Files.readString(source, ISO_8859_1)).find()) {
        throw new IOException(
            "an #if uses C23's 'true', and "
                + source
                + " treats it as a macro; that needs the preprocessor of GCC 13, Clang 15 or later");
      }
    }
  }
}
