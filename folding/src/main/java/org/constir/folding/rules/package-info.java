/**
 * The folding laws, one class for each family of operations. {@code RuleBook} hands an operation to
 * its family.
 */
package org.constir.folding.rules;
