package org.constir.folding;

import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.laws.LawBook;
import org.constir.folding.memory.MemoryCalls;
import org.constir.folding.rules.EnvironmentBook;
import org.constir.folding.rules.RuleBook;

/** Chooses the rules that some settings call for. */
final class Books {
  private static final Rules.Book PLAIN = new RuleBook(MemoryCalls::fold);
  private static final Rules.Book SIMPLIFYING = new LawBook(PLAIN);

  private Books() {}

  static Rules open(Settings settings) {
    Rules.Book book = settings.simplifies() ? SIMPLIFYING : PLAIN;
    if (!settings.environment().isDefault()) {
      book = new EnvironmentBook(book, settings.environment());
    }
    return new Rules(settings.ownRules().before(book), settings);
  }
}
