package org.constir.frontend.cast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.constir.folding.Folder;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IntPredicate;
import org.constir.ir.Linkage;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CastLoweringTest {
  private static final Target X86 = Target.X86_64_LINUX;

  private final Context context = new Context();
  private final Folder folder = Folder.of(context, X86.layout());
  private final CastLowering lowering = CastLowering.of(folder);

  @ParameterizedTest
  @MethodSource("org.constir.frontend.cast.KindExamples#all")
  void givesTheExpectedValue(KindExamples.Example example) {
    CastLowering withMemory = CastLowering.of(example.folder()).withMemory(KindExamples.MEMORY);
    assertThat(withMemory.lower(example.operand(), example.step())).isSameAs(example.expected());
  }

  @ParameterizedTest
  @EnumSource
  void everyKindHasAnExampleOrIsRefusedByName(CastKind kind) {
    if (kind.canBeLowered()) {
      assertThat(KindExamples.all()).anyMatch(example -> example.step().kind() == kind);
    } else {
      CastStep step = new CastStep(kind, X86.intType(), X86.intType());
      assertThatIllegalArgumentException()
          .isThrownBy(() -> lowering.lower(context.zero(IntegerType.I32), step))
          .withMessageContaining(kind.clangName());
    }
  }

  @Test
  void theManualListsEveryKind() throws IOException {
    String manual = Files.readString(Path.of("..", "docs", "casts.md"));
    assertThat(CastKind.values())
        .hasSize(70)
        .allMatch(kind -> manual.contains("`" + kind.clangName() + "`"));
  }

  @Test
  void aStepEitherFitsItsTypesOrIsRefused() {
    List<KindExamples.Example> examples = KindExamples.all();
    CastLowering any = CastLowering.of(examples.get(0).folder()).withMemory(KindExamples.MEMORY);
    Set<CType> goals =
        examples.stream().map(example -> example.step().to()).collect(Collectors.toSet());
    Map<CType, Constant> operands = new HashMap<>();
    examples.forEach(example -> operands.put(example.step().from(), example.operand()));
    operands.forEach(
        (from, operand) -> {
          for (CType to : goals) {
            for (CastKind kind : CastKind.values()) {
              CastStep step = new CastStep(kind, from, to);
              Constant result;
              try {
                result = any.lower(operand, step);
              } catch (IllegalArgumentException refusal) {
                continue;
              }
              if (kind != CastKind.TO_VOID && kind != CastKind.TO_UNION) {
                assertThat(result.type()).as("%s", step).isSameAs(to.irType());
              }
            }
          }
        });
  }

  @Test
  void misuseNamesTheTypes() {
    Constant one = context.integer(IntegerType.I32, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lowering.cast(one, X86.longType(), X86.longType()))
        .withMessage("'long' is held as i64, not i32");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lowering.cast(one, X86.floatType(), X86.intType().pointer()))
        .withMessageStartingWith("cannot convert 'float' to 'int *'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lowering.cast(one, X86.intType(), Target.WASM32.intType()))
        .withMessageContaining("different targets");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                lowering.cast(
                    context.variable("g", IntegerType.I32),
                    X86.intType().reference(),
                    X86.longType()))
        .withMessageContaining("withMemory");
  }

  @Test
  void aFolderForAnotherLayoutIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                lowering.cast(
                    context.zero(IntegerType.I32),
                    Target.S390X_LINUX.intType(),
                    Target.S390X_LINUX.longType()))
        .withMessageContaining("s390x");
  }

  @Test
  void aPlaceholderGivesClangsOperations() {
    Placeholder x = context.placeholder("x", IntegerType.I32);
    CType half = X86.floating(CFloat.Kind.FP16);
    Placeholder wide = context.placeholder("wide", FloatType.DOUBLE);
    CastLowering plain = CastLowering.of(context);
    assertThat(plain.cast(x, X86.intType(), X86.intType().pointer()))
        .isSameAs(context.intToPtr(context.sext(x, IntegerType.I64), PointerType.PTR));
    assertThat(plain.cast(x, X86.intType(), half))
        .isSameAs(context.fpTrunc(context.siToFp(x, FloatType.FLOAT), FloatType.HALF));
    assertThat(plain.cast(x, X86.intType(), X86.floating(CFloat.Kind.FLOAT16)))
        .isSameAs(context.siToFp(x, FloatType.HALF));
    assertThat(plain.cast(wide, X86.doubleType(), half))
        .isSameAs(context.fpTrunc(wide, FloatType.HALF));
  }

  @Test
  void aWeakSymbolMayBeNull() {
    GlobalVariable weak =
        context.variable(
            "weak", GlobalAttributes.declaration(IntegerType.I32).withLinkage(Linkage.EXTERN_WEAK));
    assertThat(lowering.cast(weak, X86.intType().pointer(), X86.boolType()))
        .isSameAs(context.compare(IntPredicate.NE, weak, context.zero(PointerType.PTR)));
  }

  @Test
  void nullNeedNotBeZero() {
    Target gpu =
        Target.builder("amdgcn-amd-amdhsa", DataLayout.parse("e-p3:32:32-i64:64"))
            .nullAddress(3, -1)
            .build();
    Folder gpuFolder = Folder.of(context, gpu.layout());
    CastLowering casts = CastLowering.of(gpuFolder);
    CType generic = gpu.intType().pointer();
    CType local = gpu.intType().qualified(Qualifiers.inAddressSpace(3)).pointer();
    Constant zero = context.zero(IntegerType.I32);

    Constant localNull =
        casts.convert(
            zero,
            gpu.intType(),
            local,
            CastContext.implicit(Language.C).withNullPointerConstant(true));
    assertThat(casts.cast(localNull, local, gpu.longType()))
        .isSameAs(context.integer(IntegerType.I64, 0xffffffffL));
    assertThat(casts.cast(localNull, local, gpu.boolType())).isSameAs(context.bool(false));
    assertThat(casts.cast(localNull, local, generic)).isSameAs(context.zero(PointerType.PTR));
    assertThat(casts.cast(context.zero(PointerType.PTR), generic, local)).isSameAs(localNull);
    // A zero that is no null pointer constant is the valid address 0.
    assertThat(casts.cast(casts.cast(zero, gpu.intType(), local), local, gpu.boolType()))
        .isSameAs(context.bool(true));
  }

  @Test
  void aBitCastKeepsAddressesAndEveryByteOfAUnion() {
    CRecord holed =
        X86.declareStruct("holed")
            .body()
            .field("c", X86.charType())
            .field("i", X86.intType())
            .define();
    CRecord union =
        X86.declareUnion("u")
            .body()
            .field("s", holed)
            .field("bytes", X86.charType().array(8))
            .define();
    CRecord boxed = X86.declareStruct("boxed").body().field("p", X86.intType().pointer()).define();
    CastContext bits = CastContext.bitCast(Language.CXX);
    Constant number = context.integer(IntegerType.I64, 0x0102030405060708L);
    Constant address = context.variable("g", IntegerType.I32);

    assertThat(
            lowering.convert(
                lowering.convert(number, X86.longType(), union, bits), union, X86.longType(), bits))
        .isSameAs(number);
    assertThat(lowering.convert(address, X86.voidType().pointer(), boxed, bits))
        .isSameAs(context.struct(address));
  }

  @Test
  void valuesSurviveMemory() {
    Representations values = Representations.of(folder);
    CRecord three = X86.declareStruct("three").body().field("c", X86.charType().array(3)).define();
    Map<CType, Constant> samples =
        Map.of(
            X86.boolType(),
            context.bool(true),
            X86.bitInt(129),
            context.integer(IntegerType.of(129), -5),
            three.atomic(),
            context.struct(context.cString("ab")),
            X86.intType().matrix(2, 1),
            context.data(VectorType.of(IntegerType.I32, 2), 1, 2));
    samples.forEach(
        (type, value) -> {
          Constant stored = values.toMemory(value, type);
          assertThat(stored.type()).isSameAs(type.memoryType());
          assertThat(values.fromMemory(stored, type)).isSameAs(value);
        });
  }

  @Test
  void theWidestIntegerSaturatesToAFixedPointType() {
    CType widest = X86.bitInt(IntegerType.MAX_WIDTH);
    CType accum = X86.fixedPoint(CFixedPoint.Kind.ACCUM).toSaturating();
    Map.of(-3L, -3L << 15, 1L << 40, (1L << 31) - 1, -1L << 40, -1L << 31)
        .forEach(
            (whole, units) ->
                assertThat(
                        lowering.cast(
                            context.integer(IntegerType.of(IntegerType.MAX_WIDTH), whole),
                            widest,
                            accum))
                    .isSameAs(context.integer(IntegerType.I32, units)));
  }
}
