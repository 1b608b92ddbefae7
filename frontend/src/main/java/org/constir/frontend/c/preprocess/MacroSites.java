package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.frontend.c.directive.MacroPragma;
import org.constir.frontend.c.lex.Lexer;
import org.constir.frontend.c.lex.Lines;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * Output of {@code -dD}, which has each {@code #define} in its place. It gives the text without
 * them, and expands the macros in {@code #pragma pack}, which Clang does only when it compiles.
 */
public final class MacroSites {
  private static final Pattern MARKER = Pattern.compile("(?s)#\\h*(?:line )?\\d+ \"(.*)\"");
  private static final Pattern DIRECTIVE = Pattern.compile("#(define|undef) ([^ (\\r]+)");
  private static final Pattern PACK = Pattern.compile("\\h*#\\h*pragma\\h+pack\\b");
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w$])(?!(push|pop|show)\\b)[A-Za-z_$][\\w$]*");
  private static final Pattern NAME_IN_PACK =
      Pattern.compile("pragma\\h+pack\\h*\\([^)\\n]*?" + WORD.pattern());
  private static final int DEEPEST_PACK_MACRO = 8;

  private final List<String> lines = new ArrayList<>();

  /** The index of the line that has each {@code #define}, or -1 if it is predefined. */
  private final Map<String, Integer> byDefinition = new HashMap<>();

  /** The definition of each macro, at the line that has been reached. */
  private final Map<String, String> current = new HashMap<>();

  private String file = "";
  private boolean predefined;

  public MacroSites(byte[] output) {
    String text = new String(output, ISO_8859_1);
    Lexer lexer = null;
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      String line = text.substring(start, end);
      if (line.stripLeading().startsWith("#")) {
        line = directive(line);
      } else if (line.contains("R\"")) {
        // A raw string may hold lines that look like directives.
        lexer =
            lexer == null ? new Lexer(new Lines(SourceText.of("", unjoinable(text))), 0) : lexer;
        lexer.seek(start);
        lexer.restOfLine(Integer.MAX_VALUE);
        end = Math.max(end, lexer.index());
        line = text.substring(start, end);
      }
      lines.add(line);
    }
  }

  /** Keeps a backslash from joining two lines, so that the lexer's indices are the text's. */
  private static byte[] unjoinable(String text) {
    return text.replaceAll("\\\\(?=\\h*\\R)", " ").getBytes(ISO_8859_1);
  }

  /** Returns whether plain output has a {@code #pragma pack} that may hold a macro. */
  public static boolean areNeededFor(byte[] output) {
    return NAME_IN_PACK.matcher(new String(output, ISO_8859_1)).find();
  }

  /** Takes note of a directive, and returns what is left of it. */
  private String directive(String line) {
    Matcher matcher = DIRECTIVE.matcher(line);
    if (matcher.lookingAt()) {
      define(matcher.group(2), matcher.group(1).equals("define") ? line.strip() : null);
      return "";
    } else if (matcher.usePattern(MARKER).lookingAt()) {
      enter(matcher.group(1));
    } else if (matcher.usePattern(PACK).lookingAt()) {
      return line.substring(0, matcher.end()) + expanded(line.substring(matcher.end()));
    }
    return line;
  }

  /** A macro keeps its place if it is defined again in the same way. */
  private void define(String name, @Nullable String definition) {
    if (definition == null) {
      current.remove(name);
    } else if (!definition.equals(current.put(name, definition)) || !has(definition)) {
      byDefinition.put(definition, predefined ? -1 : lines.size());
    }
  }

  /** GCC includes {@code stdc-predef.h} unasked. */
  private void enter(String next) {
    if (!next.equals(file)) {
      predefined =
          next.matches("<(built-in|command.line)>")
              || (predefined && next.endsWith("/stdc-predef.h"));
      file = next;
    }
  }

  /** Only a macro that is a number or another name makes sense here. */
  private String expanded(String arguments) {
    return WORD.matcher(arguments)
        .replaceAll(
            word -> {
              String text = word.group();
              for (int i = 0; i < DEEPEST_PACK_MACRO; i++) {
                String start = "#define " + text + " ";
                String definition = current.getOrDefault(text, "");
                text = definition.startsWith(start) ? definition.substring(start.length()) : text;
              }
              return Matcher.quoteReplacement(text);
            });
  }

  /** Returns whether a file has a {@code #define}, spelled as {@code -dM} spells it. */
  boolean has(String definition) {
    return byDefinition.getOrDefault(definition, -1) >= 0;
  }

  /** Puts a {@link MacroPragma} where a {@code #define} stood. */
  void place(String definition, String pragma) {
    lines.set(byDefinition.getOrDefault(definition, -1), pragma);
  }

  /** Returns the text, in which each line keeps its number. */
  public byte[] text() {
    return (String.join("\n", lines) + "\n").getBytes(ISO_8859_1);
  }
}
