package org.constir.folding;

import java.util.Optional;
import org.constir.ir.ConstantAddress;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.DsoLocalEquivalent;

/**
 * A field that the linker or the loader fills with {@code symbol - subtracted + addend}.
 *
 * @param offset where the field starts, in bytes from the start of the image
 * @param size the field's size in bytes
 * @param symbol a global, a label or another address
 * @param subtracted the address that the field is relative to, if any
 * @param addend a signed number of bytes
 */
public record Relocation(
    long offset,
    int size,
    ConstantAddress symbol,
    Optional<ConstantAddress> subtracted,
    long addend) {
  /**
   * Returns {@code OFFSET:SIZE:@SYMBOL[-@SYMBOL]+ADDEND}. A {@code dso_local_equivalent} is spelled
   * as its function.
   */
  @Override
  public String toString() {
    String minus = subtracted.map(other -> "-" + name(other)).orElse("");
    return offset + ":" + size + ":" + name(symbol) + minus + (addend < 0 ? "" : "+") + addend;
  }

  private static String name(ConstantAddress address) {
    return ConstantPrinter.printValue(
        address instanceof DsoLocalEquivalent local ? local.global() : address);
  }
}
