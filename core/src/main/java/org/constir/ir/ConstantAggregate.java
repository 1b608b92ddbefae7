package org.constir.ir;

/**
 * An array, struct or vector whose {@link #operands()} are its elements. One that a {@link
 * ConstantLiteral} can represent is always that literal instead.
 */
public sealed interface ConstantAggregate extends Constant
    permits ConstantArray, ConstantStruct, ConstantVector {}
