package org.constir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.IrModule;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.type.StructType;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  private static final DataLayout LAYOUT = DataLayout.X86_64_LINUX;

  private final LlvmReader reader = new LlvmReader();

  private void assertFunctionReadsBack(Constant constant) {
    String text = LlvmWriter.toFunctionModule("value", constant, LAYOUT);
    assertThat(reader.readFunction(constant.context(), text).result()).isSameAs(constant);
  }

  @Property(tries = 12, seed = "1")
  void printingAndThenReadingGivesTheSameNode(@ForAll long seed) {
    Context context = new Context();
    List<Constant> constants = RandomConstants.in(context, seed, 400);
    assertThat(constants).map(Constant::kind).contains(ConstantKind.values());
    IrModule.Builder types = IrModule.builder(context, LAYOUT);
    constants.forEach(constant -> types.addType(constant.type()));
    IrModule scope = types.build();
    for (Constant constant : constants) {
      assertThat(reader.readConstant(scope, ConstantPrinter.print(constant))).isSameAs(constant);
      assertFunctionReadsBack(constant);
    }
  }

  @Test
  void llvmAcceptsTheFunctionForm() {
    Context context = new Context();
    Constant[] all =
        RandomConstants.in(context, 2, 1500).stream()
            .filter(constant -> constant.type().isSized())
            .toArray(Constant[]::new);
    StructType type = StructType.of(Stream.of(all).map(Constant::type).toList()).named("all");
    String text =
        LlvmWriter.toFunctionModule("value", context.aggregate(type, List.of(all)), LAYOUT);
    assertThat(Llvm.run(text, "llvm-as-22", "--disable-output")).isEmpty();
  }

  @Test
  void llvmAcceptsEveryInitializerThatIsCalledValid() {
    Context context = new Context();
    IrModule.Builder module = IrModule.builder(context, LAYOUT);
    int count = 0;
    for (Constant constant : RandomConstants.in(context, 3, 1500)) {
      List<Constant> nodes = new ArrayList<>();
      Traversal.forEachNode(constant, nodes::add);
      if (LlvmWriter.isValidInitializer(constant, LAYOUT)
          && nodes.stream().noneMatch(n -> n instanceof GlobalAlias || n instanceof GlobalIFunc)) {
        GlobalAttributes attributes = GlobalAttributes.definition(constant.type());
        module.define(context.variable("v" + count++, attributes), constant);
      }
    }
    assertThat(count).isGreaterThan(100);
    assertThat(Llvm.run(LlvmWriter.toText(module.build()), "llvm-as-22", "--disable-output"))
        .isEmpty();
  }

  @Test
  void aLongChainIsWrittenWithoutRecursion() {
    Context context = new Context();
    Constant chain = context.placeholder("x", I64);
    for (int i = 0; i < 100_000; i++) {
      chain = context.mul(chain, context.integer(I64, 3));
    }
    assertThat(LlvmWriter.fitsOneLine(chain)).isFalse();
    assertFunctionReadsBack(chain);
  }

  @Test
  void sharedOperationsAndAggregatesAreWrittenOnce() {
    Context context = new Context();
    Constant sum = context.placeholder("x", I64);
    Constant nest = context.cString("a literal that is too long to repeat");
    for (int i = 0; i < 200; i++) {
      sum = context.add(sum, sum);
      StructType pair = StructType.of(nest.type(), nest.type()).named("level" + i);
      nest = context.aggregate(pair, List.of(nest, nest));
    }
    for (Constant shared : List.of(sum, nest)) {
      assertThat(LlvmWriter.fitsOneLine(shared)).isFalse();
      assertThat(LlvmWriter.toFunction("f", shared)).hasSizeLessThan(200 * 200);
      assertFunctionReadsBack(shared);
    }
  }
}
