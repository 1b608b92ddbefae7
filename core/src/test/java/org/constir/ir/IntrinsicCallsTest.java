package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.constir.ir.Constraint.Exceptions;
import org.constir.number.Rounding;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.type.FloatType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls whose types or spelling {@link TypingRulesTest} cannot reach by mixing two values. */
class IntrinsicCallsTest {
  private static final String CALLS =
      """
      i8 call @llvm.smul.fix.i8(i8 %a, i8 %b, i32 7)
      <2 x i8> call @llvm.umul.fix.sat.v2i8(<2 x i8> %a, <2 x i8> %b, i32 8)
      <2 x float> call @llvm.powi.v2f32.i16(<2 x float> %a, i16 %b)
      i16 call @llvm.convert.to.fp16.f80(x86_fp80 %a)
      ppc_fp128 call @llvm.convert.from.fp16.ppcf128(i16 %a)
      <2 x ptr addrspace(1)> call @llvm.ptrmask.v2p1.v2i64(<2 x ptr addrspace(1)> %a, <2 x i64> %b)
      half call nnan @llvm.vector.reduce.fadd.nxv2f16(half %a, <vscale x 2 x half> %b)
      i8 call @llvm.vscale.i8()
      <vscale x 2 x i8> call @llvm.stepvector.nxv2i8()
      <3 x i1> call @llvm.get.active.lane.mask.v3i1.i8(i8 %a, i8 %b)
      <2 x i8> call @llvm.vector.extract.v2i8.nxv1i8(<vscale x 1 x i8> %a, i64 8)
      <4 x i8> call @llvm.vector.insert.v4i8.v2i8(<4 x i8> %a, <2 x i8> %b, i64 2)
      <2 x i8> call @llvm.experimental.vp.reverse.v2i8(<2 x i8> %a, <2 x i1> %b, i32 %c)
      <2 x i8> call @llvm.vector.splice.left.v2i8(<2 x i8> %a, <2 x i8> %b, i32 1)
      <2 x i8> call @llvm.vector.splice.right.v2i8(<2 x i8> %a, <2 x i8> %b, i32 2)
      <3 x ptr> call @llvm.vector.interleave3.v3p0(<1 x ptr> %a, <1 x ptr> %b, <1 x ptr> %c)
      { <1 x i8>, <1 x i8>, <1 x i8> } call @llvm.vector.deinterleave3.v3i8(<3 x i8> %a)
      <2 x i8> call @llvm.masked.load.v2i8.p0(ptr %a, <2 x i1> zeroinitializer, <2 x i8> %c)
      i1 call @llvm.is.constant.sl_i8a2bf16s({ i8, [2 x bfloat] } %a)
      half call @llvm.fptrunc.round.f16.f32(float %a, metadata !"round.upward")
      i1 call @llvm.experimental.constrained.fcmps.f32(float %a, float %b, metadata !"ule", metadata !"fpexcept.maytrap")
      """;

  private final Context context = new Context();
  private final LlvmReader reader = new LlvmReader();

  private Constant read(String text) {
    return reader.readConstant(context, text);
  }

  private List<Constant> constrainedOperations() {
    List<Opcode> opcodes = new ArrayList<>(List.of(Intrinsic.values()));
    opcodes.addAll(List.of(BinaryOpcode.values()));
    opcodes.addAll(List.of(CastOpcode.values()));
    opcodes.addAll(List.of(FloatPredicate.values()));
    Constant x = context.placeholder("x", FLOAT);
    Constant n = context.placeholder("n", I32);
    List<List<Constant>> lists =
        List.of(List.of(x), List.of(n), List.of(x, x), List.of(x, n), List.of(x, x, x));
    List<Constant> calls = new ArrayList<>();
    for (Opcode opcode : opcodes) {
      Constraint constraint = attempt(() -> Constraint.of(opcode, Exceptions.STRICT));
      for (Type result : List.of(FloatType.HALF, FLOAT, DOUBLE, I1, I32)) {
        for (int i = 0; constraint != null && i < lists.size(); i++) {
          Constant[] arguments = lists.get(i).toArray(Constant[]::new);
          calls.add(attempt(() -> context.call(constraint, result, arguments)));
        }
      }
    }
    calls.removeIf(Objects::isNull);
    return calls;
  }

  private static <T> T attempt(Supplier<T> operation) {
    try {
      return operation.get();
    } catch (IllegalArgumentException refused) {
      return null;
    }
  }

  private List<Constant> samples() {
    return Stream.concat(CALLS.lines().map(this::read), constrainedOperations().stream()).toList();
  }

  @Test
  void callsReadBackAsConstantsAndAsInstructions() {
    CALLS.lines().forEach(line -> assertThat(ConstantPrinter.print(read(line))).isEqualTo(line));
    for (Constant call : samples()) {
      assertThat(read(ConstantPrinter.print(call))).isSameAs(call);
      assertThat(reader.readFunction(context, LlvmWriter.toFunction("f", call)).result())
          .isSameAs(call);
    }
  }

  @Test
  void llvmAcceptsEachCallUnderTheSameName() {
    List<String> instructions =
        samples().stream()
            .map(
                call ->
                    ConstantPrinter.printInstruction(
                        (ConstantExpr) call,
                        x -> x instanceof Placeholder ? "poison" : ConstantPrinter.printValue(x)))
            .toList();
    String module = "define void @f() {\n" + String.join("\n", instructions) + "\nret void\n}\n";
    assertThat(
            Llvm.run(module, "opt-22", "-S").stream()
                .filter(line -> line.startsWith("  %"))
                .map(line -> line.substring(line.indexOf('=') + 2)))
        .containsExactlyElementsOf(instructions);
    // All that LLVM has, but fcmps.
    assertThat(
            constrainedOperations().stream()
                .map(call -> ((IntrinsicConstantExpr) call).constraint().orElseThrow().mnemonic())
                .distinct())
        .hasSize(48);
  }

  @Test
  void theConstraintIsPartOfTheNode() {
    Constant x = context.placeholder("x", FLOAT);
    Constraint dynamic = Constraint.of(BinaryOpcode.FADD, Exceptions.IGNORE);
    Constraint upward = dynamic.withRounding(Rounding.TOWARD_POSITIVE);
    ConstantExpr sum = (ConstantExpr) context.call(upward, x, x);
    assertThat(sum).isSameAs(context.call(upward, x, x)).isNotSameAs(context.call(dynamic, x, x));
    assertThat(context.build(ConstantExprKeyType.of(sum).unconstrained()))
        .isSameAs(context.binary(BinaryOpcode.FADD, x, x));
    Constant y = context.placeholder("y", FLOAT);
    assertThat(context.withOperands(sum, List.of(x, y))).isSameAs(context.call(upward, x, y));
    assertRefused(
        () -> Constraint.of(BinaryOpcode.ADD, Exceptions.IGNORE), "add has no constrained form");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <2 x i8> call @llvm.experimental.vector.splice(<2 x i8> %a, <2 x i8> %b, i32 -1) | llvm.vector.splice.right.v2i8
          <2 x i8> call @llvm.vector.splice.v2i8(<2 x i8> %a, <2 x i8> %b, i32 1) | llvm.vector.splice.left.v2i8
          <2 x i8> call @llvm.experimental.stepvector.v2i8() | llvm.stepvector.v2i8
          <1 x i8> call @llvm.masked.load(ptr %a, i32 1, <1 x i1> %b, <1 x i8> %c) | llvm.masked.load.v1i8.p0
          """)
  void oldFormsAreUpgraded(String text, String name) {
    assertThat(((IntrinsicConstantExpr) read(text)).functionName()).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i8 call @llvm.smul.fix(i8 %a, i8 %b, i32 8) | must be a literal scale
          <2 x i8> call @llvm.vector.extract(<4 x i8> %a, i64 1) | multiple of the part's length
          <2 x i8> call @llvm.vector.extract(<4 x i8> %a, i64 4) | within the vector
          <2 x i8> call @llvm.vector.splice.left(<2 x i8> %a, <2 x i8> %a, i32 2) | within the vector
          <3 x i8> call @llvm.vector.interleave2(<2 x i8> %a, <1 x i8> %b) | cannot take
          float call @llvm.vscale() | cannot take [] and give float
          half call @llvm.fptrunc.round(float %a, metadata !"round.dynamic") | cannot be called
          """)
  void illFormedCallsAreRefused(String text, String message) {
    assertThatThrownBy(() -> read(text)).hasMessageContaining(message);
  }
}
