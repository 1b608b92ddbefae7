/** Real functions to any precision, with proven error bounds. It knows nothing of formats. */
package org.constir.number.real;
