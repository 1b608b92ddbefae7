package org.constir.folding.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.folding.link.Modules.lines;
import static org.constir.folding.link.Modules.read;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.constir.folding.Folder;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.type.StructType;
import org.junit.jupiter.api.Test;

class GlobalEditsTest {
  private IrModule module = read("");

  private GlobalEdits edit(String text) {
    module = read(text);
    return GlobalEdits.of(module);
  }

  private GlobalValue global(String name) {
    return module.global(name).orElseThrow();
  }

  @Test
  void localsOfTwoModulesStayApartInOneContext() {
    Context context = new Context();
    edit("@s = private constant i8 1").applyIn(context);
    EditedModule second = edit("@s = private constant i8 2 @s.1 = global ptr @s").applyIn(context);
    assertThat(lines(second.module()))
        .containsExactly("@s.2 = private constant i8 2", "@s.1 = global ptr @s.2");
  }

  @Test
  void aDeclarationHasNoBlocks() {
    GlobalEdits edits =
        edit("@p = global ptr blockaddress(@f, %l) define void @f() { br label %l l: ret void }");
    edits.redeclare(global("f"), global("f").attributes().without(Trait.DEFINITION));
    assertThat(lines(edits.apply().module()))
        .containsExactly("@p = global ptr inttoptr (i32 1 to ptr)", "declare void @f()");
  }

  @Test
  void aCallerHasTheEffectsOfItsNewCallee() {
    edit(
        """
        declare i32 @pure(i32) memory(none) nounwind willreturn
        declare i32 @twin(i32) memory(none) nounwind willreturn
        declare i32 @logged(i32)
        define i32 @f(i32 %x) {
          %y = call i32 @pure(i32 %x)
          %z = add i32 %y, 1
          ret i32 %z
        }
        """);
    for (String callee : List.of("twin", "logged")) {
      IrModule edited =
          GlobalEdits.of(module).replace(global("pure"), global(callee)).apply().module();
      assertThat(edited.mayHaveEffects(edited.function("f").orElseThrow()))
          .isEqualTo(callee.equals("logged"));
    }
    assertThatIllegalArgumentException()
        .isThrownBy(
            GlobalEdits.of(module).replace(global("pure"), module.context().zero(PTR))::apply)
        .withMessage("@pure is called, so it cannot become ptr null");
  }

  @Test
  void aMergedGlobalHandsOverItsNameAndItsUsersFold() {
    EditedModule edited =
        edit("""
            @a = constant i8 1
            @b = constant i8 1
            @gap = global i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @b to i64))
            @p = global ptr @b
            """)
            .replace(global("a"), global("b"))
            .rename(global("b"), "a")
            .apply();
    assertThat(lines(edited.module()))
        .containsExactly("@a = constant i8 1", "@gap = global i64 0", "@p = global ptr @a");
    assertThat(edited.translate(global("a")))
        .isSameAs(edited.translate(global("b")))
        .isSameAs(edited.module().global("a").orElseThrow());
  }

  @Test
  void usersFoldByTheNewDeclarationsOnly() {
    GlobalEdits edits =
        edit(
            """
            @weak = extern_weak global i8
            @strong = external global i8
            @x = global i1 icmp eq (ptr @weak, ptr null)
            @y = global i1 icmp eq (ptr @strong, ptr null)
            """);
    IrModule swapped =
        edits
            .redeclare(global("weak"), global("strong").attributes())
            .redeclare(global("strong"), global("weak").attributes())
            .apply()
            .module();
    assertThat(swapped.global("x").flatMap(swapped::definition).orElseThrow())
        .hasToString("i1 false");
    assertThat(swapped.global("y").flatMap(swapped::definition).orElseThrow().operandCount())
        .isEqualTo(2);
  }

  @Test
  void aDeclarationGetsADefinitionAndADefinitionLosesOne() {
    GlobalEdits edits =
        edit(
            "%s = type opaque @s = external global %s @d = global ptr @s @a = alias i8, ptr @d @p = global ptr @a");
    StructType body = StructType.of(PTR).named("s");
    edits
        .redeclare(
            global("s"),
            GlobalAttributes.definition(body).withLinkage(Linkage.INTERNAL),
            module.context().aggregate(body, List.of(global("d"))))
        .redeclare(
            global("d"), global("d").attributes().without(Trait.DEFINITION).withAddressSpace(1))
        .redeclare(global("a"), GlobalAttributes.declaration(I8));
    assertThat(lines(edits.apply().module()))
        .containsExactly(
            "%s = type { ptr }",
            "@s = internal global %s { ptr addrspacecast (ptr addrspace(1) @d to ptr) }",
            "@d = external addrspace(1) global ptr",
            "@a = external global i8",
            "@p = global ptr @a");
  }

  @Test
  void aRenamedFunctionKeepsItsBodyTraitsAndFacts() {
    GlobalEdits edits =
        edit(
            """
            @v = global i8 7
            define i8 @f(i8 range(i8 0, 9) %x) null_pointer_is_valid {
              %v = load i8, ptr @v
              ret i8 %v
            }
            """);
    GlobalFunction old = module.function("f").orElseThrow();
    IrModule edited =
        edits
            .rename(old, "g")
            .redeclare(global("v"), global("v").attributes().with(Trait.CONSTANT))
            .apply()
            .module();
    GlobalFunction g = edited.function("g").orElseThrow();
    assertThat(Folder.of(edited).foldBody(edited.body(g).orElseThrow()))
        .contains(edited.context().integer(I8, 7));
    assertThat(edited.traits(g)).isEqualTo(module.traits(old));
    assertThat(edited.facts(g)).isNotEmpty().hasSameSizeAs(module.facts(old));
  }

  @Test
  void theOldContextServesUnlessANameIsDeclaredAnew() {
    GlobalEdits edits = edit("@a = global i8 0 @p = global ptr @a");
    Context context = module.context();
    IrModule renamed = edits.rename(global("a"), context.freshName("a")).applyIn(context).module();
    assertThat(renamed.definition(global("p"))).containsSame(context.global("a.1").orElseThrow());
    edits.redeclare(global("p"), global("p").attributes().withLinkage(Linkage.INTERNAL));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> edits.applyIn(context))
        .withMessageContaining("already declared");
  }

  @Test
  void aLongChainOfReplacementsIsFollowedToItsEnd() {
    int length = 20_000;
    GlobalEdits edits =
        edit(
            IntStream.rangeClosed(0, length)
                    .mapToObj(i -> "@g" + i + " = external global i8\n")
                    .collect(Collectors.joining())
                + "@p = global ptr @g0");
    for (int i = 0; i < length; i++) {
      edits.replace(global("g" + i), module.context().offset(global("g" + (i + 1)), 1));
    }
    assertThat(lines(edits.apply().module()))
        .containsExactly(
            "@g20000 = external global i8",
            "@p = global ptr getelementptr (i8, ptr @g20000, i64 20000)");
  }

  @Test
  void editsThatCannotHoldAreRefused() {
    String text =
        """
        @a = external global i8
        @b = external global i8
        @label = global ptr blockaddress(@f, %l)
        define void @f() { br label %l l: ret void }
        declare void @g()
        """;
    assertRefused(
        edit(text).rename(global("a"), "b")::apply, "ptr @a and ptr @b would have the same name");
    assertRefused(
        edit(text).replace(global("a"), global("b")).replace(global("b"), global("a"))::apply,
        "ptr @a would be replaced with itself");
    assertRefused(
        edit(text).replace(global("f"), global("g"))::apply,
        "ptr @f has a blockaddress, so it cannot be replaced");
    assertRefused(
        edit(text).redeclare(global("a"), GlobalAttributes.definition(I8))::apply,
        "ptr @a is never defined");
    assertRefused(
        () -> edit(text).replace(global("a"), module.context().zero(I8)),
        "cannot replace ptr @a with i8 0");
    assertRefused(
        () -> edit(text).rename(module.context().variable("c", I8), "d"),
        "ptr @c is not in the module");
  }
}
