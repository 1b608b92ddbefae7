package org.constir.minilang;

import java.util.HashMap;
import java.util.Map;
import org.constir.minilang.Tokens.Token;

/** What names stand for. A name is defined once, before it is used. */
final class Scope<T> {
  private final Map<String, T> meanings = new HashMap<>();

  Scope<T> copy() {
    Scope<T> copy = new Scope<>();
    copy.meanings.putAll(meanings);
    return copy;
  }

  void define(Token name, T meaning) {
    if (meanings.putIfAbsent(name.text(), meaning) != null) {
      throw name.error("'" + name.text() + "' is already defined");
    }
  }

  T find(Token name) {
    T meaning = meanings.get(name.text());
    if (meaning == null) {
      throw name.error("'" + name.text() + "' is not defined");
    }
    return meaning;
  }
}
