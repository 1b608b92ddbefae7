/**
 * The evaluator's object model. An object is a {@link org.constir.frontend.eval.memory.Block} of
 * the target's bytes, a pointer is a block and an offset, and a {@link
 * org.constir.frontend.eval.memory.Value} is what a load gives. {@link
 * org.constir.frontend.eval.memory.Memory} checks each access for bounds, lifetime and constness,
 * and {@link org.constir.frontend.eval.memory.StaticObjects} holds the objects that outlive an
 * evaluation.
 */
package org.constir.frontend.eval.memory;
