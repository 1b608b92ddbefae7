/**
 * What follows from a target's triple and ABI outside its types: the object file format, the
 * dialect and the predefined macros. Other packages ask {@link
 * org.constir.frontend.platform.Platform}, and never test a triple or an ABI.
 */
package org.constir.frontend.platform;
