/**
 * Reads C23 with the GNU extensions, and gives the types and values of its constants. Start at
 * {@link org.constir.frontend.c.CReader}.
 */
package org.constir.frontend.c;
