/**
 * Makes modules from modules: {@link org.constir.folding.link.Linker} joins them, {@link
 * org.constir.folding.link.GlobalEdits} changes their globals, and {@link
 * org.constir.folding.link.Reachability} drops what is unused.
 */
package org.constir.folding.link;
