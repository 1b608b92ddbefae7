package org.constir.ir;

import static org.constir.type.FloatType.FP128;
import static org.constir.type.FloatType.HALF;
import static org.constir.type.IntegerType.I128;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.TOKEN;
import static org.constir.type.SpecialType.VOID;

import java.util.List;
import org.constir.type.FunctionType;

/** Builds constants of every kind, many of which differ in a single field. */
public final class EveryKind {
  private EveryKind() {}

  public static List<Constant> in(Context context) {
    FunctionType signature = FunctionType.of(VOID, List.of());
    GlobalVariable g = context.variable("g", I8);
    GlobalFunction f = context.function("f", signature);
    Constant x = context.placeholder("x", I32);
    Constant real = context.floating(FP128, 1.5);
    ConstantInt one = context.integer(I32, 1);
    Constant vector = context.vector(x, one);
    Constant pair = context.struct(x, one);
    Constant equal = context.compare(IntPredicate.EQ, x, one);
    ConstantExprKeyType gep = ConstantExprKeyType.getElementPtr(I8, Flags.NONE, g, List.of(x));
    return List.of(
        g,
        f,
        x,
        real,
        one,
        vector,
        pair,
        equal,
        context.placeholder("x", I64),
        context.integer(I128, -1),
        context.floating(HALF, 1),
        context.zero(PTR),
        context.zero(pair.type()),
        context.zero(TOKEN),
        context.undef(I32),
        context.poison(I32),
        context.cString("text"),
        context.vector(x, x),
        context.array(I32, List.of(x, one)),
        context.alias("alias", GlobalAttributes.definition(I8)),
        context.ifunc("ifunc", GlobalAttributes.definition(signature)),
        context.blockAddress(f, "a"),
        context.blockAddress(f, "b"),
        context.dsoLocalEquivalent(f),
        context.noCfi(f),
        context.ptrAuth(f, one, context.integer(I64, 2), g, g),
        context.zext(x, I64),
        context.zext(x, I128),
        context.sext(x, I64),
        context.cast(CastOpcode.ZEXT, Flags.NNEG, x, I64),
        context.add(x, one),
        context.add(one, x),
        context.sub(x, one),
        context.binary(BinaryOpcode.ADD, Flags.NSW, x, one),
        context.build(gep.withInRange(new InRange(0, 4))),
        context.build(gep.withInRange(new InRange(0, 8))),
        context.getElementPtr(I8, g, x),
        context.getElementPtr(I16, g, x),
        context.getElementPtr(I8, Flags.NUW, g, x),
        context.shuffleVector(vector, vector, 0, 1),
        context.shuffleVector(vector, vector, 0, -1),
        context.extractElement(vector, x),
        context.insertElement(vector, x, one),
        context.fneg(real),
        context.compare(IntPredicate.NE, x, one),
        context.compare(IntPredicate.EQ, Flags.SAMESIGN, x, one),
        context.select(equal, x, one),
        context.extractValue(pair, 0),
        context.extractValue(pair, 1),
        context.insertValue(pair, x, 0),
        context.insertValue(pair, x, 1),
        context.call(Intrinsic.SMIN, x, one),
        context.call(Intrinsic.SMAX, x, one),
        context.call(Intrinsic.SCMP, I8, x, one),
        context.call(Intrinsic.SCMP, I16, x, one));
  }
}
