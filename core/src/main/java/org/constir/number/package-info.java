/**
 * Exact numbers: {@link org.constir.number.ApInt}, an integer of a fixed width, and {@link
 * org.constir.number.ApFloat}, a value of one of LLVM's floating-point formats.
 *
 * <p>Everything here is immutable, safe to share between threads, and needs no context.
 */
package org.constir.number;
