/**
 * Conversions between C and C++ types: whether one is allowed, and the IR that performs it.
 *
 * <p>To check a conversion and split it into Clang's cast kinds, call {@link
 * org.constir.frontend.cast.CastContext#classify}. To apply those casts to a constant, use {@link
 * org.constir.frontend.cast.CastLowering}. {@link org.constir.frontend.cast.Promotions} has the
 * integer promotions and the usual arithmetic conversions. {@link
 * org.constir.frontend.cast.Representations} makes the constants whose form the ABI decides, such
 * as null pointers and member pointers.
 */
package org.constir.frontend.cast;
