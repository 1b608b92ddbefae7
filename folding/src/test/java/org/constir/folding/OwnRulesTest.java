package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.match.Patterns.any;
import static org.constir.match.Patterns.call;
import static org.constir.match.Patterns.same;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I32;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.type.FunctionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnRulesTest {
  private static final FunctionType BINARY = FunctionType.of(I32, List.of(I32, I32));

  private final Context context = new Context();
  private final GlobalFunction gcd = context.operation("my.gcd", BINARY);
  private final Constant x = context.placeholder("x", I32);
  private final Folder plain = Folder.of(context, DataLayout.DEFAULT);

  /** Euclid's algorithm, one step for each level. */
  private final FoldRule euclid =
      (folder, call) -> {
        Constant a = call.arguments().get(0);
        Constant b = call.arguments().get(1);
        if (b.isZero()) {
          return Optional.of(a);
        }
        return a instanceof ConstantInt && b instanceof ConstantInt
            ? Optional.of(folder.call(gcd, b, folder.binary(BinaryOpcode.UREM, a, b)))
            : Optional.empty();
      };

  private Constant n(int value) {
    return context.integer(I32, value);
  }

  @Test
  void callsAreUniquedMatchedPrintedAndReadBack() {
    Constant node = context.call(gcd, x, n(6));
    assertThat(node).isSameAs(plain.call(context.operation("my.gcd", BINARY), x, n(6)));
    assertThat(call(gcd, same(x), any()).matches(node)).isTrue();
    assertThat(call(context.operation("my.lcm", BINARY), any(), any()).matches(node)).isFalse();
    assertThat(node).hasToString("i32 call @my.gcd(i32 %x, i32 6)");
    LlvmReader reader = new LlvmReader();
    assertThat(reader.readConstant(context, node.toString())).isSameAs(node);
    assertThat(plain.mayBeUndefOrPoison(context.call(gcd, n(1), n(2)))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"my.gcd", "a name \"with\" quotes", "llvm.x86.bmi.pdep.32"})
  void writtenTextDeclaresTheOperationForLlvmAndForAnotherContext(String name) {
    Constant node = context.call(context.operation(name, BINARY), x, n(6));
    String text = LlvmWriter.toFunctionModule("f", node, DataLayout.DEFAULT);
    LlvmReader reader = new LlvmReader();
    assertThat(reader.readFunction(context, text).result()).isSameAs(node);
    assertThat(reader.readFunction(new Context(), text).result()).hasToString(node.toString());
    IrModule module = reader.readModule(String.join("\n", Llvm.run(text, "opt-22", "-S")));
    GlobalFunction f = module.function("f").orElseThrow();
    assertThat(module.body(f).orElseThrow().result()).hasToString(node.toString());
    assertThat(module.mayHaveEffects(f)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i32 @op(i32) memory(none) nounwind",
        "i32 @op(i32) memory(read) nounwind willreturn",
        "i32 @op(i32) memory(none) nounwind willreturn convergent",
        "i32 @op(i32 signext) memory(none) nounwind willreturn"
      })
  void aFunctionThatIsLessThanPureHasNoNode(String declaration) {
    String text =
        "declare " + declaration + " define i32 @f() { %r = call i32 @op(i32 1) ret i32 %r }";
    assertThat(new LlvmReader().readFunction(context, text).steps()).hasSize(1);
  }

  @Test
  void aRuleRunsWhileBuildingInPassesAndInSubstitute() {
    List<FoldStep> steps = new ArrayList<>();
    for (Folder folder :
        List.of(
            plain.withRule(gcd, euclid),
            plain.simplifying().withRule(gcd, euclid),
            plain.withRule(gcd, euclid).simplifying().strict().keepingMemberSpelling(),
            plain.withRule(gcd, euclid).explaining(steps::add))) {
      assertThat(folder.call(gcd, n(12), n(18))).isSameAs(n(6));
      assertThat(folder.fold(context.add(context.call(gcd, n(12), context.add(n(9), n(9))), n(1))))
          .isSameAs(n(7));
      assertThat(folder.substitute(context.call(gcd, x, n(18)), Map.of(x, n(27)))).isSameAs(n(9));
      assertThat(folder.call(gcd, n(1), x)).isSameAs(context.call(gcd, n(1), x));
    }
    assertThat(steps.get(0).toString())
        .contains("@my.gcd(i32 12, i32 18)", "a rule given to the folder");
    assertThat(plain.call(gcd, n(12), n(18))).isInstanceOf(IntrinsicConstantExpr.class);
  }

  @Test
  void aRulesResultIsSimplifiedToo() {
    Folder folder =
        plain
            .withRule(
                gcd, (below, call) -> Optional.of(below.sub(call.operand(1), call.operand(2))))
            .simplifying();
    assertThat(folder.call(gcd, x, x)).isSameAs(n(0));
  }

  @Test
  void builtInOperationsTakeRulesInTheOrderGiven() {
    Folder folder =
        plain
            .withRule(BinaryOpcode.MUL, (below, mul) -> Optional.empty())
            .withRule(
                BinaryOpcode.MUL,
                (below, mul) ->
                    mul.operand(1) == n(8)
                        ? Optional.of(below.binary(BinaryOpcode.SHL, mul.operand(0), n(3)))
                        : Optional.empty())
            .withRule(Intrinsic.VSCALE, (below, call) -> Optional.of(n(2)))
            .withRule(Intrinsic.VSCALE, (below, call) -> Optional.of(n(3)));
    assertThat(folder.mul(x, n(8))).isSameAs(context.binary(BinaryOpcode.SHL, x, n(3)));
    assertThat(folder.mul(n(2), n(3))).isSameAs(n(6));
    Constant vscale = context.call(Intrinsic.VSCALE, I32);
    assertThat(folder.fold(vscale)).isSameAs(n(2));
    assertThat(folder.fold(context.mul(vscale, n(8)))).isSameAs(n(16));
    assertThat(folder.substitute(context.add(vscale, x), Map.of(x, n(1)))).isSameAs(n(3));
  }

  @Test
  void rulesThatNeverSettleStopAtTheBoundOnDepth() {
    int[] calls = {0};
    Folder folder =
        plain.withRule(
            gcd,
            (below, call) -> {
              calls[0]++;
              return Optional.of(below.call(gcd, call.operand(2), call.operand(1)));
            });
    assertThat(folder.call(gcd, x, n(1))).isInstanceOf(IntrinsicConstantExpr.class);
    assertThat(calls[0]).isEqualTo(32);
  }

  @Test
  void theBoundHoldsForFoldersThatARuleDerives() {
    Folder folder =
        plain.withRule(
            gcd,
            (below, call) ->
                Optional.of(below.strict().call(gcd, call.operand(2), call.operand(1))));
    assertThat(folder.call(gcd, x, n(1))).isInstanceOf(IntrinsicConstantExpr.class);
  }

  @Test
  void bindingAddressesLeavesTheCalleeNamed() {
    GlobalVariable g = context.variable("g", GlobalAttributes.declaration(I32));
    Constant node = context.call(gcd, context.ptrToInt(g, I32), n(18));
    assertThat(plain.withRule(gcd, euclid).bindAddresses(node, Map.of(g, 48L, gcd, 64L)))
        .isSameAs(n(6));
  }

  @Test
  void misuseIsAClearError() {
    assertRefused(
        () -> plain.withRule(gcd, (below, call) -> Optional.of(context.bool(true))).call(gcd, x, x),
        "a rule for i32 call @my.gcd(i32 %x, i32 %x) gave i1 true, which does not have type i32");
    assertRefused(
        () ->
            plain
                .withRule(BinaryOpcode.ADD, (below, add) -> Optional.of(new Context().zero(I32)))
                .add(x, x),
        "a rule for i32 add (i32 %x, i32 %x) gave i32 0, which belongs to another context");
    assertRefused(
        () -> context.call(gcd, x), "@my.gcd has type i32 (i32, i32), so it cannot take [i32]");
    assertRefused(
        () -> context.call(context.function("rand", BINARY), x, x),
        "@rand is neither a pure operation nor a known function of the C library");
    assertRefused(
        () -> context.operation("llvm.smin.i32", BINARY), "llvm.smin.i32 is an Intrinsic already");
  }

  @Test
  void aRuleThatAsksAboutItsOperandsRunsOnceForEachNode() {
    int[] calls = {0};
    Folder folder =
        plain.withRule(
            gcd,
            (below, call) -> {
              calls[0]++;
              return below.knownBits(call.operand(1)).value().map(value -> n(1));
            });
    Constant chain = x;
    for (int i = 0; i < 100; i++) {
      chain = context.call(gcd, chain, x);
    }
    assertThat(folder.fold(chain)).isSameAs(chain);
    assertThat(calls[0]).isEqualTo(100);
  }
}
