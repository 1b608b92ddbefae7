/**
 * Uniqued constants: the {@link org.constir.ir.Context} that owns them, the sealed hierarchy under
 * {@link org.constir.ir.Constant}, and modules of globals. Nothing here folds.
 */
package org.constir.ir;
