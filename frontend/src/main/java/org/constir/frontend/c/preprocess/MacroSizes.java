package org.constir.frontend.c.preprocess;

import com.google.common.graph.Traverser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Estimates how many tokens each macro expands to. A few lines can define one of 2^100. */
final class MacroSizes {
  private static final Pattern HEAD = Pattern.compile("#define ([^ (]+)(?:\\(([^)]*)\\))?");
  private static final Pattern TOKEN =
      Pattern.compile("[\\w$\\x80-\\xff]+|\"(?:[^\"\\\\]|\\\\.)*+\"|\\S");

  /** A body that leaves more parentheses open counts as endless. */
  private static final int MAX_LEFT_OPEN = 256;

  private static final class Macro {
    final List<String> parameters;
    final List<String> body = new ArrayList<>();

    /** The tokens of the expansion, if each argument is one. Until it is known, the name's own. */
    double size = 1;

    /** How often the expansion may repeat an argument. */
    double copies = 1;

    Macro(List<String> parameters) {
      this.parameters = parameters;
    }
  }

  private final Map<String, Macro> macros = new HashMap<>();
  private int mostLeftOpen;

  /** Takes lines of {@code #define}. */
  MacroSizes(List<String> definitions) {
    List<Macro> inOrder = new ArrayList<>();
    for (String line : definitions) {
      Matcher head = HEAD.matcher(line);
      if (head.lookingAt()) {
        Macro macro = new Macro(parameters(head.group(2)));
        Matcher tokens = TOKEN.matcher(line).region(head.end(), line.length());
        tokens.results().forEach(token -> macro.body.add(token.group()));
        macros.put(head.group(1), macro);
        inOrder.add(macro);
      }
    }
    Traverser.forGraph(this::usedBy).depthFirstPostOrder(inOrder).forEach(this::estimate);
  }

  private static List<String> parameters(@Nullable String list) {
    return list == null ? List.of() : List.of((list + ",__VA_ARGS__").split("[ ,.]+", -1));
  }

  private List<Macro> usedBy(Macro macro) {
    return macro.body.stream().map(macros::get).filter(Objects::nonNull).toList();
  }

  /** A token counts once for each copy that the calls around it make. */
  private void estimate(Macro macro) {
    Map<String, Double> uses = new HashMap<>();
    Deque<Double> outer = new ArrayDeque<>();
    double size = 0;
    double weight = 1;
    Macro previous = null;
    for (String token : macro.body) {
      Macro used = null;
      if (macro.parameters.contains(token)) {
        uses.merge(token, weight, Double::sum);
      } else {
        used = macros.get(token);
      }
      size += weight * (used == null ? 1 : used.size);
      if (token.equals("(")) {
        outer.push(weight);
        weight *= previous == null ? 1 : previous.copies;
      } else if (token.equals(")") && !outer.isEmpty()) {
        weight = outer.pop();
      }
      previous = used;
    }
    boolean closable = outer.size() <= MAX_LEFT_OPEN;
    mostLeftOpen = Math.max(mostLeftOpen, closable ? outer.size() : 0);
    macro.size = closable ? Math.max(size, 1) : Double.POSITIVE_INFINITY;
    macro.copies = uses.values().stream().reduce(1.0, Math::max);
  }

  double of(String name) {
    Macro macro = macros.get(name);
    return macro == null ? 1 : macro.size;
  }

  /** Returns the most parentheses that one body leaves open. */
  int mostLeftOpen() {
    return mostLeftOpen;
  }
}
