/**
 * Gives the types and values of the constants in C source: C23 with the GNU extensions.
 *
 * <p>{@link org.constir.frontend.c.CReader} evaluates one expression, or reads a file into a {@link
 * org.constir.frontend.c.TranslationUnit}. Each result is a {@link org.constir.frontend.c.CValue}.
 * For source with {@code #include} or macros, run a {@link org.constir.frontend.c.Preprocessor}
 * first. {@link org.constir.frontend.c.TranslationUnit#declarations} lists what a header declares,
 * for a binding generator.
 */
package org.constir.frontend.c;
