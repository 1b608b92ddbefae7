/** Constants as bytes: memory images, loads and C strings. */
package org.constir.folding.memory;
