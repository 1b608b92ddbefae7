package org.constir.folding.memory;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.constir.folding.Relocation;
import org.constir.ir.Constant;
import org.constir.layout.DataLayout;

/** The bytes of a constant, or of a window on one. It starts as undefined zeros. */
public final class Image {
  /** A relocation, and the constant that it came from. */
  public record Field(Relocation relocation, Constant value) {}

  public final DataLayout layout;
  public final byte[] bytes;
  public final BitSet defined = new BitSet();
  public final NavigableMap<Long, Field> fields = new TreeMap<>();

  public Image(DataLayout layout, int size) {
    this.layout = layout;
    this.bytes = new byte[size];
  }

  public int size() {
    return bytes.length;
  }
}
