/**
 * Conversions between source types: which casts they take, and what those are in IR.
 *
 * <p>{@link org.constir.frontend.cast.CastContext#classify} gives the steps of a conversion, and
 * {@link org.constir.frontend.cast.CastLowering} applies them to a constant. {@link
 * org.constir.frontend.cast.Promotions} gives the types that operators convert to, and {@link
 * org.constir.frontend.cast.Representations} the values whose form the ABI decides.
 */
package org.constir.frontend.cast;
