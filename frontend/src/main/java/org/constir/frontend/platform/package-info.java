/**
 * What follows from a target's triple: calling conventions, the object file format and predefined
 * macros. Other packages ask {@link org.constir.frontend.platform.Platform}, and never test a
 * triple.
 */
package org.constir.frontend.platform;
