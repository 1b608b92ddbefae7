/**
 * What attributes mean: which ones Clang knows, which are honoured, ignored or refused, and what
 * calling conventions and machine modes do to a type. The parser reads their syntax.
 */
package org.constir.frontend.c.attribute;
