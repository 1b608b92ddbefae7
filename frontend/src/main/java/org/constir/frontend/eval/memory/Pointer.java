package org.constir.frontend.eval.memory;

import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * An address, or an integer that holds one.
 *
 * @param region the object or array that it stays within, or null for a bare number
 * @param offset the signed distance from the start of the region's block, or the bare number
 */
public record Pointer(@Nullable Region region, long offset) implements Value {
  public Pointer plus(long bytes) {
    return new Pointer(region, offset + bytes);
  }

  public @Nullable Block block() {
    return region == null ? null : region.block;
  }

  public boolean isNull(CType type) {
    return region == null && offset == Types.nullAddress(type);
  }

  /** Returns the address in C's terms, with any offset in bytes. */
  @Override
  public String toString() {
    if (region == null) {
      return offset == 0 ? "nullptr" : "(void *)0x" + Long.toHexString(offset);
    }
    Block block = region.block;
    boolean decays = block.type() instanceof CArray || block.type() instanceof CFunction;
    String base = (decays ? "" : "&") + block;
    if (offset == 0) {
      return base;
    }
    CType unit = block.type() instanceof CArray array ? array.elementType() : block.type();
    return block.type() instanceof CArray && unit.size() > 0 && offset % unit.size() == 0
        ? "&" + block + "[" + offset / unit.size() + "]"
        : "(char *)" + base + (offset < 0 ? " - " + -offset : " + " + offset);
  }
}
