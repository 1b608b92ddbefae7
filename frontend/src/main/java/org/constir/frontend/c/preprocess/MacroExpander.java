package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands all the object-like macros of a file in one run, so that none can disturb another.
 *
 * <p>Each has a numbered line, and an error on that line rules it out. Closing parentheses at the
 * end of the line stop a call that the macro leaves open, which then fails to give them all back.
 */
public final class MacroExpander {
  private static final String START = "constir_start_";
  private static final String END = "constir_end";
  private static final String LAST = "last";
  private static final String PRAGMA = "constir_pragma";
  private static final String VARIES = "constir_varies";
  private static final int SPARE_PARENTHESES = 32;
  private static final int MAX_MESSAGE = 1 << 10;
  private static final int MAX_TOKENS = 1 << 18;

  /** A macro that uses one of these has no one value, or has one only in {@code #if}. */
  private static final String VARYING =
      "__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ __INCLUDE_LEVEL__ __COUNTER__ __DATE__ __TIME__ __TIMESTAMP__ __has_include __has_include_next __has_embed";

  private static final Pattern OBJECT_LIKE = Pattern.compile("#define ([^ (]+) ");
  private static final Pattern ERROR_PLACE = Pattern.compile("constir-macro[:(](\\d{1,9})");
  private static final Pattern EXPANSION =
      Pattern.compile("(?s)(\\d{1,9})\\s(.*)" + END + "([\\s)]*)");

  private record Macro(String definition, String name) {}

  private final MacroSites sites;
  private final List<Macro> macros = new ArrayList<>();
  private final StringBuilder input = new StringBuilder();
  private final List<String> tooLarge = new ArrayList<>();
  private final int closers;
  private boolean isClang;

  /** Takes the output of {@code -dM}, which alone knows what {@code #pragma pop_macro} restored. */
  public MacroExpander(MacroSites sites, byte[] listing) {
    this.sites = sites;
    List<String> definitions =
        Splitter.on('\n')
            .trimResults(CharMatcher.anyOf(" \r"))
            .splitToList(new String(listing, ISO_8859_1));
    MacroSizes sizes = new MacroSizes(definitions);
    closers = sizes.mostLeftOpen() == 0 ? 0 : sizes.mostLeftOpen() + SPARE_PARENTHESES;
    for (String line : definitions) {
      // The comment keeps a final backslash from joining the next line.
      input.append(line).append(" /**/\n");
      isClang |= line.startsWith("#define __clang__ ");
      Matcher macro = OBJECT_LIKE.matcher(line);
      if (macro.lookingAt() && sites.has(line)) {
        if (sizes.of(macro.group(1)) <= MAX_TOKENS) {
          macros.add(new Macro(line, macro.group(1)));
        } else {
          tooLarge.add(macro.group(1));
        }
      }
    }

    Splitter.on(' ').split(VARYING).forEach(name -> redefine(name, VARIES));
    redefine("_Pragma", PRAGMA);
    input.append("#line 1 \"constir-macro\"\n");
    String end = " " + END + ")".repeat(closers) + "\n";
    for (int i = 0; i < macros.size(); i++) {
      input.append(START).append(i + 1).append(' ').append(macros.get(i).name).append(end);
    }
    input.append(START).append(LAST).append('\n');
  }

  private void redefine(String name, String body) {
    input
        .append("#undef ")
        .append(name)
        .append("\n#define ")
        .append(name)
        .append(' ')
        .append(body)
        .append('\n');
  }

  /** Returns a warning about the macros that are too large to expand, or an empty string. */
  public String warning() {
    return tooLarge.isEmpty()
        ? ""
        : "warning: %d macros, such as '%s', are left out, as each may expand to more than %d tokens"
            .formatted(tooLarge.size(), Collections.min(tooLarge), MAX_TOKENS);
  }

  /** Runs a preprocessor, and places each expansion at its macro's site. */
  public void run(List<String> program, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(
        List.of("-undef", "-w", "-P", "-fdiagnostics-color=never", "-Wno-fatal-errors"));
    arguments.addAll(
        isClang
            ? List.of("-ferror-limit=0", "-fno-caret-diagnostics")
            : List.of("-fmax-errors=0", "-fno-diagnostics-show-caret"));
    arguments.add("-");
    Subprocess.Result result =
        Subprocess.runDespiteErrors(program, arguments, input.toString().getBytes(ISO_8859_1));
    BitSet failed = new BitSet();
    ERROR_PLACE
        .matcher(result.messages())
        .results()
        .mapToInt(place -> Integer.parseInt(place.group(1)))
        .filter(number -> number <= macros.size())
        .forEach(failed::set);
    String output = new String(result.output(), ISO_8859_1);
    if (!output.contains(START + LAST)) {
      throw new IOException(
          "the preprocessor '"
              + String.join(" ", program)
              + "' did not expand the macros\n"
              + Ascii.truncate(result.messages(), MAX_MESSAGE, "..."));
    }
    for (String part : Splitter.on(START).split(output)) {
      Matcher expansion = EXPANSION.matcher(part);
      int number = expansion.matches() ? Integer.parseInt(expansion.group(1)) : 0;
      if (number > 0
          && number <= macros.size()
          && !failed.get(number)
          && CharMatcher.is(')').countIn(expansion.group(3)) == closers
          && !part.contains(VARIES)) {
        Macro macro = macros.get(number - 1);
        String text = CharMatcher.anyOf("\r\n").replaceFrom(expansion.group(2), ' ');
        sites.place(macro.definition, macro.name, text.replace(PRAGMA, "_Pragma").trim());
      }
    }
  }
}
