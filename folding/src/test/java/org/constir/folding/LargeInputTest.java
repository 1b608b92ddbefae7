package org.constir.folding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.GlobalFunction;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;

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
}
