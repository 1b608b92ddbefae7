package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.RecordBuilder;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/**
 * A table of C++ expressions, each written twice: as a tree for the evaluator, and as text for
 * Clang, which confirms the outcome that the table expects.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CxxCases extends Shorthand {
  private static final String PRELUDE =
      "struct S { int a, b; constexpr int f() const { return a; } }; constexpr S s{1, 2};"
          + " constexpr int a[3]{10, 20, 30}; union U { int i; float f; };"
          + " struct B { int x; }; struct D : S, B { int y; }; constexpr D d{{1, 2}, {3}, 4};"
          + " typedef int I4 __attribute__((ext_vector_type(4)));"
          + " typedef float F4 __attribute__((ext_vector_type(4))); constexpr I4 v{1, 2, 3, 4};"
          + " namespace std { template <class E> struct initializer_list"
          + " { const E *p; decltype(sizeof 0) n; }; }\n";

  /** The expected outcome is a number or a kind. */
  private record Row(String declarations, String source, Object expected, Supplier<Object> tree) {}

  final CRecord structS = struct("S").field("a", intType).field("b", intType).define();
  final CRecord structB = struct("B").field("x", intType).define();
  final CRecord structD = struct("D").base(structS).base(structB).field("y", intType).define();
  final CRecord unionU =
      target
          .declareUnion("U", Language.CXX)
          .body()
          .field("i", intType)
          .field("f", floatType)
          .define();
  final CVector int4 = intType.extVector(4);
  final Function method = b.method(constant(structS), "f", intType.function());
  final Variable s = b.constant("s", structS, list(structS, 1, 2));
  final Variable a = b.constant("a", intType.array(3), list(intType.array(3), 10, 20, 30));
  final Variable d =
      b.constant("d", structD, list(structD, list(structS, 1, 2), list(structB, 3), 4));
  final Variable v = b.constant("v", int4, list(int4, 1, 2, 3, 4));

  private final List<Row> rows = new ArrayList<>();

  CxxCases() {
    super(Target.X86_64_LINUX, Language.CXX, Mode.STRICT, Limits.DEFAULT.withSteps(1_000_000));
    method.add(Declaration.Trait.CONSTEXPR);
    b.define(method, List.of(), b.returning(method, b.arrow(e(method.self().orElseThrow()), "a")));
  }

  final RecordBuilder struct(String tag) {
    return target.declareStruct(tag, Language.CXX).body();
  }

  final void row(String source, Object expected, Supplier<Object> tree) {
    row("", source, expected, tree);
  }

  final void row(String declarations, String source, Object expected, Supplier<Object> tree) {
    rows.add(new Row(declarations, source, expected, tree));
  }

  /** Adds a row whose text is the body of a function. */
  final void body(String statements, Object expected, Supplier<Object> tree) {
    row("[] { " + statements + " }()", expected, tree);
  }

  @TestFactory
  final Stream<DynamicTest> evaluatorAgrees() {
    return rows.stream().map(row -> dynamicTest(row.source, () -> check(row)));
  }

  private void check(Row row) {
    Object tree = row.tree.get();
    if (row.expected instanceof Kind kind) {
      EvalDiagnostic failure = failure(tree);
      assertThat(failure.kind()).as("%s: %s", row.source, failure).isEqualTo(kind);
      assertThat(failure.message())
          .contains(failure.values().isEmpty() ? List.of("") : failure.values());
    } else {
      assertThat(evaluate(cast(longType, tree)))
          .as(row.source)
          .hasToString(row.expected.toString());
    }
  }

  @Test
  final void clangAgrees() {
    Clang.require();
    StringBuilder source = new StringBuilder(PRELUDE);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      String test =
          row.expected instanceof Kind
              ? "constexpr auto result = (" + row.source + ");"
              : "static_assert(long(" + row.source + ") == " + row.expected + ");";
      source.append("namespace n" + i + " { " + row.declarations + " " + test + " }\n");
    }
    List<String> errors =
        Clang.run(
                target,
                Language.CXX,
                source.toString(),
                "-fsyntax-only",
                "-w",
                "-Wno-invalid-constexpr")
            .diagnostics()
            .lines()
            .filter(line -> line.contains(" error: "))
            .toList();
    List<String> disagreements = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      String place = "<stdin>:" + (i + 2) + ":";
      List<String> own = errors.stream().filter(line -> line.startsWith(place)).toList();
      boolean agrees =
          rows.get(i).expected instanceof Kind
              ? own.size() == 1
                  && own.get(0).endsWith("must be initialized by a constant expression")
              : own.isEmpty();
      if (!agrees) {
        disagreements.add(rows.get(i).source + " " + own);
      }
    }
    assertThat(disagreements).isEmpty();
    assertThat(errors).noneMatch(line -> line.startsWith("<stdin>:1:"));
  }
}
