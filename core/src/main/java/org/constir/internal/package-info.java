/** Plumbing that the packages of this module share. It is not exported. */
package org.constir.internal;
