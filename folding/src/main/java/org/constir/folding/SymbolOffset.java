package org.constir.folding;

import org.constir.ir.ConstantAddress;

/**
 * An address as an assembler would write it.
 *
 * @param symbol a global, a label or another address that the linker or the loader decides
 * @param offset the signed distance from it, in bytes
 */
public record SymbolOffset(ConstantAddress symbol, long offset) {}
