package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.frontend.c.directive.MacroPragma;

/**
 * Expands all the object-like macros of a file in one run, so that none can disturb another.
 *
 * <p>Each has a numbered line, and an error on that line rules it out. Closing parentheses at the
 * end of the line stop a call that the macro leaves open, which then fails to give them all back.
 */
public final class MacroExpander {
  private static final String LAST = "last";
  private static final int SPARE_PARENTHESES = 32;
  private static final int MAX_MESSAGE = 1 << 10;

  /** A macro that uses one of these has no one value, or has one only in {@code #if}. */
  private static final String VARYING =
      "__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ __INCLUDE_LEVEL__ __COUNTER__ __DATE__ __TIME__ __TIMESTAMP__ __has_include __has_include_next __has_embed"
          + " __func__ __FUNCTION__ __PRETTY_FUNCTION__ __builtin_FUNCTION __builtin_LINE __builtin_COLUMN __builtin_FILE __builtin_FILE_NAME";

  private static final Pattern OBJECT_LIKE = Pattern.compile("#define ([^ (]+) ");
  private static final Pattern ERROR_PLACE = Pattern.compile("constir-macro[:(](\\d{1,9})");

  private record Macro(String definition, String name) {}

  /** Words that no definition holds: the ends of a line, and two stand-ins. */
  private record Marks(String start, String end, String pragma, String varies) {
    static Marks absentFrom(String listing) {
      String stem = "constir" + Hashing.farmHashFingerprint64().hashUnencodedChars(listing);
      return new Marks(stem + "_start", stem + "_end", stem + "_pragma", stem + "_varies");
    }
  }

  private final MacroSites sites;
  private final Marks marks;
  private final List<Macro> macros = new ArrayList<>();
  private final StringBuilder input = new StringBuilder();
  private final int closers;
  private boolean isClang;

  /** Takes the output of {@code -dM}, which alone knows what {@code #pragma pop_macro} restored. */
  public MacroExpander(MacroSites sites, byte[] listing) {
    this.sites = sites;
    String text = new String(listing, ISO_8859_1);
    marks = Marks.absentFrom(text);
    List<String> definitions =
        Splitter.on('\n').trimResults(CharMatcher.anyOf(" \r")).splitToList(text);
    MacroSizes sizes = new MacroSizes(definitions);
    closers = sizes.mostLeftOpen() == 0 ? 0 : sizes.mostLeftOpen() + SPARE_PARENTHESES;
    for (String line : definitions) {
      // The comment keeps a final backslash from joining the next line.
      input.append(line).append(" /**/\n");
      isClang |= line.startsWith("#define __clang__ ");
      Matcher macro = OBJECT_LIKE.matcher(line);
      if (macro.lookingAt() && sites.has(line)) {
        if (sizes.of(macro.group(1)) <= MacroPragma.MAX_TOKENS) {
          macros.add(new Macro(line, macro.group(1)));
        } else {
          sites.place(line, MacroPragma.tooLarge(macro.group(1)));
        }
      }
    }

    Splitter.on(' ').split(VARYING).forEach(name -> redefine(name, marks.varies));
    redefine("_Pragma", marks.pragma);
    input.append("#line 1 \"constir-macro\"\n");
    String end = " " + marks.end + ")".repeat(closers) + "\n";
    for (int i = 0; i < macros.size(); i++) {
      input.append(marks.start).append(i + 1).append(' ').append(macros.get(i).name).append(end);
    }
    input.append(marks.start).append(LAST).append('\n');
  }

  private void redefine(String name, String body) {
    input.append("#undef %s\n#define %1$s %s\n".formatted(name, body));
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
    if (!output.contains(marks.start + LAST)) {
      throw new IOException(
          "the preprocessor '"
              + String.join(" ", program)
              + "' did not expand the macros\n"
              + Ascii.truncate(result.messages(), MAX_MESSAGE, "..."));
    }
    Pattern line = Pattern.compile("(?s)(\\d{1,9})\\s(.*)" + marks.end + "([\\s)]*)");
    for (String part : Splitter.on(marks.start).split(output)) {
      Matcher expansion = line.matcher(part);
      int number = expansion.matches() ? Integer.parseInt(expansion.group(1)) : 0;
      if (number > 0
          && number <= macros.size()
          && !failed.get(number)
          && CharMatcher.is(')').countIn(expansion.group(3)) == closers
          && !part.contains(marks.varies)) {
        Macro macro = macros.get(number - 1);
        String text = CharMatcher.anyOf("\r\n").replaceFrom(expansion.group(2), ' ');
        sites.place(
            macro.definition,
            MacroPragma.line(macro.name, text.replace(marks.pragma, "_Pragma").trim()));
      }
    }
  }
}
