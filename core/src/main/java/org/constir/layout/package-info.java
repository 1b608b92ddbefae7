/** Sizes, alignments and offsets of types on a target. */
package org.constir.layout;
