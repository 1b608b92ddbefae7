/**
 * LLVM's types. They are immutable, thread-safe, belong to no context, and are interned, so {@code
 * ==} compares them.
 */
package org.constir.type;
