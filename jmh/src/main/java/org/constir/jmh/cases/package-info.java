/** Draws seeded random operations, as mixed as a compiler's, and writes them as LLVM text. */
@NullMarked
package org.constir.jmh.cases;

import org.jspecify.annotations.NullMarked;
