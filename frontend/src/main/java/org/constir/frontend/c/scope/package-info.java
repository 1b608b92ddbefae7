/**
 * Scopes and symbol tables: what each name and tag stands for, what a declaration says about it,
 * and how redeclarations merge into one linker symbol.
 */
package org.constir.frontend.c.scope;
