package org.constir.text;

import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.FloatType.PPC_FP128;
import static org.constir.type.FloatType.X86_FP80;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.EveryKind;
import org.constir.ir.Flags;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalVariable;
import org.constir.ir.InRange;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.VectorType;

/** What release 0.1.0 was given to write the files in the folder of that name. */
final class StoredConstants {
  private StoredConstants() {}

  /** The result of {@code every-kind.ll}. */
  static Constant everyKind(Context context) {
    return context.struct(
        EveryKind.in(context).stream()
            .filter(c -> c.type().isSized() && !(c instanceof Placeholder))
            .toArray(Constant[]::new));
  }

  /** The result of {@code marks.ll}, which needs each {@code constir.*} spelling. */
  static Constant marked(Context context) {
    Constant p = context.placeholder("a pointer", PTR);
    Constant x = context.placeholder("x", I32);
    Constant text = context.cString("a literal that is long enough to get a name ".repeat(8));
    return context.struct(
        context.ptrAuth(p, context.integer(I32, 1), context.integer(I64, 2), p, p),
        context.build(
            ConstantExprKeyType.getElementPtr(I8, Flags.INBOUNDS, p, List.of(x))
                .withInRange(new InRange(-8, 8))),
        context.splat(VectorType.scalable(I32, 4), x),
        context.vector(x, context.add(x, x)),
        context.insertValue(text, context.trunc(x, I8), 0),
        context.insertValue(text, context.trunc(x, I8), 1));
  }

  /** The contents of {@code module.ll}. */
  static IrModule module(Context context) {
    GlobalFunction code =
        context.function("code", GlobalAttributes.definition(FunctionType.of(I8, List.of(PTR))));
    Constant text = context.bytes(new byte[] {'"', '\\', -1, 0});
    GlobalVariable name =
        context.variable(
            "caf\u00e9 \"1\"",
            GlobalAttributes.definition(text.type())
                .withLinkage(Linkage.PRIVATE)
                .with(Trait.CONSTANT)
                .with(Trait.UNNAMED_ADDR));
    Constant weak =
        context.variable(
            "weak",
            GlobalAttributes.declaration(I8).withLinkage(Linkage.EXTERN_WEAK).withAddressSpace(3));
    List<Constant> fields =
        List.of(
            context.floating(ApFloat.nan(FLOAT.format(), true, true, 5)),
            context.floating(X86_FP80, 0.1),
            context.floating(PPC_FP128, -2),
            context.integer(ApInt.signedMin(200)),
            context.sub(
                context.ptrToInt(context.offset(name, 2), I64), context.ptrToInt(code, I64)),
            context.addrSpaceCast(weak, PTR),
            context.blockAddress(code, "next"),
            context.data(VectorType.of(I32, 2), 1, -2),
            context.poison(I8));
    StructType row = StructType.packed(fields.stream().map(Constant::type).toList()).named("row");
    GlobalAttributes placed =
        GlobalAttributes.definition(row)
            .withLinkage(Linkage.WEAK_ODR)
            .withAlignment(32)
            .withSection(".rows")
            .with(Trait.HIDDEN)
            .with(Trait.THREAD_LOCAL);
    return IrModule.builder(context, DataLayout.S390X_LINUX)
        .triple("s390x-unknown-linux-gnu")
        .define(name, text)
        .define(context.variable("table", placed), context.aggregate(row, fields))
        .define(context.alias("tail", GlobalAttributes.definition(I8)), context.offset(name, 1))
        .build();
  }
}
