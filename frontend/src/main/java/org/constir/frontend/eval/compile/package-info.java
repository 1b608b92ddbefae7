/**
 * The compiler from syntax trees to bytecode. It selects instructions, puts each local variable in
 * a frame slot or in memory, and ends lifetimes at the exits of scopes. {@link
 * org.constir.frontend.eval.compile.CodeCache} is the way in.
 */
package org.constir.frontend.eval.compile;
