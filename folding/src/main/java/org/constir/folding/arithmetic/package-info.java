/** What each operation computes from plain numbers. Nothing here makes a node. */
package org.constir.folding.arithmetic;
