package org.constir.frontend.ast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;

/** Values that the host gives, and that their type cannot hold as they are. */
class LiteralsTest {
  private static final Target TARGET = Target.X86_64_LINUX;

  private final Context context = new Context();
  private final Evaluator evaluator =
      Evaluator.of(context, TARGET, Language.C, Evaluator.Mode.STRICT);
  private final AstBuilder b = evaluator.builder();

  @Test
  void anyNumberButZeroIsTrue() {
    for (long value : new long[] {-2, 1, 2, 256}) {
      assertThat(evaluator.evaluate(b.integer(TARGET.boolType(), value))).hasToString("true");
    }
    assertThat(evaluator.evaluate(b.integer(TARGET.boolType(), 0))).hasToString("false");
  }

  @Test
  void noLiteralIsNegative() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> b.bitPreciseLiteral(BigInteger.valueOf(-5), true));
  }

  @Test
  void aCodeUnitMustFitItsType() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> b.string(TARGET.charType(), new int[] {0x20ac}))
        .withMessageContaining("does not fit");
    assertThat(evaluator.evaluate(b.string(TARGET.intType(), new int[] {-1})).constant())
        .hasToString("[2 x i32] [i32 -1, i32 0]");
  }

  @Test
  void onlyStructsStandInForAnAggregate() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> b.precomputed(TARGET.intType().array(2), context.floating(ApFloat.of(1.0))));
    Constant one = context.integer(IntegerType.I32, 1);
    assertThat(
            evaluator.evaluate(b.precomputed(TARGET.intType().array(2), context.struct(one, one))))
        .hasToString("{1, 1}");
  }
}
