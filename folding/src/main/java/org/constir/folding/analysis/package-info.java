/** Facts that are worked out from an expression: known bits, undef and poison, bounds. */
package org.constir.folding.analysis;
