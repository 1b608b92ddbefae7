/**
 * What reading and writing share: which constants LLVM allows, and the spellings that constir adds.
 */
package org.constir.text.syntax;
