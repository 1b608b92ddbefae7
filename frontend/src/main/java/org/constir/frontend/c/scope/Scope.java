package org.constir.frontend.c.scope;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** The names, tags and local labels that one file, prototype or block declares. */
public final class Scope {
  public enum Kind {
    FILE,
    PROTOTYPE,
    BLOCK
  }

  /** A struct, union or enum, with the attributes of its declarations so far. */
  public static final class Tag {
    public final String keyword;
    public final Attributes attributes = new Attributes();
    public CType type;
    public boolean defined;

    /** The error of a declaration that was to define this. */
    public @Nullable AstException failure;

    public Tag(String keyword, CType type) {
      this.keyword = keyword;
      this.type = type;
    }
  }

  public final Kind kind;
  private final @Nullable Scope outer;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, Tag> tags = new HashMap<>();
  private final Map<String, String> labels = new HashMap<>();

  public Scope(Kind kind, @Nullable Scope outer) {
    this.kind = kind;
    this.outer = outer;
  }

  public @Nullable Symbol find(String name) {
    Symbol symbol = null;
    for (Scope scope = this; scope != null && symbol == null; scope = scope.outer) {
      symbol = scope.symbols.get(name);
    }
    return symbol;
  }

  public @Nullable Symbol findHere(String name) {
    return symbols.get(name);
  }

  /** Declares a name that this scope must not have yet. */
  public void declare(Token name, Symbol symbol) {
    if (symbols.putIfAbsent(name.text(), symbol) != null) {
      throw name.error("redefinition of " + name);
    }
  }

  public void put(String name, Symbol symbol) {
    symbols.put(name, symbol);
  }

  public void remove(String name) {
    symbols.remove(name);
  }

  public @Nullable Tag findTag(String name, boolean hereOnly) {
    Tag tag = tags.get(name);
    for (Scope scope = outer; scope != null && tag == null && !hereOnly; scope = scope.outer) {
      tag = scope.tags.get(name);
    }
    return tag;
  }

  public void putTag(String name, Tag tag) {
    tags.put(name, tag);
  }

  /** Makes a label local to this block, as {@code __label__} does. */
  public void declareLabel(Token name) {
    labels.put(name.text(), name.text() + "." + name.offset());
  }

  /** Returns the name that a label has within its whole function. */
  public String label(String name) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      String local = scope.labels.get(name);
      if (local != null) {
        return local;
      }
    }
    return name;
  }
}
