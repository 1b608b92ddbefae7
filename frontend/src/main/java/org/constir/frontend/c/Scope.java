package org.constir.frontend.c;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** The names, tags and local labels that one file, prototype or block declares. */
final class Scope {
  enum Kind {
    FILE,
    PROTOTYPE,
    BLOCK
  }

  /** A struct, union or enum, with the attributes of its declarations so far. */
  static final class Tag {
    final String keyword;
    final Attributes attributes = new Attributes();
    CType type;
    boolean defined;

    Tag(String keyword, CType type) {
      this.keyword = keyword;
      this.type = type;
    }
  }

  final Kind kind;
  private final @Nullable Scope outer;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, Tag> tags = new HashMap<>();
  private final Map<String, String> labels = new HashMap<>();

  Scope(Kind kind, @Nullable Scope outer) {
    this.kind = kind;
    this.outer = outer;
  }

  @Nullable Symbol find(String name) {
    Symbol symbol = null;
    for (Scope scope = this; scope != null && symbol == null; scope = scope.outer) {
      symbol = scope.symbols.get(name);
    }
    return symbol;
  }

  @Nullable Symbol findHere(String name) {
    return symbols.get(name);
  }

  /** Declares a name that this scope must not have yet. */
  void declare(Token name, Symbol symbol) {
    if (symbols.putIfAbsent(name.text(), symbol) != null) {
      throw name.error("redefinition of " + name);
    }
  }

  void put(String name, Symbol symbol) {
    symbols.put(name, symbol);
  }

  void remove(String name) {
    symbols.remove(name);
  }

  @Nullable Tag findTag(String name, boolean hereOnly) {
    Tag tag = tags.get(name);
    for (Scope scope = outer; scope != null && tag == null && !hereOnly; scope = scope.outer) {
      tag = scope.tags.get(name);
    }
    return tag;
  }

  void putTag(String name, Tag tag) {
    tags.put(name, tag);
  }

  /** Makes a label local to this block, as {@code __label__} does. */
  void declareLabel(Token name) {
    labels.put(name.text(), name.text() + "." + name.offset());
  }

  /** Returns the name that a label has within its whole function. */
  String label(String name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      String local = scope.labels.get(name);
      if (local != null) {
        return local;
      }
    }
    return name;
  }
}
