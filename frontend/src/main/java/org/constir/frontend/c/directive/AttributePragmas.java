package org.constir.frontend.c.directive;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.constir.frontend.c.attribute.KnownAttributes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;

/** {@code #pragma clang attribute}, which gives attributes to the declarations of a region. */
public final class AttributePragmas {
  /** Bounds the work for each pragma and each declaration. */
  private static final int MAX_IN_FORCE = 256;

  /**
   * Attributes that wait to be parsed for each declaration.
   *
   * @param group the push that they belong to
   * @param start the index of their first token
   * @param rules what they apply to, such as {@code variable(is_global)}
   */
  private record Given(Group group, Tokens tokens, int start, Set<String> rules) {}

  /** A push, which only a pop with the same namespace ends. */
  private record Group(String namespace, int offset) {}

  private final TreeMap<Integer, List<Given>> givenFromOffset = new TreeMap<>(Map.of(0, List.of()));
  private final Deque<Group> groups = new ArrayDeque<>();
  private final List<Given> given = new ArrayList<>();

  public static Set<String> rulesForRecord(Token keyword) {
    return keyword.is("union") ? Set.of("record") : Set.of("record", "record(unless(is_union))");
  }

  public static Set<String> rulesForVariable(boolean automatic, boolean threadLocal) {
    String storage = automatic ? "variable(is_local)" : "variable(is_global)";
    return ImmutableSet.of(
        "variable",
        "variable(unless(is_parameter))",
        storage,
        threadLocal ? "variable(is_thread_local)" : storage);
  }

  /** Returns the tokens of the attributes for a declaration that some rules match. */
  public List<Tokens> at(Token place, Set<String> rules) {

    List<Tokens> found = new ArrayList<>();
    for (Given each : givenFromOffset.floorEntry(place.offset()).getValue()) {
      if (!Collections.disjoint(each.rules, rules)) {
        each.tokens.seek(each.start);
        found.add(each.tokens);
      }
    }
    return found;
  }

  /** Reads what follows {@code clang attribute}. */
  void read(Token name, Tokens in) {
    String namespace = in.peek(1).is(".") ? in.next().text() + in.next().text() : "";
    if (in.accept("pop")) {
      Group group =
          groups.stream()
              .filter(each -> each.namespace.equals(namespace))
              .findFirst()
              .orElseThrow(() -> name.error("this pop has no push"));
      groups.remove(group);
      given.removeIf(each -> each.group.equals(group));
    } else {
      if (in.accept("push")) {
        groups.push(new Group(namespace, name.offset()));
      } else if (groups.isEmpty()) {
        throw name.error("these attributes have no push");
      }
      if (!in.atEnd()) {
        add(name, in);
      }
    }
    givenFromOffset.put(name.offset(), List.copyOf(given));
  }

  private void add(Token name, Tokens in) {
    in.expect("(");
    int start = in.index();
    boolean matters = false;
    while (!in.atEnd() && !in.at("apply_to")) {
      matters |= KnownAttributes.matters(KnownAttributes.plain(in.next()));
    }
    in.expect("apply_to");
    in.expect("=");
    Set<String> rules = new HashSet<>();
    if (in.accept("any")) {
      in.expect("(");
    }
    do {
      rules.add(rule(in));
    } while (in.accept(","));
    if (matters && given.size() == MAX_IN_FORCE) {
      throw name.error("more than " + MAX_IN_FORCE + " of these pragmas are in force");
    } else if (matters) {
      given.add(new Given(groups.element(), in, start, rules));
    }
  }

  private static String rule(Tokens in) {
    StringBuilder rule = new StringBuilder();
    for (int depth = 0; !in.atEnd() && (depth > 0 || !(in.at(",") || in.at(")"))); ) {
      Token token = in.next();
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
      rule.append(token.text());
    }
    return rule.toString();
  }
}
