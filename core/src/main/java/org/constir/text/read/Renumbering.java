package org.constir.text.read;

import java.util.Map;

/**
 * The numbers that LLVM gives to unnamed types and blocks, where they differ from those in the
 * text. Nodes are immutable and these numbers are known only at the end, so a module that needs any
 * is read a second time.
 *
 * @param types the new name of each type
 * @param labels the new label of each block whose address is taken
 */
record Renumbering(Map<String, String> types, Map<Renumbering.Block, String> labels) {
  static final Renumbering NONE = new Renumbering(Map.of(), Map.of());

  /** A block, by the names of its function and its label. */
  record Block(String function, String label) {}

  boolean isEmpty() {
    return types.isEmpty() && labels.isEmpty();
  }
}
