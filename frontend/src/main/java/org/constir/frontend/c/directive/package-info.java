/**
 * Carries out the directives that remain after preprocessing, line markers and pragmas, while a
 * text is tokenized. The parser later asks which pragmas are in force at a token.
 */
package org.constir.frontend.c.directive;
