package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.constir.folding.Folder;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.cast.CastLowering;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;

/** A fixed-point cast has one value, whether it is evaluated or lowered to IR and folded. */
final class FixedPointCastsTest extends Shorthand {
  FixedPointCastsTest() {
    super(Target.X86_64_LINUX, Language.C, Mode.STRICT, Limits.DEFAULT);
  }

  @Test
  void evaluationAgreesWithLowering() {
    List<CType> types =
        new ArrayList<>(List.of(charType, unsignedType, longType, floatType, doubleType));
    for (CFixedPoint.Kind kind : CFixedPoint.Kind.values()) {
      CFixedPoint type = target.fixedPoint(kind);
      types.addAll(
          List.of(type, type.toSaturating(), type.toUnsigned(), type.toUnsigned().toSaturating()));
    }
    CastLowering lowering = CastLowering.of(Folder.of(context, target.layout()));
    Random random = new Random(Long.getLong("constir.seed", 1));
    int constants = 0;
    for (int i = 0; i < 4000; i++) {
      CType from = types.get(random.nextInt(types.size()));
      CType to = types.get(random.nextInt(types.size()));
      long bits = random.nextLong() >> random.nextInt(Long.SIZE);
      Constant value =
          from.irType() instanceof IntegerType word
              ? context.integer(ApInt.of(word.width(), bits))
              : context.floating((FloatType) from.irType(), bits / 0x1p30);
      Evaluation evaluation = evaluate(cast(to, b.precomputed(from, value)));
      if (evaluation.isConstant()) {
        assertThat(evaluation.constant())
            .as("(%s)(%s)%s", to, from, value)
            .isSameAs(lowering.cast(value, from, to));
        constants++;
      }
    }
    assertThat(constants).isGreaterThan(2000);
  }

  /** The values are Clang 22's. */
  @Test
  void aPairOfDoublesIsNotRoundedOnTheWay() {
    Target power = Target.of("powerpc64le-linux");
    Evaluator onPower = Evaluator.of(context, power, Language.C, Mode.STRICT);
    AstBuilder ast = onPower.builder();
    CType pair = power.floating(CFloat.Kind.LONG_DOUBLE);
    CType fract = power.fixedPoint(CFixedPoint.Kind.SHORT_FRACT);
    ApFloat half = ApFloat.of(-0.5).convert(FloatFormat.PPC_FP128);
    Constant nearlyHalf = context.floating(half.add(ApFloat.of(0x1p-201).convert(half.format())));
    Constant units = context.integer(IntegerType.I8, -64);

    assertThat(onPower.evaluate(ast.cast(fract, ast.precomputed(pair, nearlyHalf))).constant())
        .hasToString("i8 -63");
    assertThat(onPower.evaluate(ast.cast(pair, ast.precomputed(fract, units))).constant())
        .hasToString("ppc_fp128 0xMBFE00000000000000000000000000000");
  }
}
