/**
 * The laws of the simplifying folder, one class for each family.
 *
 * <p>A {@link org.constir.folding.laws.Law} gives a literal or a node that exists already, which
 * may be more defined than the operation but never less. It makes no other node, so it can also be
 * asked of an operation that is only supposed. {@link org.constir.folding.laws.Spelling} alone
 * makes new operations, each in place of one.
 */
package org.constir.folding.laws;
