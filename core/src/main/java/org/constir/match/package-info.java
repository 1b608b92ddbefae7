/**
 * Patterns that are shaped like the constants they match. Make them with {@link
 * org.constir.match.Patterns}. Everything here is immutable and thread-safe.
 */
package org.constir.match;
