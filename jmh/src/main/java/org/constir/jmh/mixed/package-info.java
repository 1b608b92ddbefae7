/** The programs that fold the mixed cases, each in a JVM of its own with default flags. */
@NullMarked
package org.constir.jmh.mixed;

import org.jspecify.annotations.NullMarked;
