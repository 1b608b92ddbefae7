/**
 * The bytecode of a typed stack machine, with its assembler and disassembler. {@link
 * org.constir.frontend.eval.code.Opcode} is the instruction set, and a {@link
 * org.constir.frontend.eval.code.Chunk} is the code of one function or initializer.
 */
package org.constir.frontend.eval.code;
