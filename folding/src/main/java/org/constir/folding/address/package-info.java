/** What is certain about addresses before linking: bases, offsets, aliases and symbols. */
package org.constir.folding.address;
