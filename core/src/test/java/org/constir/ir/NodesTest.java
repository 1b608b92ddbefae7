package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.NNEG;
import static org.constir.ir.Flags.SAMESIGN;
import static org.constir.ir.Nodes.flagsOf;
import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.List;
import org.junit.jupiter.api.Test;

class NodesTest {
  private final Context context = new Context();
  private final Constant x = context.placeholder("x", I32);
  private final Constant one = context.integer(I32, 1);
  private final Constant real = context.placeholder("real", FLOAT);

  private static void assertIs(Constant node, Opcode opcode, Flags flags, Constant... operands) {
    assertThat(opcodeOf(node)).isSameAs(opcode);
    assertThat(kindOf(node)).isSameAs(opcode.kind());
    assertThat(flagsOf(node)).isSameAs(flags);
    assertThat(Nodes.operandCount(node)).isEqualTo(operands.length);
    for (int i = 0; i < operands.length; i++) {
      assertThat(Nodes.operand(node, i)).isSameAs(operands[i]);
    }
    assertThatExceptionOfType(IndexOutOfBoundsException.class)
        .isThrownBy(() -> Nodes.operand(node, operands.length));
  }

  @Test
  void anExpressionIsReadAsItWasBuilt() {
    for (BinaryOpcode opcode : BinaryOpcode.values()) {
      Constant left = opcode.isFloatingPoint() ? real : x;
      Constant right = context.zero(left.type());
      Flags all = opcode.allowedFlags();
      assertIs(context.binary(opcode, all, left, right), opcode, all, left, right);
    }
    for (IntPredicate predicate : IntPredicate.values()) {
      assertIs(context.compare(predicate, SAMESIGN, x, one), predicate, SAMESIGN, x, one);
    }
    for (FloatPredicate predicate : FloatPredicate.values()) {
      assertIs(
          context.compare(predicate, Flags.FAST, real, real), predicate, Flags.FAST, real, real);
    }
    assertIs(context.cast(ZEXT, NNEG, x, I64), ZEXT, NNEG, x);
    assertIs(context.fneg(Flags.NSZ, real), OtherOpcode.FNEG, Flags.NSZ, real);
    assertIs(context.call(Intrinsic.FABS, Flags.NNAN, real), Intrinsic.FABS, Flags.NNAN, real);
    assertThat(typeOf(context.zext(x, I64))).isSameAs(I64);
    assertThat(Nodes.hasPlaceholder(context.add(one, x))).isTrue();
  }

  @Test
  void anyOtherConstantHasNoOpcodeAndNoFlags() {
    for (Constant node : List.of(x, one, context.struct(x, one), context.variable("g", I32))) {
      assertThat(opcodeOf(node)).isNull();
      assertThat(flagsOf(node)).isSameAs(Flags.NONE);
    }
    assertThat(Nodes.hasPlaceholder(one)).isFalse();
  }
}
