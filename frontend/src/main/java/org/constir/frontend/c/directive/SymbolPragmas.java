package org.constir.frontend.c.directive;

import com.google.common.base.Strings;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.constir.frontend.ast.Variable.Content;
import org.constir.frontend.c.attribute.Attributes.Visibility;
import org.constir.frontend.c.lex.TextLiterals;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.jspecify.annotations.Nullable;

/** The pragmas that give symbols their names, weakness, visibility and sections. */
public final class SymbolPragmas {
  /**
   * What is in force for the declarations at some place.
   *
   * @param sections those of {@code #pragma clang section}
   * @param segments Microsoft's, by the name of their pragma
   */
  public record State(
      @Nullable Visibility visibility,
      Map<Content, String> sections,
      Map<String, String> segments) {}

  /**
   * A pragma about one name, which may be declared before it or after.
   *
   * @param other the alias or the new symbol, or else the subject again
   */
  public record Naming(Kind kind, Token subject, Token other) {
    public enum Kind {
      WEAK,
      WEAK_ALIAS,
      RENAME
    }
  }

  private record Saved(String label, @Nullable String segment) {}

  private static final State NONE = new State(null, Map.of(), Map.of());
  private static final ImmutableMap<String, Content> CONTENTS =
      ImmutableMap.of(
          "bss",
          Content.ZERO,
          "data",
          Content.DATA,
          "rodata",
          Content.READ_ONLY,
          "relro",
          Content.RELOCATED);

  private final TreeMap<Integer, State> stateFromOffset = new TreeMap<>(Map.of(0, NONE));
  private final Deque<Naming> namings = new ArrayDeque<>();
  private final Deque<Visibility> visibilities = new ArrayDeque<>();
  private final Map<Content, String> sections = new EnumMap<>(Content.class);
  private final Map<String, String> segments = new HashMap<>();
  private final ListMultimap<String, Saved> savedSegments = ArrayListMultimap.create();

  public State at(int offset) {
    return stateFromOffset.floorEntry(offset).getValue();
  }

  /** Returns the namings before an offset that have not been taken yet. */
  public List<Naming> takeBefore(int offset) {
    List<Naming> taken = new ArrayList<>();
    while (!namings.isEmpty() && namings.element().subject.offset() < offset) {
      taken.add(namings.remove());
    }
    return taken;
  }

  void weak(Tokens in) {
    Token name = in.identifier();
    namings.add(
        in.accept("=")
            ? new Naming(Naming.Kind.WEAK_ALIAS, in.identifier(), name)
            : new Naming(Naming.Kind.WEAK, name, name));
  }

  void rename(Tokens in) {
    namings.add(new Naming(Naming.Kind.RENAME, in.identifier(), in.identifier()));
  }

  void visibility(Token name, Tokens in) {
    if (in.accept("pop")) {
      visibilities.poll();
    } else {
      in.expect("push");
      in.expect("(");
      visibilities.push(Visibility.named(in.peek(), in.next().text()));
    }
    changed(name);
  }

  /** Reads pairs such as {@code data="name"}. The one for {@code text} only places code. */
  void sections(Token name, Tokens in) {
    while (!in.atEnd()) {
      Content content = CONTENTS.get(in.peek().text());
      if (content == null && !in.at("text")) {
        throw in.expected("bss, data, rodata, relro or text");
      }
      in.next();
      in.expect("=");
      String section = TextLiterals.text(in);
      if (content != null) {
        sections.compute(content, (unused, old) -> Strings.emptyToNull(section));
      }
    }
    changed(name);
  }

  /** Reads {@code ([push|pop,] [label,] ["name"[, "class"]])}. */
  void segment(Token name, Tokens in) {
    in.expect("(");
    String segment = null;
    if (in.at("push") || in.at("pop")) {
      segment = pushOrPop(savedSegments.get(name.text()), segments.get(name.text()), in);
    }
    if (!in.at(")")) {
      segment = TextLiterals.text(in);
    }
    if (segment == null || segment.isEmpty()) {
      segments.remove(name.text());
    } else {
      segments.put(name.text(), segment);
    }
    changed(name);
  }

  private static @Nullable String pushOrPop(
      List<Saved> stack, @Nullable String current, Tokens in) {
    boolean pushes = in.next().is("push");
    String label = in.accept(",") && in.peek().isIdentifier() ? in.next().text() : "";
    in.accept(",");
    if (pushes) {
      stack.add(new Saved(label, current));
      return current;
    }
    for (int i = stack.size() - 1; i >= 0; i--) {
      Saved saved = stack.get(i);
      if (label.isEmpty() || saved.label.equals(label)) {
        stack.subList(i, stack.size()).clear();
        return saved.segment;
      }
    }
    return current;
  }

  private void changed(Token name) {
    stateFromOffset.put(
        name.offset(), new State(visibilities.peek(), Map.copyOf(sections), Map.copyOf(segments)));
  }
}
