package org.constir.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Asks that the JIT compile a method once, and not copy it into its callers. The build's {@code
 * MethodPadder} sees to that; without it the code is only slower.
 *
 * <p>HotSpot inlines any call that has run a hundred times. On mixed work that is nearly every
 * call, so each rule would hold copies of the rules, tables and arithmetic that it uses. Compiling
 * those takes many seconds, and they crowd each other out of the processor's caches.
 */
@Target(ElementType.METHOD)
public @interface DontInline {}
