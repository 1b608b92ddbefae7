package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.constir.folding.MemoryImage;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.junit.jupiter.api.Test;

/** The evaluator's interface, and the functions of C that only it runs at compile time. */
final class EvaluatorTest extends Shorthand {
  EvaluatorTest() {
    super(Target.X86_64_LINUX, Language.C, Mode.INITIALIZER, Limits.DEFAULT);
  }

  private static SourcePosition line(int number) {
    return new SourcePosition("f.c", number, 1);
  }

  private Function factorial() {
    Variable n = b.parameter("n", intType);
    Function f = function("factorial", intType, n);
    Expr product =
        b.at(line(2)).binary(BinaryOperator.MULTIPLY, e(n), b.at(line(3)).call(f, op(n, "-", 1)));
    b.define(f, List.of(n), b.returning(f, b.conditional(op(n, "<", 2), e(1), product)));
    return f;
  }

  @Test
  void hostConstantsGoInAndUniquedOnesComeOut() {
    assertThat(evaluator.call(factorial(), context.integer(IntegerType.I32, 10)).constant())
        .isSameAs(context.integer(IntegerType.I32, 3628800));
    assertThatThrownBy(() -> evaluator.call(factorial(), context.integer(IntegerType.I64, 1)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("i64", "int");
  }

  @Test
  void hostAddressesKeepTheirSymbols() {
    GlobalVariable table = context.variable("table", ArrayType.of(IntegerType.I32, 8));
    Expr pointer = b.precomputed(intType.pointer(), context.offset(table, 4));
    assertThat(evaluate(op(pointer, "+", 2)).constant()).isSameAs(context.offset(table, 12));
    assertThat(failure(star(pointer)).kind()).isEqualTo(Kind.UNDEFINED_VARIABLE);
    Constant text = evaluate(b.rvalue(e("abc"))).constant();
    assertThat(evaluator.evaluate(at(b.precomputed(charType.pointer(), text), 2)))
        .hasToString("99");
  }

  @Test
  void aDiagnosticHasItsPositionValuesAndCalls() {
    Variable strict = b.constant("k", intType, b.at(line(9)).call(factorial(), e(14)));
    EvalDiagnostic failure = evaluator.evaluate(strict).failure().orElseThrow();
    assertThat(failure.kind()).isEqualTo(Kind.OVERFLOW);
    assertThat(failure.values()).containsExactly("6227020800", "int");
    assertThat(failure)
        .hasToString(
            """
        f.c:2:1: 6227020800 does not fit in 'int'
        f.c:3:1: in the call factorial(13)
        f.c:9:1: in the call factorial(14)""");
    assertThatThrownBy(evaluator.evaluate(strict)::constant)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("6227020800");
  }

  @Test
  void initializerModeWarnsOncePerPlaceAndWhereClangDoes() {
    Evaluation wrapped = evaluate(call(factorial(), 17));
    assertThat(wrapped).hasToString("-288522240");
    assertThat(wrapped.warnings()).extracting(EvalDiagnostic::kind).containsExactly(Kind.OVERFLOW);
    assertThat(evaluate(op(1, "<<", 32)).warnings())
        .extracting(EvalDiagnostic::kind)
        .containsExactly(Kind.INVALID_SHIFT);
    assertThat(evaluate(op(1, "<<", 31)).warnings()).isEmpty();
    assertThat(evaluate(op(1.0, "/", 0.0)).warnings()).isEmpty();
    assertThat(
            evaluator
                .evaluate(b.constant("k", intType, op(-1, "<<", 1)))
                .failure()
                .orElseThrow()
                .kind())
        .isEqualTo(Kind.INVALID_SHIFT);
  }

  @Test
  void initializerModeRefusesWhatALinkerCannotDo() {
    Variable x = b.global("x", intType);
    Variable y = b.global("y", intType);
    Variable tentative = b.global("t", constant(intType));
    Variable weak = global("w", constant(intType), 1);
    Variable perThread = b.global("p", intType);
    b.defineTentatively(tentative);
    weak.add(Declaration.Trait.WEAK);
    perThread.add(Declaration.Trait.THREAD_LOCAL);
    assertThat(failure(cast(intType, address(x))).kind()).isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(failure(op(cast(longType, address(x)), "*", 1)).kind())
        .isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(failure(op(cast(longType, address(x)), "-", cast(longType, address(y)))).kind())
        .isEqualTo(Kind.UNRELATED_POINTERS);
    assertThat(failure(op(address(x), "==", cast(intType.pointer(), 4))).kind())
        .isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(
            failure(
                    star(
                        cast(
                            intType.pointer(),
                            address(global("q", constant(intType.pointer()), address(x))))))
                .kind())
        .isEqualTo(Kind.UNKNOWN_ADDRESS);
    assertThat(failure(tentative).kind()).isEqualTo(Kind.UNDEFINED_VARIABLE);
    assertThat(failure(weak).kind()).isEqualTo(Kind.UNDEFINED_VARIABLE);
    assertThat(failure(address(perThread)).kind()).isEqualTo(Kind.ESCAPING_POINTER);
  }

  @Test
  void aUnionInCIsItsBytes() {
    CRecord type =
        target
            .declareUnion("u")
            .body()
            .field("f", floatType)
            .field("i", intType)
            .field("c", charType)
            .define();
    Variable u = let(type, list(type, 1.0));
    assertThat(evaluate(after(List.of(u), dot(u, "i"))))
        .hasToString(Integer.toString(Float.floatToIntBits(1)));
    Constant mixed = evaluate(after(List.of(u, op(dot(u, "c"), "=", 7)), u)).constant();
    assertThat(MemoryImage.of(mixed, target.layout()).orElseThrow()).hasToString("0700803f");
  }

  @Test
  void overwritingPartOfAnAddressLeavesNoAddress() {
    Variable p = let(charType.pointer(), "abc");
    Expr half = at(cast(intType.pointer(), address(p)), 1);
    assertThat(failure(after(List.of(p, op(half, "=", 0)), p)).kind())
        .isEqualTo(Kind.UNINITIALIZED);
  }

  @Test
  void gotoLeavesScopesAndStatementExpressions() {
    Variable n = let(intType, 0);
    Variable p = b.local("p", intType.pointer());
    Variable x = let(intType, n);
    Expr escape =
        op(
            100,
            "+",
            b.statementExpression(
                List.of(b.ifThen(op(increment(n), "<", 1000), b.goTo("again")), s(5))));
    List<Object> loop =
        List.of(
            n,
            p,
            b.label("again"),
            block(x, op(p, "=", address(x)), op(n, "+=", escape), b.goTo("out")),
            b.label("out"));
    assertThat(evaluate(after(loop, n))).hasToString("1106");
    assertThat(failure(after(loop, star(p))).kind()).isEqualTo(Kind.DEAD_OBJECT);
    assertThat(failure(after(List.of(b.goTo("nowhere")), 0)).message())
        .isEqualTo("there is no label 'nowhere'");
    assertThat(failure(after(List.of(b.breakOut()), 0)).kind()).isEqualTo(Kind.INVALID_PROGRAM);
  }

  @Test
  void aCompoundLiteralInAFunctionLivesToTheEndOfItsBlock() {
    Variable p =
        let(
            intType.pointer(),
            b.compoundLiteral(intType.unsizedArray(), list(intType.unsizedArray(), 1, 2)));
    assertThat(evaluate(after(List.of(p, op(at(p, 1), "*=", 4)), at(p, 1)))).hasToString("8");
    assertThat(failure(after(List.of(p), p)).kind()).isEqualTo(Kind.ESCAPING_POINTER);
  }

  @Test
  void aBodyIsBuiltOnlyWhenCalledAndOnlyOnce() {
    Function f = function("f", intType);
    int[] builds = {0};
    b.defineLazily(
        f,
        List.of(),
        () -> {
          builds[0]++;
          throw new AstException(line(4), "no such thing");
        });
    assertThat(evaluate(op(1, "||", call(f)))).hasToString("1");
    assertThat(builds[0]).isZero();
    assertThat(failure(call(f))).hasToString("f.c:4:1: in 'f': no such thing");
    assertThat(failure(call(f)).kind()).isEqualTo(Kind.INVALID_PROGRAM);
    assertThat(builds[0]).isOne();
  }

  @Test
  void aStaticLocalIsAGlobalOfItsFunction() {
    Function f = function("f", constant(intType).pointer());
    Variable table = b.staticLocal(f, "table", constant(intType).unsizedArray());
    b.define(table, list(table.type(), 4, 5));
    b.define(f, List.of(), b.returning(f, op(table, "+", 1)));
    assertThat(evaluate(star(call(f)))).hasToString("5");
    Evaluation pointer = evaluate(call(f));
    assertThat(pointer).hasToString("&table[1]");
    assertThat(pointer.dependencies().globals())
        .extracting(GlobalValue::name)
        .containsExactly("f.table");
  }

  @Test
  void anAddressMayBeTakenBeforeItsVariableIsComplete() {
    Variable late = b.global("late", intType.unsizedArray());
    Variable pointer = global("pointer", intType.pointer(), op(late, "+", 1));
    assertThat(evaluator.evaluate(pointer).isConstant()).isTrue();
    b.define(late, list(late.type(), 1, 2));
    IrModule module = evaluator.module(List.of(pointer));
    assertThat(module.definition(context.global("late").orElseThrow()).orElseThrow())
        .hasToString("[2 x i32] [i32 1, i32 2]");
  }

  @Test
  void variablesThatReadEachOtherAreRefused() {
    Variable x = b.global("x", constant(intType));
    b.define(x, e(global("y", constant(intType), x)));
    assertThat(failure(x).message()).contains("during its own initialization");
  }

  @Test
  void valuesPrintInTheTermsOfC() {
    CRecord type =
        target
            .declareStruct("s")
            .body()
            .field("name", charType.array(8))
            .field("p", charType.pointer())
            .field("z", doubleType.complex())
            .field("t", intType.array(99))
            .define();
    Expr value =
        b.initializer(type)
            .add(e("a\n"))
            .add(op("xy", "+", 1))
            .add(imaginary(-1.5))
            .field("t")
            .index(50)
            .add(e(7))
            .build();
    assertThat(evaluate(value))
        .hasToString(
            "{.name = \"a\\n\", .p = &\"xy\"[1], .z = 0.0 - 1.5i, .t = {[50] = 7, 0, ...}}");
  }

  @Test
  void memberPointersFollowTheAbi() {
    for (Target machine : List.of(Target.X86_64_LINUX, Target.AARCH64_LINUX)) {
      Shorthand cxx = new Shorthand(machine, Language.CXX, Mode.STRICT, Limits.DEFAULT);
      CRecord first =
          machine.declareStruct("A", Language.CXX).body().field("a", cxx.longType).define();
      CRecord second =
          machine.declareStruct("B", Language.CXX).body().field("b", cxx.intType).define();
      CRecord both =
          machine.declareStruct("C", Language.CXX).body().base(first).base(second).define();
      CType toData = cxx.intType.memberPointer(both);
      Function method = cxx.b.method(second, "f", cxx.intType.function());
      assertThat(
              cxx.evaluate(cxx.list(toData.array(2), cxx.b.memberPointer(second.field("b"))))
                  .constant())
          .hasToString("[2 x i64] [i64 8, i64 -1]");
      assertThat(
              cxx.evaluate(cxx.cast(method.type().memberPointer(both), cxx.b.memberPointer(method)))
                  .constant())
          .hasToString(
              "{ i64, i64 } { i64 ptrtoint (ptr @f to i64), i64 "
                  + (machine == Target.X86_64_LINUX ? 8 : 16)
                  + " }");
    }
  }

  @Test
  void classifiesPrimitives() {
    assertThat(
            Stream.of(
                    target.boolType(),
                    charType,
                    unsignedType,
                    target.bitInt(17),
                    target.unsignedBitInt(64),
                    floatType.atomic(),
                    intType.reference())
                .map(PrimType::classifyPrim))
        .containsExactly(
            PrimType.BOOL,
            PrimType.SINT8,
            PrimType.UINT32,
            PrimType.INT_APS,
            PrimType.UINT64,
            PrimType.FLOAT,
            PrimType.PTR);
    assertThat(
            Stream.of(voidType, intType.array(1), floatType.complex(), intType.vector(4))
                .map(PrimType::classify))
        .allMatch(Optional::isEmpty);
  }

  @Test
  void disassemblesAnExpressionAndItsCallees() {
    assertThat(evaluator.disassemble(call(factorial(), 3)))
        .startsWith(
            """
            expression:
                0  get $0
                1  const.sint32 3
                2  call 1  ; factorial
                3  init.sint32 0
                4  return

            factorial:
                0  get.sint32 $0  ; n
                1  const.sint32 2
                2  cmp.sint32 <
                3  jump_unless 6
            """);
  }
}
