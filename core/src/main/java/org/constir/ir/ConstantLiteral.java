package org.constir.ir;

/**
 * A constant that is stored as a value, not as an operation or a list of nodes. Only a {@link
 * ConstantSplat} has an operand.
 */
public sealed interface ConstantLiteral extends Constant
    permits ConstantInt,
        ConstantFP,
        ConstantPointerNull,
        ConstantAggregateZero,
        UndefValue,
        PoisonValue,
        ConstantData,
        ConstantSplat,
        ConstantTokenNone {}
