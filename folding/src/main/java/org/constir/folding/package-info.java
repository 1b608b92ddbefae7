/**
 * Evaluates constants. Start from {@link org.constir.folding.Folder}; {@link
 * org.constir.folding.MemoryImage} turns a constant into bytes and back.
 */
package org.constir.folding;
