/** A step of the build, which no published jar holds. */
@NullMarked
package org.constir.inlining;

import org.jspecify.annotations.NullMarked;
