package org.constir.frontend.ast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.constir.frontend.ast.BinaryOperator.ADD;
import static org.constir.frontend.ast.BinaryOperator.COMMA;
import static org.constir.frontend.ast.BinaryOperator.LESS;
import static org.constir.frontend.ast.BinaryOperator.MULTIPLY;
import static org.constir.frontend.ast.BinaryOperator.REMAINDER;
import static org.constir.frontend.ast.BinaryOperator.SUBTRACT;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.junit.jupiter.api.Test;

/** The types that the builder gives, which Clang confirms, and the programs that it refuses. */
final class AstBuilderTest {
  private static final Target TARGET = Target.X86_64_LINUX;
  private static final SourcePosition HERE = new SourcePosition("f.c", 3, 4);
  private static final String DECLARATIONS =
      "struct s { unsigned narrow : 31, full : 32; long wide : 5; union { char c; }; int a[2]; };"
          + " struct s s; const struct s *p; void *v; volatile int *q; char *t; int n; short h;\n";

  private final List<AstWarning> warnings = new ArrayList<>();
  private final AstBuilder b =
      Evaluator.of(new Context(), TARGET, Language.C, Evaluator.Mode.INITIALIZER)
          .builder()
          .onWarning(warnings::add)
          .at(HERE);
  private final CInteger intType = TARGET.intType();
  private final CRecord record =
      TARGET
          .declareStruct("s")
          .body()
          .bitField("narrow", intType.toUnsigned(), 31)
          .bitField("full", intType.toUnsigned(), 32)
          .bitField("wide", TARGET.longType(), 5)
          .field("", TARGET.declareUnion("").body().field("c", TARGET.charType()).define())
          .field("a", intType.array(2))
          .define();
  private final Expr s = name(record);
  private final Expr p = name(record.qualified(Qualifiers.CONST).pointer());
  private final Expr v = name(TARGET.voidType().pointer());
  private final Expr q = name(intType.qualified(Qualifiers.VOLATILE).pointer());
  private final Expr t = name(TARGET.charType().pointer());
  private final Expr n = name(intType);
  private final Expr h = name(TARGET.integer(CInteger.Kind.SHORT));
  private final Expr zero = b.integer(0);

  private record Typed(String source, String type, Expr tree) {}

  private Expr name(CType type) {
    return b.name(b.global("x", type));
  }

  private Expr plus(Expr operand) {
    return b.unary(UnaryOperator.PLUS, operand);
  }

  private List<Typed> types() {
    Expr narrow = b.member(s, "narrow");
    return List.of(
        new Typed("+s.narrow", "int", plus(narrow)),
        new Typed("+s.full", "unsigned int", plus(b.member(s, "full"))),
        new Typed("+s.wide", "int", plus(b.member(s, "wide"))),
        new Typed(
            "+(unsigned)s.narrow", "unsigned int", plus(b.cast(intType.toUnsigned(), narrow))),
        new Typed("+(s.narrow = 0)", "int", plus(b.assign(narrow, zero))),
        new Typed("+(0, s.narrow)", "int", plus(b.binary(COMMA, zero, narrow))),
        new Typed(
            "+s.narrow++", "unsigned int", plus(b.unary(UnaryOperator.POST_INCREMENT, narrow))),
        new Typed("p->c", "const char", b.arrow(p, "c")),
        new Typed("p->a", "const int[2]", b.arrow(p, "a")),
        new Typed("(0, s.a)", "int *", b.binary(COMMA, zero, b.member(s, "a"))),
        new Typed("h += 1.5", "short", b.assign(ADD, h, b.floating(1.5))),
        new Typed("n ? h : h", "int", b.conditional(n, h, h)),
        new Typed("h ?: 1.5", "double", b.elvis(h, b.floating(1.5))),
        new Typed(
            "n ? s : *p", "struct s", b.conditional(n, s, b.unary(UnaryOperator.DEREFERENCE, p))),
        new Typed("n ? v : q", "volatile void *", b.conditional(n, v, q)),
        new Typed("n ? 0 : q", "volatile int *", b.conditional(n, zero, q)),
        new Typed("n ? nullptr : t", "char *", b.conditional(n, b.nullptr(), t)),
        new Typed(
            "n ? (void *)(3 * 0) : t",
            "char *",
            b.conditional(n, b.cast(v.type(), b.binary(MULTIPLY, b.integer(3), zero)), t)),
        new Typed(
            "n ? (void *)(long)(n * 0) : t",
            "void *",
            b.conditional(
                n, b.cast(v.type(), b.cast(TARGET.longType(), b.binary(MULTIPLY, n, zero))), t)),
        new Typed("n ? (void *)0 : 0", "void *", b.conditional(n, b.cast(v.type(), zero), zero)),
        new Typed("n + v", "void *", b.binary(ADD, n, v)),
        new Typed("v - v", "long", b.binary(SUBTRACT, v, v)),
        new Typed("t < v", "int", b.binary(LESS, t, v)),
        new Typed("\"ab\"", "char[3]", b.string("ab")),
        new Typed(
            "2147483648", "long", b.integerLiteral(BigInteger.ONE.shiftLeft(31), true, false, 0)),
        new Typed(
            "0x80000000",
            "unsigned int",
            b.integerLiteral(BigInteger.ONE.shiftLeft(31), false, false, 0)),
        new Typed("1ull", "unsigned long long", b.integerLiteral(BigInteger.ONE, true, true, 2)),
        new Typed("__builtin_bswap64(0)", "unsigned long", b.builtin("__builtin_bswap64", zero)),
        new Typed(
            "(int[]){[4] = 0}",
            "int[5]",
            b.compoundLiteral(
                intType.unsizedArray(),
                b.initializer(intType.unsizedArray()).index(4).add(zero).build())));
  }

  @Test
  void givesTheTypesOfC() {
    types().forEach(row -> assertThat(row.tree.type()).as(row.source).hasToString(row.type));
  }

  @Test
  void clangGivesTheSameTypes() {
    Clang.require();
    String assertions =
        types().stream()
            .map(
                row ->
                    "static_assert(_Generic((typeof("
                        + row.source
                        + ") *)0, typeof("
                        + row.type
                        + ") *: 1));\n")
            .collect(Collectors.joining());
    assertThat(
            Clang.run(TARGET, Language.C, DECLARATIONS + assertions, "-fsyntax-only", "-w")
                .diagnostics())
        .isEmpty();
  }

  @Test
  void makesConversionsExplicit() {
    Function print = b.function("print", intType.function(List.of(t.type()), true));
    Expr call = b.call(print, b.string("%f"), name(TARGET.floatType()), h);
    assertThat(
            call.walk()
                .filter(Expr.Cast.class::isInstance)
                .map(cast -> ((Expr.Cast) cast).kind().clangName()))
        .containsExactly(
            "FunctionToPointerDecay",
            "ArrayToPointerDecay",
            "FloatingCast",
            "LValueToRValue",
            "IntegralCast",
            "LValueToRValue");
  }

  @Test
  void computesSizesAndOffsets() {
    assertThat(
            b.integerValue(
                b.offsetOf(
                    record,
                    List.of(new Designator.Field("a"), new Designator.Index(b.integer(1))))))
        .isEqualTo(16);
    assertThat(b.integerValue(b.sizeOf(TARGET.voidType()))).isOne();
    Variable aligned = b.global("aligned", intType);
    aligned.alignTo(64);
    assertThat(b.integerValue(b.alignOf(b.name(aligned)))).isEqualTo(64);
  }

  @Test
  void refusesWithAPositionAndTheTypes() {
    refuses("'double' and 'int'", () -> b.binary(REMAINDER, b.floating(1), n));
    refuses("'char *' and 'void *'", () -> b.binary(SUBTRACT, t, v));
    refuses("'int' to 'char *'", () -> b.assign(t, b.integer(1)));
    refuses("is const", () -> b.assign(b.arrow(p, "c"), zero));
    refuses("not assignable", () -> b.assign(b.member(s, "a"), zero));
    refuses("not assignable", () -> b.assign(b.member(b.rvalue(s), "c"), zero));
    refuses("bit-field", () -> b.unary(UnaryOperator.ADDRESS_OF, b.member(s, "wide")));
    refuses("bit-field", () -> b.sizeOf(b.member(s, "wide")));
    refuses("no member named 'z'", () -> b.member(s, "z"));
    refuses("scalar", () -> b.ifThen(s, b.block()));
    refuses("takes 0 arguments, not 1", () -> b.call(b.function("f", intType.function()), n));
    refuses("incomplete", () -> b.sizeOf(TARGET.declareStruct("later")));
    refuses("no element 2", () -> b.initializer(intType.array(2)).index(2));
    refuses("not const", () -> b.caseLabel(n));
    refuses(
        "duplicate case value 3",
        () -> b.switchOn(n, b.block(b.caseRange(zero, b.integer(5)), b.caseLabel(b.integer(3)))));
    refuses("conflicting types", () -> b.redeclare(b.global("x", intType), TARGET.longType()));
    refuses("redefinition", () -> b.define(b.constant("k", intType, zero), zero));
    refuses("belongs to", () -> b.cast(Target.WASM32.intType(), n));
    refuses("unknown builtin", () -> b.builtin("__builtin_frobnicate"));
  }

  private static void refuses(String message, ThrowingCallable misuse) {
    assertThatThrownBy(misuse)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(AstException.class, e -> assertThat(e.position()).isEqualTo(HERE));
  }

  @Test
  void warnsOfWhatItLetsPass() {
    b.assign(v, p);
    b.list(intType.array(1), zero, zero);
    assertThat(warnings)
        .extracting(AstWarning::message)
        .satisfiesExactly(
            first -> assertThat(first).contains("discards qualifiers"),
            second -> assertThat(second).contains("excess elements"));
  }

  @Test
  void aConstantHoldsAnAddressThatC23RefusesInAConstexprDeclaration() {
    Expr address = b.unary(UnaryOperator.ADDRESS_OF, n);
    assertThat(b.constant("made", address.type(), address).initializer()).contains(address);

    Variable declared = b.global("declared", address.type());
    declared.add(Declaration.Trait.CONSTEXPR);
    assertThatThrownBy(() -> b.define(declared, address)).hasMessageContaining("must be null");
  }
}
