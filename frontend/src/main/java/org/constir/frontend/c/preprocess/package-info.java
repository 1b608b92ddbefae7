/**
 * Runs an external C preprocessor, makes an older one follow C23, and checks that its options and
 * predefined macros suit the target.
 */
package org.constir.frontend.c.preprocess;
