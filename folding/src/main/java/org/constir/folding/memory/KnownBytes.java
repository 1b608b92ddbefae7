package org.constir.folding.memory;

import org.constir.folding.address.Address;
import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Reads constant data a byte at a time, as far as it is made of numbers. */
final class KnownBytes {
  static final int UNKNOWN = -1;
  private static final int CHUNK = 4096;

  private final Rules rules;
  private final @Nullable Constant contents;
  private long offset;
  private @Nullable Image chunk;
  private int position = CHUNK;

  KnownBytes(Rules rules, @Nullable Constant contents, long offset) {
    this.rules = rules;
    this.contents = offset < 0 ? null : contents;
    this.offset = offset;
  }

  /** Starts where a folded pointer points. */
  static KnownBytes at(Rules rules, Constant pointer) {
    Address address = Loads.objectAddress(rules, pointer);
    ApInt offset = address.offset();
    return new KnownBytes(
        rules,
        Loads.contents(rules, address.base()),
        offset.fitsSigned(Long.SIZE - 2) ? offset.longValueExact() : -1);
  }

  /** Returns the next byte, or {@link #UNKNOWN}, after which no more may be asked for. */
  int next() {
    if (position == CHUNK) {
      Image image = new Image(rules.layout(), CHUNK, /* tracksDefinedBytes= */ true);
      chunk = contents != null && ImageWriter.write(rules, contents, offset, image) ? image : null;
      offset += CHUNK;
      position = 0;
    }
    boolean known =
        chunk != null
            && chunk.isAnyDefined(position, 1)
            && (chunk.fields().isEmpty() || position < chunk.fields().get(0).relocation().offset());
    return chunk != null && known ? (int) chunk.word(position++, 1) : UNKNOWN;
  }
}
