/** Applies the rules to whole DAGs and modules, with substitution and address binding. */
package org.constir.folding.pass;
