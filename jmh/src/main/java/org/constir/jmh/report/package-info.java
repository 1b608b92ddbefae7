/** Runs the benchmarks and their native counterparts, and prints the ratios. */
@NullMarked
package org.constir.jmh.report;

import org.jspecify.annotations.NullMarked;
