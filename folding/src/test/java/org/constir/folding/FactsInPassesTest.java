package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I64;

import java.util.List;
import java.util.Map;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.number.ApInt;
import org.constir.text.LlvmReader;
import org.constir.type.FloatType;
import org.junit.jupiter.api.Test;

class FactsInPassesTest {
  private final IrModule module =
      new LlvmReader()
          .readModule(
              """
              @g = global i8 0
              define i64 @f(i64 noundef %x) {
                %c = icmp ult i64 %x, ptrtoint (ptr @g to i64)
                call void @llvm.assume(i1 %c)
                ret i64 %x
              }
              """);
  private final Context context = module.context();
  private final Folder folder = Folder.of(module);
  private final GlobalValue g = context.global("g").orElseThrow();
  private final GlobalFunction f = context.global("f").orElseThrow().as(GlobalFunction.class);

  private Constant read(String text) {
    return new LlvmReader().readConstant(context, text);
  }

  @Test
  void aFactFollowsItsSubject() {
    assertThat(folder.fold(module).facts(f)).isEqualTo(module.facts(f));
    assertThat(folder.bindAddresses(module, Map.of(g, 16L)).facts(f))
        .containsExactly(
            new Fact.Defined(read("i64 %x")), new Fact.Holds(read("i1 icmp ult (i64 %x, i64 16)")));
  }

  @Test
  void aFactIsDroppedIfItsSubjectMayHaveBeenPoison() {
    Constant sum = read("i64 add nuw (i64 ptrtoint (ptr @g to i64), i64 -1)");
    Fact nonZero = new Fact.Range(sum, ApInt.of(64, 1), ApInt.zero(64));
    IrModule known = module.toBuilder().facts(f, List.of(nonZero)).build();
    assertThat(folder.bindAddresses(known, Map.of(g, 1L)).facts(f)).isEmpty();
  }

  @Test
  void reducingKeepsTheFactsAboutParameters() {
    assertThat(folder.simplifying().reduce(module).facts(f))
        .containsExactly(new Fact.Defined(context.placeholder("x", I64)));
  }

  @Test
  void onlyTheSimplifierHeedsFastMathFlags() {
    Constant nan = context.floating(FloatType.DOUBLE, Double.NaN);
    for (Folder each : List.of(folder, folder.strict())) {
      assertThat(each.binary(BinaryOpcode.FADD, Flags.FAST, nan, nan)).isSameAs(nan);
      Constant kept = read("double call nnan @llvm.fma.f64(double 1.0, double %y, double 2.0)");
      assertThat(each.fold(kept)).isSameAs(kept);
    }
    String address = " (double bitcast (i64 ptrtoint (ptr @g to i64) to double))";
    assertThat(folder.mayBeUndefOrPoison(read("double fneg nnan" + address))).isTrue();
    assertThat(folder.mayBeUndefOrPoison(read("double fneg nsz" + address))).isFalse();
  }
}
