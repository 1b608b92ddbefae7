package org.constir.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.InRange;
import org.constir.ir.IntPredicate;
import org.constir.ir.IrModule;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.type.PointerType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

class ReadingConstantsTest {
  /** Each line is a constant, and how LLVM 22 prints it. */
  private static final List<List<String>> SPELLINGS =
      table(
          """
          i8 300 | i8 44
          i8 -200 | i8 56
          i1 1 | i1 true
          i32 007 | i32 7
          i32 u0xFF | i32 255
          i32 s0xFF | i32 -1
          i32 s0x070 | i32 -16
          i32 s0x0 | i32 0
          i64 18446744073709551615 | i64 -1
          i128 18446744073709551615 | i128 18446744073709551615
          i128 -9223372036854775809 | i128 -9223372036854775809
          i128 -1 | i128 -1
          half 1.5 | half 0xH3E00
          half 0x7FF4000000000000 | half 0xH7D00
          half 0xH1 | half 0xH0001
          bfloat -1. | bfloat 0xRBF80
          float 0xFFF4000000000000 | float 0xFFF4000000000000
          float 0x36A0000000000000 | float 0x36A0000000000000
          double +1.0e400 | double 0x7FF0000000000000
          double 1.0E-99999999999 | double 0.000000e+00
          double 0x1 | double 4.940660e-324
          x86_fp80 0xK3FFF8000000000000000 | x86_fp80 0xK3FFF8000000000000000
          x86_fp80 0xK12345 | x86_fp80 0xK7FFF0000000000000005
          fp128 0xL01 | fp128 0xL00000000000000000000000000000001
          fp128 0xL00000000000000012 | fp128 0xL00000000000000010000000000000002
          ppc_fp128 0xM3FF00000000000000000000000000001 | ppc_fp128 0xM3FF00000000000000000000000000001
          [0 x i8] [] | [0 x i8] poison
          [0 x i8] c"" | [0 x i8] zeroinitializer
          <{}> <{}> | <{}> zeroinitializer
          ptr zeroinitializer | ptr null
          [4 x i8] c"\\5c\\\\\\g" | [4 x i8] c"\\\\\\\\\\\\g"
          [2 x i8] [i8 104, i8 105] | [2 x i8] c"hi"
          [3 x i16] [i16 1, i16 undef, i16 -1] | [3 x i16] [i16 1, i16 undef, i16 -1]
          [2 x float] [float 1.0, float -0.0] | [2 x float] [float 1.000000e+00, float -0.000000e+00]
          <2 x i32> <i32 7, i32 7> | <2 x i32> splat (i32 7)
          <2 x i32> splat (i32 0) | <2 x i32> zeroinitializer
          <{i8,{i1}}> <{i8 1,{i1} {i1 false}}> | <{ i8, { i1 } }> <{ i8 1, { i1 } zeroinitializer }>
          """);

  private final Context context = new Context();
  private final LlvmReader reader = new LlvmReader();

  static List<List<String>> table(String text) {
    return text.lines().map(line -> Splitter.on(" | ").splitToList(line)).toList();
  }

  private Constant read(String text) {
    return reader.readConstant(context, text);
  }

  @Test
  void literalsHaveTheValuesThatLlvmGivesThem() {
    for (List<String> row : SPELLINGS) {
      assertThat(ConstantPrinter.print(read(row.get(0)))).as(row.get(0)).isEqualTo(row.get(1));
    }
  }

  @Test
  void llvmAgreesWithThatTable() {
    String module =
        IntStream.range(0, SPELLINGS.size())
            .mapToObj(i -> "@" + i + " = global " + SPELLINGS.get(i).get(0) + "\n")
            .collect(joining());
    assertThat(Llvm.run(module, "opt-22", "-S"))
        .filteredOn(line -> line.startsWith("@"))
        .map(line -> line.substring(line.indexOf("global ") + "global ".length()))
        .containsExactlyElementsOf(Lists.transform(SPELLINGS, row -> row.get(1)));
  }

  @Test
  void onlyAnIntegerThatFitsNeitherSignedNorUnsignedGetsAWarning() {
    List<String> warnings = new ArrayList<>();
    reader
        .withWarnings(warning -> warnings.add(warning.column() + ": " + warning.message()))
        .readConstant(context, "[6 x i8] [i8 255, i8 256, i8 -128, i8 -129, i8 u0x1FF, i8 undef]");
    assertThat(warnings)
        .containsExactly(
            "22: '256' does not fit in i8 and becomes 0",
            "39: '-129' does not fit in i8 and becomes 127",
            "48: 'u0x1FF' does not fit in i8 and becomes -1");
  }

  @Test
  void nothingIsFolded() {
    assertThat(read("i32 add (i32 2, i32 3)"))
        .isSameAs(context.add(context.integer(I32, 2), context.integer(I32, 3)));
  }

  @Test
  void olderSpellingsAreRead() {
    Constant g = context.variable("g", I32);
    Constant one = context.integer(I32, 1);
    assertThat(read("i8* bitcast (i32* @g to i8*)")).isSameAs(context.bitcast(g, PTR));
    assertThat(read("i1 icmp ult (i32 1, i32 1)"))
        .isSameAs(context.compare(IntPredicate.ULT, one, one));
    assertThat(read("i32* getelementptr (i32, i32* @g, inrange i32 1)"))
        .isSameAs(context.getElementPtr(I32, g, one));
    assertThat(reader.readType("void (i8*, ...) addrspace(3)*")).isSameAs(PointerType.of(3));
    assertThat(reader.readType("x86_mmx")).isSameAs(VectorType.of(I64, 1));
  }

  @Test
  void anUndefinedLaneOfAMaskIsPoison() {
    Constant v = context.placeholder("v", VectorType.of(I8, 2));
    assertThat(
            read("<2 x i8> shufflevector (<2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 undef, i32 3>)"))
        .isSameAs(context.shuffleVector(v, v, -1, 3));
  }

  @Test
  void inRangeWrapsToTheIndexWidth() {
    Constant gep =
        reader
            .withLayout(DataLayout.I386_LINUX)
            .readConstant(
                context, "ptr getelementptr inrange(-8, 4294967295) (i8, ptr null, i8 1)");
    assertThat(gep.as(GetElementPtrConstantExpr.class).inRange()).contains(new InRange(-8, -1));
  }

  @Test
  void anExpressionIsAnInstructionOrAConstant() {
    IrModule module = reader.readModule("%t = type { i8 }\n@g = constant %t { i8 1 }");
    Context own = module.context();
    Placeholder x = own.placeholder("x", I8);
    assertThat(reader.readExpression(module, "%y = mul i8 %x, %x"))
        .isEqualTo(new FunctionBody(List.of(x), List.of(), own.mul(x, x)));
    assertThat(reader.readExpression(module, "%t poison").result())
        .isSameAs(own.poison(module.type("t").orElseThrow()));
    FunctionBody load = reader.readExpression(module, "load i8, ptr @g, align 1");
    assertThat(load.steps())
        .containsExactly(
            new FunctionBody.Load((Placeholder) load.result(), own.global("g").orElseThrow()));
    FunctionBody freeze = reader.readExpression(own, "freeze i8 %result");
    assertThat(freeze.parameters()).hasSize(1).doesNotContain((Placeholder) freeze.result());
  }

  @Test
  void nestingUpToTheLimitNeedsNoStack() {
    String text = "i8 " + "xor (i8 ".repeat(10_000) + "1" + ", i8 1)".repeat(10_000);
    assertThat(ConstantPrinter.print(read(text))).isEqualTo(text);
  }
}
