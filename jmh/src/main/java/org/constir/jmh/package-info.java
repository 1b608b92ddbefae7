/** JMH benchmarks. They use only the public API, and default JVM flags. */
@NullMarked
package org.constir.jmh;

import org.jspecify.annotations.NullMarked;
