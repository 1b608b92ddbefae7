/** Reads and makes literals: numbers, the members of aggregates, and the bits of both. */
package org.constir.folding.value;
