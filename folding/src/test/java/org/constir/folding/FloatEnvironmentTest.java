package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I64;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.Context;
import org.constir.ir.DenormalMode;
import org.constir.ir.DenormalMode.Handling;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.IrModule;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.number.Rounding;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.type.PointerType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatEnvironmentTest {
  private static final String TINY_TIMES_TWO =
      """
      @tiny = external global i8
      define double @f(double %x) "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="ieee,dynamic" {
        %r = fmul double %x, 2.0
        ret double %r
      }
      define double @bound() "denormal-fp-math"="positive-zero" {
        %bits = ptrtoint ptr @tiny to i64
        %x = bitcast i64 %bits to double
        %r = fmul double %x, 2.0
        ret double %r
      }
      define double @plain() {
        %bits = ptrtoint ptr @tiny to i64
        %x = bitcast i64 %bits to double
        %r = fmul double %x, 2.0
        ret double %r
      }
      """;

  private final LlvmReader reader = new LlvmReader();

  private static FunctionBody body(IrModule module, String name) {
    return module.fullBody(module.function(name).orElseThrow()).orElseThrow();
  }

  /** The values are LLVM's, but for the rows that docs/llvm.md lists. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "denormal-fp-math"="preserve-sign,ieee" | double | fmul double 0x8010000000000000, 0.5 | -0.0
          "denormal-fp-math"="positive-zero,ieee" | double | fmul double 0x8010000000000000, 0.5 | 0.0
          "denormal-fp-math"="dynamic,ieee" | double | fmul double 0x8010000000000000, 0.5 |
          "denormal-fp-math"="ieee,dynamic" | double | fmul double 0x8010000000000000, 0.5 | 0x8008000000000000
          "denormal-fp-math"="ieee,preserve-sign" | double | fmul double 0x8000000000000002, 1.0 | -0.0
          "denormal-fp-math"="ieee,preserve-sign" | i1 | fcmp oeq double 0x2, 0.0 | true
          "denormal-fp-math"="ieee,dynamic" | i1 | fcmp oeq double 0x2, 0.0 |
          "denormal-fp-math"="dynamic" | double | fadd double 1.0, 2.0 | 3.0
          "denormal-fp-math"="unheard-of" | double | fadd double 0x2, 0x2 |
          "denormal-fp-math"="preserve-sign" | double | fneg double 0x2 | 0x8000000000000002
          "denormal-fp-math"="preserve-sign" | double | call double @llvm.canonicalize.f64(double 0x8000000000000002) | -0.0
          "denormal-fp-math"="preserve-sign" | <2 x double> | fmul <2 x double> <double 0x2, double 3.0>, splat (double 1.0) | <double 0.0, double 3.0>
          "denormal-fp-math"="preserve-sign" | double | call double @llvm.floor.f64(double 0x8000000000000002) | -0.0
          "denormal-fp-math"="preserve-sign" | double | call double @cbrt(double 0x2) |
          "denormal-fp-math"="preserve-sign" "denormal-fp-math-f32"="ieee" | float | fmul float 0x36A0000000000000, 2.0 | 0x36B0000000000000
          "denormal-fp-math-f32"="preserve-sign" | float | fmul float 0x36A0000000000000, 2.0 | 0.0
          "denormal-fp-math-f32"="preserve-sign" | double | fmul double 0x1, 2.0 | 0x2
          "denormal-fp-math"="preserve-sign" | double | call double @llvm.experimental.constrained.fmul.f64(double 0x10000000000000, double 0.5, metadata !"round.upward", metadata !"fpexcept.strict") |
          "denormal-fp-math"="preserve-sign" | i1 | fcmp oeq ppc_fp128 0xM00000000000000010000000000000000, zeroinitializer | true
          "denormal-fp-math"="preserve-sign" | i1 | fcmp oeq ppc_fp128 0xM3FF00000000000000000000000000001, zeroinitializer |
          "denormal-fp-math"="preserve-sign,ieee" | ppc_fp128 | fadd ppc_fp128 0xM3FF00000000000000000000000000001, zeroinitializer |
          strictfp | double | fadd double 1.0, 2.0 | 3.0
          strictfp | double | fadd double 1.0, 0.1 |
          strictfp | double | fsub double 1.0, 1.0 |
          strictfp | double | call double @llvm.rint.f64(double 1.5) |
          strictfp | double | call double @cbrt(double 8.0) | 2.0
          strictfp | double | call double @cbrt(double 2.0) |
          """)
  void aFunctionFoldsInItsOwnEnvironment(
      String attributes, String type, String instruction, String value) {
    String block = "{ %r = " + instruction + " ret " + type + " %r } declare double @cbrt(double) ";
    for (String text :
        List.of(
            "define " + type + " @f() " + attributes + block,
            "define " + type + " @f() #0 " + block + "attributes #0 = {" + attributes + "}")) {
      IrModule module = reader.readModule(text);
      assertThat(module.function("f").flatMap(module::body).flatMap(Folder.of(module)::foldBody))
          .isEqualTo(
              Optional.ofNullable(value).map(v -> reader.readConstant(module, type + " " + v)));
    }
  }

  @Test
  void eachRoundingModeGivesTheNeighbourThatExactArithmeticDoes() {
    Context context = new Context();
    Random random = new Random(14);
    Folder plain = Folder.of(context, DataLayout.DEFAULT);
    Function<Rounding, Folder> rounding =
        mode -> plain.withFloatEnvironment(FloatEnvironment.DEFAULT.withRounding(mode));
    Folder dynamic = plain.withFloatEnvironment(FloatEnvironment.DEFAULT.withDynamicRounding());
    for (int i = 0; i < 200; i++) {
      double a = random.nextInt(3) == 0 ? random.nextInt(99) + 1 : random.nextGaussian();
      double b = random.nextInt(99) + 1;
      int side = new BigDecimal(a).multiply(new BigDecimal(b)).compareTo(new BigDecimal(a * b));
      Constant x = context.floating(DOUBLE, a);
      Constant y = context.floating(DOUBLE, b);
      VectorType pair = VectorType.of(DOUBLE, 2);
      assertThat(rounding.apply(Rounding.TOWARD_POSITIVE).binary(BinaryOpcode.FMUL, x, y))
          .isSameAs(context.floating(DOUBLE, side > 0 ? Math.nextUp(a * b) : a * b));
      Constant down = context.floating(DOUBLE, side < 0 ? Math.nextDown(a * b) : a * b);
      assertThat(
              rounding
                  .apply(Rounding.TOWARD_NEGATIVE)
                  .binary(
                      BinaryOpcode.FMUL,
                      context.aggregate(pair, List.of(x, y)),
                      context.aggregate(pair, List.of(y, x))))
          .isSameAs(context.splat(pair, down));
      assertThat(dynamic.binary(BinaryOpcode.FMUL, x, y) instanceof ConstantFP)
          .isEqualTo(side == 0);
    }
  }

  @Test
  void noIdentityAssumesTheDefaultRounding() {
    Context context = new Context();
    Constant x = context.placeholder("x", FLOAT);
    Constant zero = context.floating(FLOAT, -0.0);
    Folder down =
        Folder.of(context, DataLayout.DEFAULT)
            .withFloatEnvironment(FloatEnvironment.DEFAULT.withRounding(Rounding.TOWARD_NEGATIVE));
    assertThat(down.binary(BinaryOpcode.FADD, x, zero)).isNotSameAs(x);
    assertThat(down.simplifying().binary(BinaryOpcode.FADD, x, zero)).isNotSameAs(x);
  }

  @Test
  void withinTakesWhatTheFolderWasNotGiven() {
    IrModule module = reader.readModule(TINY_TIMES_TWO);
    Context context = module.context();
    GlobalFunction f = module.function("f").orElseThrow();
    FloatEnvironment stated =
        FloatEnvironment.DEFAULT
            .withDenormals(new DenormalMode(Handling.PRESERVE_SIGN, Handling.IEEE))
            .withF32Denormals(new DenormalMode(Handling.IEEE, Handling.DYNAMIC));
    Folder within = Folder.of(module).within(f);
    assertThat(within.floatEnvironment()).isEqualTo(stated);
    assertThat(FloatEnvironment.of(stated.traits())).isEqualTo(stated);
    assertThat(within.within(module.function("plain").orElseThrow()).floatEnvironment().isDefault())
        .isTrue();
    assertThat(
            Folder.of(module)
                .withFloatEnvironment(FloatEnvironment.DEFAULT.withRounding(Rounding.TOWARD_ZERO))
                .within(f)
                .floatEnvironment())
        .isEqualTo(stated.withRounding(Rounding.TOWARD_ZERO));
    FunctionBody body = body(module, "f");
    assertThat(
            within.substitute(
                body.result(),
                Map.of(body.parameters().get(0), context.floating(DOUBLE, -Double.MIN_VALUE))))
        .isSameAs(context.floating(DOUBLE, -0.0));
  }

  @Test
  void passesOverAModuleHonourAndKeepEachEnvironment() {
    IrModule module = reader.readModule(TINY_TIMES_TWO);
    Context context = module.context();
    GlobalValue tiny = module.global("tiny").orElseThrow();
    Folder folder = Folder.of(module);
    for (IrModule changed :
        List.of(
            folder.bindAddresses(module, Map.of(tiny, 1L)),
            folder.substitute(
                module,
                Map.of(tiny, context.intToPtr(context.integer(I64, 1), PointerType.PTR))))) {
      assertThat(body(changed, "bound").result()).isSameAs(context.floating(DOUBLE, 0));
      assertThat(body(changed, "plain").result())
          .isSameAs(context.floating(DOUBLE, 2 * Double.MIN_VALUE));
    }
    IrModule reread =
        reader.readModule(LlvmWriter.toTextWithBodies(folder.reduce(module), warning -> {}));
    for (String name : List.of("f", "bound", "plain")) {
      assertThat(reread.traits(reread.function(name).orElseThrow()))
          .isEqualTo(module.traits(module.function(name).orElseThrow()));
    }
  }

  @Test
  void aBodyMayBeInlinedWithoutKnowingItsEnvironment() {
    IrModule module = reader.readModule(TINY_TIMES_TWO);
    Folder folder = Folder.of(module);
    Constant tiny = module.context().floating(DOUBLE, Double.MIN_VALUE);
    for (IrModule each :
        List.of(
            module,
            folder.fold(module),
            folder.reduce(module),
            folder.substitute(module, Map.of()))) {
      FunctionBody body = each.function("f").flatMap(each::body).orElseThrow();
      Constant inlined = folder.substitute(body.result(), Map.of(body.parameters().get(0), tiny));
      assertThat(body.steps()).containsExactly(new FunctionBody.Unknown((Placeholder) inlined));
      assertThat(Folder.of(each).reduce(body).result())
          .hasToString("double fmul (double %x, double 2.000000e+00)");
    }
  }

  @Test
  void anUnknownStepComesBeforeItsUserAndHasAFreshName() {
    IrModule module =
        reader.readModule(
            """
            define float @f(float %float.0) strictfp {
              %a = fadd float %float.0, 1.0
              %b = freeze float %a
              %c = fneg float %b
              ret float %c
            }
            """);
    Context context = module.context();
    Placeholder sum = context.placeholder("float.1", FLOAT);
    FunctionBody body = module.function("f").flatMap(module::body).orElseThrow();
    assertThat(body.steps())
        .containsExactly(
            new FunctionBody.Unknown(sum),
            new FunctionBody.Freeze(context.placeholder("b", FLOAT), sum));
    assertThat(body.result()).hasToString("float fneg (float %b)");
  }

  @Test
  void aBodyThatTwoEnvironmentsShareTakesNeitherForTheOther() {
    String halve = "{ %r = fmul double 0x0010000000000000, 0.5 ret double %r }";
    IrModule read =
        reader.readModule(
            "define double @f() \"denormal-fp-math\"=\"preserve-sign\" "
                + halve
                + "define double @g() "
                + halve);
    GlobalFunction f = read.function("f").orElseThrow();
    FunctionBody shared = body(read, "g");
    IrModule module = read.toBuilder().define(f, shared).build();
    Folder folder = Folder.of(module);
    assertThat(folder.foldBody(shared)).isEmpty();
    assertThat(module.body(f).flatMap(folder::foldBody)).contains(module.context().zero(DOUBLE));
  }

  @Test
  void aSumBeforeAndAfterAChangeOfModeIsNotOneNode() {
    String sum =
        "call float @llvm.experimental.constrained.fadd.f32(float %x, float %x,"
            + " metadata !\"round.dynamic\", metadata !\"fpexcept.ignore\")";
    IrModule module =
        reader.readModule(
            "define float @f(float %x) strictfp { %a = "
                + sum
                + " call void @llvm.set.rounding(i32 0) %b = "
                + sum
                + " %r = call float @llvm.copysign.f32(float %a, float %b) ret float %r }");
    Constant result = body(module, "f").result();
    assertThat(result.operand(0)).isInstanceOf(IntrinsicConstantExpr.class);
    assertThat(result.operand(1)).isInstanceOf(Placeholder.class);
  }
}
