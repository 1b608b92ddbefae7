/** The rules of fixed-point conversions, which cast lowering and the evaluator share. */
package org.constir.frontend.cast.fixed;
