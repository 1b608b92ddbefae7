package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.layout.DataLayout;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;

class FastMathFlagsTest {
  private final Context context = new Context();
  private final Constant x = context.placeholder("x", FLOAT);
  private final Constant c = context.placeholder("c", I1);

  private List<Constant> everyOperation(Flags flags) {
    return List.of(
        context.binary(BinaryOpcode.FREM, flags, x, x),
        context.fneg(flags, x),
        context.compare(FloatPredicate.OLT, flags, x, x),
        context.cast(CastOpcode.FP_EXT, flags, x, DOUBLE),
        context.select(flags, c, x, x),
        context.call(Intrinsic.FABS, flags, x));
  }

  @Test
  void everySetGivesItsOwnNodesThatReadBackAndCopy() {
    Set<Flags> all =
        ImmutableSet.of(
            Flags.NNAN,
            Flags.NINF,
            Flags.NSZ,
            Flags.ARCP,
            Flags.CONTRACT,
            Flags.AFN,
            Flags.REASSOC);
    Set<Constant> nodes = new HashSet<>();
    for (Set<Flags> some : Sets.powerSet(all)) {
      Flags flags = some.stream().reduce(Flags.NONE, Flags::with);
      assertThat(flags.canCreatePoison())
          .isEqualTo(some.contains(Flags.NNAN) || some.contains(Flags.NINF));
      for (Constant node : everyOperation(flags)) {
        nodes.add(node);
        assertThat(((ConstantExpr) node).flags()).isSameAs(flags);
        assertThat(new LlvmReader().readConstant(context, ConstantPrinter.print(node)))
            .isSameAs(node);
        String function = LlvmWriter.toFunctionModule("f", node, DataLayout.X86_64_LINUX);
        assertThat(new LlvmReader().readFunction(context, function).result()).isSameAs(node);
        assertThat(context.copy(new Context().copy(node))).isSameAs(node);
      }
    }
    assertThat(nodes.size()).isEqualTo(6 * 128);
  }

  @Test
  void flagsAreSpelledAsLlvmPrintsThem() {
    assertThat(
            everyOperation(Flags.AFN.with(Flags.NNAN).with(Flags.REASSOC)).stream()
                .map(
                    n ->
                        ConstantPrinter.printInstruction(
                            (ConstantExpr) n, ConstantPrinter::printValue))
                .toList())
        .isEqualTo(
            List.of(
                "frem reassoc nnan afn float %x, %x",
                "fneg reassoc nnan afn float %x",
                "fcmp reassoc nnan afn olt float %x, %x",
                "fpext reassoc nnan afn float %x to double",
                "select reassoc nnan afn i1 %c, float %x, float %x",
                "call reassoc nnan afn float @llvm.fabs.f32(float %x)"));
    assertThat(Flags.FAST.toString()).isEqualTo("fast");
    assertThat(Flags.FAST.without(Flags.NSZ).toString())
        .isEqualTo("reassoc nnan ninf arcp contract afn");
  }

  @Test
  void flagsStayWithOperandsOfAnotherType() {
    Constant y = context.placeholder("y", DOUBLE);
    assertThat(context.withOperands(context.fneg(Flags.NSZ, x), List.of(y)))
        .isSameAs(context.fneg(Flags.NSZ, y));
    assertThat(context.withOperands(context.select(Flags.NSZ, c, x, x), List.of(c, y, y)))
        .isSameAs(context.select(Flags.NSZ, c, y, y));
  }

  @Test
  void onlyResultsMadeOfFloatsTakeThem() {
    for (Type type :
        List.of(ArrayType.of(ArrayType.of(FLOAT, 2), 2), StructType.of(FLOAT, FLOAT))) {
      Constant arm = context.placeholder("a", type);
      assertThat(((ConstantExpr) context.select(Flags.NNAN, c, arm, arm)).flags())
          .isSameAs(Flags.NNAN);
    }
    for (Type type : List.of(I32, StructType.of(FLOAT, DOUBLE), StructType.of())) {
      Constant arm = context.placeholder("a", type);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> context.select(Flags.NNAN, c, arm, arm));
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> context.call(Intrinsic.CTPOP, Flags.NNAN, c));
  }

  @Test
  void mixturesAreSetsThatNoOperationTakes() {
    Flags mixed = Flags.NSW.with(Flags.NNAN);
    assertThat(Flags.NNAN.with(Flags.NSW)).isSameAs(mixed);
    assertThat(mixed.without(Flags.FAST)).isSameAs(Flags.NSW);
    assertThat(Flags.INBOUNDS.with(Flags.NUW).without(Flags.NUSW)).isSameAs(Flags.NUW);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> context.binary(BinaryOpcode.FADD, mixed, x, x));
  }
}
