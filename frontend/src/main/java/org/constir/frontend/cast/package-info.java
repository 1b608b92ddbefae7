/**
 * Conversions between source types: which casts they take, and what those are in IR.
 *
 * <p>{@link org.constir.frontend.cast.CastContext#classify} gives the steps of a conversion, and
 * {@link org.constir.frontend.cast.Promotions} the types that operands are converted to.
 */
package org.constir.frontend.cast;
