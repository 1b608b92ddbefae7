package org.constir.minilang;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.constir.frontend.ast.AstException;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilerTest {
  private static IrModule compile(String source) {
    return new Compiler(Target.X86_64_LINUX, new Tokens("a.mini", source)).compile();
  }

  @Test
  void aFunctionRunsAtCompileTime() {
    IrModule module =
        compile(
            """
            struct Pair { a: int, b: int }
            fn step(p: Pair, n: int): Pair = if n == 0 then p else step(Pair {p.b, p.a + p.b}, n - 1);
            const fibonacci = step(Pair {0, 1}, 40).a;
            """);
    Constant value = module.definition(module.globals().get(0)).orElseThrow();
    assertEquals(module.context().integer(IntegerType.I32, 102_334_155), value);
  }

  @Test
  void aConstantPointsToAnother() {
    IrModule module = compile("const a = 1; const p = &a;");
    assertEquals(module.globals().get(0), module.definition(module.globals().get(1)).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          const a = ;                                 | 11
          const a = b;                                | 11
          const a = 4294967296;                       | 11
          const a = "text" * 2;                       | 18
          const a = 2147483647 + 1;                   | 22
          const t = [1, 2]; const a = t[2];           | 30
          fn f(n: int): int = 1 / n; const a = f(0);  | 23
          fn f(n: int): int = f(n); const a = f(0);   | 22
          struct Loop { inner: Loop }                 | 8
          """)
  void anErrorHasAPosition(String source, int column) {
    AstException error = assertThrows(AstException.class, () -> compile(source));
    assertEquals("a.mini:1:" + column, error.position().toString(), error.getMessage());
  }
}
