package org.constir.frontend.c.scope;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.directive.MacroPragma;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;

/** Notes what the files of a unit declare, and where, so that it can be listed. */
public final class Outline {
  /** Something that is declared at file scope. */
  public sealed interface Entry {
    Token place();
  }

  /**
   * An ordinary identifier, whose meaning is in the file's scope.
   *
   * @param written its type as it was written, or an enumerator's enum
   * @param storage its storage classes, and {@code inline}
   */
  public record Name(Token place, CType written, Set<String> storage) implements Entry {}

  /**
   * A function with an attribute that the reader cannot follow, of which one name may have many.
   */
  public record Unusable(Token place, CFunction written, Set<String> storage) implements Entry {}

  /** A struct, union or enum. */
  public record Tagged(Token place, Scope.Tag tag) implements Entry {}

  /** An object-like macro. */
  public record Macro(Token place, MacroPragma definition) implements Entry {}

  /** An entry, and the number of the text that its place is in. */
  private record Placed(int text, Entry entry) {}

  private final Map<Object, Placed> entries = new HashMap<>();
  private final Map<Function, List<Token>> bodies = new HashMap<>();
  private final ListMultimap<Function, Variable> statics = ArrayListMultimap.create();
  private int text;

  /** Starts on another text, which has these macros. */
  public void startText(List<MacroPragma> macros) {
    text++;
    for (MacroPragma macro : macros) {
      put(List.of("macro", macro.name()), new Macro(macro.place(), macro));
    }
  }

  /** A name keeps its first place. A function takes the first prototype that names parameters. */
  public void addName(Token place, CType written, Set<String> storage) {
    Placed first = entries.get(place.text());
    if (first == null) {
      put(place.text(), new Name(place, written, storage));
    } else if (first.entry instanceof Name earlier && detail(written) > detail(earlier.written)) {
      entries.put(
          place.text(), new Placed(first.text, new Name(earlier.place, written, earlier.storage)));
    }
  }

  private static long detail(CType type) {
    return type instanceof CFunction function && function.hasPrototype()
        ? function.parameters().stream().filter(each -> !each.name().isEmpty()).count()
        : -1;
  }

  /** Adds a function that cannot be used, as the earlier ones of its name no longer can. */
  public void addUnusable(Declarator function, CFunction written) {
    Placed first = entries.get(function.name());
    if (first != null
        && first.entry instanceof Name name
        && name.written instanceof CFunction type) {
      entries.remove(function.name());
      entries.put(
          List.of(function.name(), type),
          new Placed(first.text, new Unusable(name.place, type, name.storage)));
    }
    entries.putIfAbsent(
        List.of(function.name(), written),
        new Placed(text, new Unusable(function.place, written, function.specifiers.storage)));
  }

  /** Gives a tag its place: the first mention, and then the definition. */
  public void addTag(Token place, Scope.Tag tag) {
    put(tag, new Tagged(place, tag));
  }

  private void put(Object key, Entry entry) {
    entries.put(key, new Placed(text, entry));
  }

  /** Returns the entries in the order of their places. */
  public List<Entry> entries() {
    return entries.values().stream()
        .sorted(
            Comparator.comparingInt(Placed::text)
                .thenComparingInt(each -> each.entry.place().offset()))
        .map(Placed::entry)
        .toList();
  }

  public void addBody(Function function, List<Token> tokens) {
    bodies.put(function, tokens);
  }

  /** Returns false if a function's body need not be parsed to know that it has no statics. */
  public boolean mayHaveStatics(Function function) {
    return bodies.getOrDefault(function, List.of()).stream()
        .anyMatch(token -> token.is("static") || token.is("constexpr"));
  }

  public void addStatic(Function function, Variable variable) {
    statics.put(function, variable);
  }

  /** Returns the static variables of a function whose body has been parsed. */
  public List<Variable> statics(Function function) {
    return statics.get(function);
  }
}
