package org.constir.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.constir.ir.IrModule;
import org.junit.jupiter.api.Test;

/** A module that is large enough to be read on several threads reads like a small one. */
class LargeModuleTest {
  private static final int GLOBALS = 10_000;

  /** Returns a module with global number i on line i + 1. */
  private static String module(Map<Integer, String> exceptions) {
    return IntStream.range(0, GLOBALS)
            .mapToObj(i -> "@g" + i + " = global " + exceptions.getOrDefault(i, usual(i)) + "\n")
            .collect(joining())
        + """
        %pair = type { i32, ptr }
        %byte = type i8
        @7 = global i8 0
        define void @f() {
          br label %5
        5:
          ret void
        }
        """;
  }

  private static String usual(int i) {
    return "{ %pair } { %pair { i32 " + i + ", ptr @g" + (GLOBALS - 1 - i) + " } }";
  }

  private static String initializer(IrModule module, int i) {
    return module.definition(module.globals().get(i)).orElseThrow().toString();
  }

  @Test
  void givesEachVariableItsInitializer() {
    IrModule module =
        new LlvmReader()
            .readModule(
                module(
                    Map.of(
                        2000, "ptr blockaddress(@f, %5)",
                        4000, "ptr @7",
                        6000, "[1 x i8] [%byte 1]")));
    Map<Integer, String> exceptions =
        Map.of(2000, "ptr blockaddress(@f, %1)", 4000, "ptr @0", 6000, "[1 x i8] c\"\\01\"");
    for (int i = 0; i < GLOBALS; i++) {
      assertThat(initializer(module, i)).isEqualTo(exceptions.getOrDefault(i, usual(i)));
    }
  }

  @Test
  void warnsInTheOrderOfTheText() {
    List<Integer> lines = new ArrayList<>();
    new LlvmReader()
        .withWarnings(warning -> lines.add(warning.line()))
        .readModule(module(Map.of(9000, "i8 300", 10, "i8 301", 5000, "i8 302")));
    assertThat(lines).containsExactly(11, 5001, 9001);
  }

  @Test
  void reportsTheFirstError() {
    String text = module(Map.of(3000, "{ i8 } { %missing 1 }", 9000, "ptr @missing"));
    assertThatThrownBy(() -> new LlvmReader().readModule(text))
        .isInstanceOf(SourceException.class)
        .hasMessageContainingAll(":3001:", "'%missing' is not a defined type");
  }
}
