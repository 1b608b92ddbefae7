/**
 * What every part of the evaluator uses: its options, queries on source types, the exception that
 * ends an evaluation, and the accounting of steps and memory. {@link
 * org.constir.frontend.eval.base.Cost} is the table of what work costs.
 */
package org.constir.frontend.eval.base;
