package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.VOID;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;

class ModuleTest {
  private final Context context = new Context();
  private final IrModule.Builder builder = IrModule.builder(context, DataLayout.X86_64_LINUX);

  private GlobalVariable defined(String name, Type type) {
    return context.variable(name, GlobalAttributes.definition(type));
  }

  private GlobalAlias alias(String name) {
    return context.alias(name, GlobalAttributes.definition(I8));
  }

  @Test
  void globalsShareOneNamespace() {
    GlobalVariable g = defined("g", I8);
    assertThat(defined("g", I8)).isSameAs(g);
    assertThat(context.global("g")).containsSame(g);
    assertThat(context.global("h")).isEmpty();
    assertThat((Constant) context.placeholder("g", PTR)).isNotSameAs(g);
    for (ThrowingCallable conflict :
        List.<ThrowingCallable>of(
            () -> defined("g", I16),
            () -> context.variable("g", I8),
            () -> context.variable("g", g.attributes().withAlignment(2)),
            () -> context.variable("g", g.attributes().withAddressSpace(1)),
            () -> context.variable("g", g.attributes().withLinkage(Linkage.WEAK)),
            () -> alias("g"),
            () -> context.copy(new Context().variable("g", I8)))) {
      assertThatIllegalArgumentException()
          .isThrownBy(conflict)
          .withMessageStartingWith("ptr @g is already declared as a GlobalVariable with type i8");
    }
  }

  @Test
  void illFormedGlobalsAreRefused() {
    GlobalAttributes plain = GlobalAttributes.declaration(I8);
    assertRefused(() -> context.variable("", I8), "a global's name cannot be empty");
    assertRefused(() -> context.variable("v", VOID), "no constant has type void");
    assertRefused(() -> context.function("f", plain), "a function cannot have type i8");
    assertRefused(() -> plain.withAlignment(3), "alignment 3 is not a power of two up to 2^32");
    assertRefused(() -> context.dsoLocalEquivalent(defined("g", I8)), "ptr @g is no function");
  }

  @Test
  void aGlobalMayMentionItselfAndAModuleIsFrozen() {
    StructType link = StructType.of(PTR).named("link");
    GlobalVariable self = defined("self", link);
    GlobalVariable outside = context.variable("outside", I8);
    Constant cycle = context.aggregate(link, List.of(self));
    IrModule module = builder.triple("x86_64-linux").declare(outside).define(self, cycle).build();

    builder.define(self, context.zero(link));
    IrModule changed = module.toBuilder().define(self, context.undef(link)).build();
    assertThat(module.definition(self)).containsSame(cycle);
    assertThat(module.definition(outside)).isEmpty();
    assertThat(changed.definition(self)).containsSame(context.undef(link));
    assertThat(changed.globals()).containsExactly(outside, self);
    assertThat(changed.type("link")).containsSame(link);
    assertThat(changed.triple()).contains("x86_64-linux");
  }

  @Test
  void partsThatDoNotFitAreRefused() {
    Constant one = context.integer(I8, 1);
    assertRefused(() -> builder.define(context.variable("e", I8), one), "ptr @e is only declared");
    assertRefused(() -> builder.define(defined("w", I16), one), "ptr @w needs i16, not i8");
    assertRefused(
        () -> builder.define(defined("g", I8), new Context().zero(I8)),
        "i8 0 belongs to another context");
    builder.addType(StructType.of(I8).named("T"));
    assertRefused(
        () -> builder.addType(ArrayType.of(StructType.of(I16).named("T"), 1)), "%T has two bodies");
    assertRefused(() -> builder.declare(defined("g", I8)).build(), "ptr @g is never defined");
  }

  @Test
  void aFunctionKeepsItsBody() {
    GlobalFunction f =
        context.function("f", GlobalAttributes.definition(FunctionType.of(I8, List.of(I8))));
    Placeholder x = context.placeholder("x", I8);
    FunctionBody body = new FunctionBody(List.of(x), List.of(), context.add(x, x));
    assertThat(builder.define(f, body).build().body(f)).contains(body);
    assertRefused(
        () -> builder.define(f, new FunctionBody(List.of(x), List.of(), f)),
        "ptr @f needs i8, not ptr");
  }

  @Test
  void aliasesMayFormALongChainButNoCycle() {
    GlobalVariable target = defined("target", PTR);
    builder.define(target, alias("a0"));
    for (int i = 0; i < 50_000; i++) {
      builder.define(alias("a" + i), context.offset(alias("a" + (i + 1)), 1));
    }
    assertThat(builder.define(alias("a50000"), target).build().globals()).hasSize(50_002);
    assertRefused(
        () -> builder.define(alias("a50000"), alias("a7")).build(),
        "@a0 leads into a cycle of aliases");
  }

  @Test
  void aRefusedDefinitionLeavesNoTrace() {
    GlobalVariable clash = defined("clash", StructType.of(I16).named("T"));
    builder.addType(StructType.of(I8).named("T"));
    assertRefused(
        () -> builder.define(clash, context.zero(clash.attributes().valueType())),
        "%T has two bodies");
    GlobalFunction f =
        context.function("f", GlobalAttributes.definition(FunctionType.of(I8, List.of())));
    Placeholder x = context.placeholder("x", I8);
    FunctionBody.Step load = new FunctionBody.Load(x, new Context().zero(PTR));
    assertRefused(
        () -> builder.define(f, new FunctionBody(List.of(), List.of(load), x)),
        "ptr null belongs to another context");
    assertThat(builder.build().definition(clash)).isEmpty();
    assertThat(builder.build().body(f)).isEmpty();
  }

  @Test
  void attributesThatContradictAreRefused() {
    GlobalAttributes declared = GlobalAttributes.declaration(I8);
    GlobalAttributes defined = GlobalAttributes.definition(I8);
    GlobalAttributes function = GlobalAttributes.definition(FunctionType.of(VOID, List.of()));
    assertRefused(
        () -> context.variable("g", declared.withLinkage(Linkage.PRIVATE)),
        "@g is a declaration, so it cannot be private");
    assertRefused(
        () -> context.variable("g", defined.withLinkage(Linkage.EXTERN_WEAK)),
        "@g is a definition, so it cannot be extern_weak");
    assertRefused(
        () -> context.variable("g", defined.with(Trait.HIDDEN).with(Trait.PROTECTED)),
        "@g is hidden, so it cannot be protected");
    assertRefused(
        () -> context.function("g", function.with(Trait.THREAD_LOCAL)),
        "@g is a function, so it cannot be thread_local");
    assertRefused(
        () -> context.alias("g", defined.with(Trait.CONSTANT)),
        "only a variable can be constant, externally initialized, common or appending");
    assertThat(context.global("g")).isEmpty();
  }

  @Test
  void aModuleHasEveryGlobalThatItMentions() {
    GlobalVariable pointer = defined("pointer", PTR);
    GlobalVariable outside = context.variable("outside", I8);
    GlobalVariable forgotten = defined("forgotten", I8);
    assertThat(builder.define(pointer, context.offset(outside, 1)).build().globals())
        .containsExactly(pointer, outside);
    assertRefused(
        () -> builder.define(pointer, forgotten).build(), "ptr @forgotten is never defined");
  }
}
