package org.constir.folding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Context;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs on which a quadratic fold would take minutes. */
class LargeInputTest {
  private static final int LENGTH = 50_000;

  private static String lines(IntFunction<String> line) {
    return IntStream.range(0, LENGTH).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  private static Constant returned(String module) {
    Example example = Example.of(module);
    GlobalFunction f = example.global("f").as(GlobalFunction.class);
    return example.folder().foldBody(example.module().body(f).orElseThrow()).orElseThrow();
  }

  @Test
  void eachAliasOfAChainIsLoadedThrough() {
    Example example =
        Example.of(
            lines(
                    i ->
                        "@a"
                            + i
                            + " = alias i8, getelementptr (i8, ptr @a"
                            + (i + 1)
                            + ", i64 "
                            + (i % 2 * 2 - 1)
                            + ")")
                + ("@a" + LENGTH + " = constant [2 x i8] [i8 7, i8 8]"));
    for (int i = 0; i < LENGTH; i++) {
      assertThat(example.folder().load(IntegerType.I8, example.global("a" + i)))
          .containsSame(example.module().context().integer(IntegerType.I8, 7 + i % 2));
    }
  }

  @Test
  void eachLinkOfAChainIsFrozen() {
    String chain =
        lines(i -> "%w" + i + " = sub i64 1, %v" + i + " %v" + (i + 1) + " = freeze i64 %w" + i);
    Constant value =
        returned(
            "@g = global i8 0 define i64 @f() { %v0 = ptrtoint ptr @g to i64\n"
                + chain
                + ("ret i64 %v" + LENGTH + " }"));
    assertThat(value.toString()).startsWith("i64 sub (i64 1, i64 sub (i64 1, ");
  }

  @Test
  void eachLinkOfAChainOfUnknownOffsetsIsLoadedFrom() {
    String chain =
        lines(
            i ->
                "%v"
                    + (i + 1)
                    + " = getelementptr i8, ptr %v"
                    + i
                    + ", i64 %n %x"
                    + i
                    + " = load i8, ptr %v"
                    + i);
    Constant value =
        returned(
            "@g = constant i64 0 define i8 @f(i64 %n) { %v0 = getelementptr i8, ptr @g, i64 %n\n"
                + chain
                + "ret i8 %x3 }");
    assertThat(value).hasToString("i8 0");
  }

  @Test
  void aMillionLanesOfAMegabyteAreNotSpelledOut() {
    Example example = Example.of("");
    Constant insertion = example.read("insertelement <1000000 x i8388608> undef, i8388608 2, i8 1");
    assertThat(example.folder().fold(insertion)).isInstanceOf(ConstantExpr.class);
  }

  /** Each step reads the member that the step before it wrote. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChainOfInsertionsInternsOnlyItsEnd(boolean lanes) {
    Context context = new Context();
    Type type = lanes ? VectorType.of(I32, LENGTH) : ArrayType.of(I32, LENGTH);
    Constant chain = context.zero(type);
    for (int i = 1; i < LENGTH; i++) {
      Constant previous =
          lanes
              ? context.extractElement(chain, context.integer(I32, i - 1))
              : context.extractValue(chain, i - 1);
      Constant next = context.add(previous, context.integer(I32, 1));
      chain =
          lanes
              ? context.insertElement(chain, next, context.integer(I32, i))
              : context.insertValue(chain, next, i);
    }
    Constant expected = context.data(type, LongStream.range(0, LENGTH).toArray());
    IntStream.range(0, LENGTH).forEach(sum -> context.integer(I32, sum));
    int before = context.size();
    assertThat(Folder.of(context, DataLayout.DEFAULT).fold(chain)).isSameAs(expected);
    assertThat(context.size()).isLessThan(before + 10);
  }

  /** The builder takes one step at a time, and so is the reference for the pass. */
  @Test
  void insertionsThatBranchAndNestGiveWhatSingleStepsGive() {
    Random random = new Random(1);
    Context context = new Context();
    Folder folder = Folder.of(context, DataLayout.DEFAULT);
    Type row = ArrayType.of(I32, 20);
    Type type = StructType.of(ArrayType.of(row, 3), I32);
    List<Constant> leaves =
        List.of(context.undef(I32), context.poison(I32), context.placeholder("x", I32));
    List<Constant> raw = new ArrayList<>(List.of(context.zero(type), context.poison(type)));
    List<Constant> stepped = new ArrayList<>(raw);
    for (int i = 0; i < 3000; i++) {
      int into = raw.size() - 1 - random.nextInt(Math.min(4, raw.size()));
      int from = random.nextInt(raw.size());
      int[] path = {0, random.nextInt(3), random.nextInt(20)};
      int kind = random.nextInt(40);
      Constant leaf = kind < leaves.size() ? leaves.get(kind) : context.integer(I32, i);
      BiConsumer<ConstantBuilder, List<Constant>> step =
          (b, values) -> {
            Constant other = kind == 3 ? context.placeholder("s", type) : values.get(from);
            values.add(
                kind >= 3 && kind < 12
                    ? b.insertValue(
                        values.get(into), b.extractValue(other, 0, path[2] % 3), 0, path[1])
                    : b.insertValue(values.get(into), leaf, path));
          };
      step.accept(context, raw);
      step.accept(folder, stepped);
    }
    assertThat(folder.fold(context.array(type, raw))).isSameAs(context.array(type, stepped));
  }

  @Test
  void aModuleIsBoundAndSubstitutedInOnePass() {
    Example example =
        Example.of(
            lines(i -> "@g" + i + " = global i64 ptrtoint (ptr @g" + (i + 1) % LENGTH + " to i64)")
                + "@a = alias i8, ptr @g7 define i64 @f(i64 %n) {"
                + " %p = ptrtoint ptr @a to i64 %r = add i64 %p, %n ret i64 %r }");
    IrModule module = example.module();
    Context context = module.context();
    GlobalFunction f = example.global("f").as(GlobalFunction.class);
    Map<GlobalValue, Long> addresses = new HashMap<>();
    Map<Constant, Constant> replacements = new HashMap<>();
    for (int i = 0; i < LENGTH; i++) {
      addresses.put(example.global("g" + i), 8L * i);
      replacements.put(example.global("g" + i), example.global("g0"));
    }
    replacements.put(example.global("a"), example.global("g1"));
    replacements.put(context.placeholder("n", I64), context.zero(I64));
    IrModule bound = example.folder().bindAddresses(module, addresses);
    IrModule substituted = example.folder().substitute(module, replacements);
    Constant first = context.ptrToInt(example.global("g0"), I64);
    for (int i = 0; i < LENGTH; i++) {
      GlobalValue global = example.global("g" + i);
      assertThat(bound.definition(global))
          .containsSame(context.integer(I64, (i + 1) % LENGTH * 8L));
      assertThat(substituted.definition(global)).containsSame(first);
    }
    assertThat(bound.body(f).orElseThrow().result()).hasToString("i64 add (i64 %n, i64 56)");
    assertThat(substituted.body(f).orElseThrow().result())
        .hasToString("i64 add (i64 ptrtoint (ptr @g1 to i64), i64 %n)");
  }
}
