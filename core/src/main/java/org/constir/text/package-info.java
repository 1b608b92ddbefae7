/**
 * LLVM's textual syntax: {@link org.constir.text.LlvmReader} reads modules and constants, {@link
 * org.constir.text.LlvmWriter} writes them, and {@link org.constir.text.DotWriter} draws them. Bad
 * text, in any language, is reported through {@link org.constir.text.SourceException}.
 */
package org.constir.text;
