/** The {@code constir} command: options and printing over the public API. */
package org.constir.cli;
