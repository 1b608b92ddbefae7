/**
 * The bytecode interpreter. {@link org.constir.frontend.eval.run.Scheduler} starts a machine for
 * each evaluation. An instruction runs as a {@code Step}, a fast path for its common case on
 * machine numbers, or else in {@code GeneralInstructions}, which handles every case.
 */
package org.constir.frontend.eval.run;
