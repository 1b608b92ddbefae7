package org.constir.folding.link;

import java.util.ArrayList;
import java.util.List;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;

/** One global of a linked module, and where its definition comes from so far. */
final class Slot {
  Input input;
  GlobalValue original;
  Symbol symbol;

  /** The arrays that an {@code appending} variable joins. */
  final List<Appending.Part> parts = new ArrayList<>(0);

  Slot(Input input, GlobalValue original, Symbol symbol) {
    this.input = input;
    this.original = original;
    this.symbol = symbol;
  }

  boolean isDefined() {
    return symbol.attributes().has(Trait.DEFINITION);
  }

  /** Returns whether the definition is that of this global of this input. */
  boolean isDefinedBy(Input owner, GlobalValue global) {
    return input == owner && original == global && isDefined();
  }

  /** Forgets the definition, if it is still that of this global of this input. */
  void discard(Input owner, GlobalValue global) {
    if (isDefinedBy(owner, global)) {
      symbol = symbol.undefined();
      parts.clear();
    }
  }
}
