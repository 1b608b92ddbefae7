package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.constir.folding.MemoryImage;
import org.constir.frontend.ast.Designator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Test;

/** Large programs work on the default stack, and those past a limit get a diagnostic. */
final class LimitsTest extends Shorthand {
  private static final int MANY = 100_000;

  LimitsTest() {
    super(
        Target.X86_64_LINUX,
        Language.C,
        Mode.INITIALIZER,
        Limits.DEFAULT
            .withSteps(30_000_000)
            .withCallDepth(Integer.MAX_VALUE)
            .withMemoryBytes(16 << 20));
  }

  @Test
  void deepExpressions() {
    Expr left = e(0);
    Expr right = e(0);
    Expr choice = e(7);
    for (int i = 0; i < MANY; i++) {
      left = op(left, "+", 1);
      right = op(1, "+", right);
      choice = b.conditional(e(0), e(i), choice);
    }
    assertThat(evaluate(left)).hasToString("100000");
    assertThat(evaluate(right)).hasToString("100000");
    assertThat(evaluate(choice)).hasToString("7");
    assertThat(evaluate(cast(voidType.pointer(), op(left, "-", right)))).hasToString("nullptr");
  }

  @Test
  void deepStatements() {
    Variable n = let(intType, 0);
    Stmt nest = b.block();
    for (int i = 0; i < MANY; i++) {
      nest = b.ifThen(e(1), block(increment(n), nest));
    }
    assertThat(evaluate(after(List.of(n, nest), n))).hasToString("100000");
  }

  @Test
  void aLongChainOfVariables() {
    Variable last = global("v", constant(intType), 0);
    for (int i = 0; i < 20_000; i++) {
      last = global("v" + i, constant(intType), op(last, "+", 1));
    }
    assertThat(evaluate(last)).hasToString("20000");
  }

  @Test
  void deepRecursionIsBoundedByMemory() {
    Variable n = b.parameter("n", intType);
    Function f = function("f", intType, n);
    b.define(
        f,
        List.of(n),
        b.returning(f, b.conditional(e(n), op(1, "+", call(f, op(n, "-", 1))), e(0))));
    assertThat(evaluate(call(f, MANY))).hasToString("100000");
    assertThat(failure(call(f, -1)).kind()).isEqualTo(Kind.MEMORY_LIMIT);
  }

  @Test
  void hugeStaticArraysCostOnlyWhatIsWritten() {
    CArray type = constant(intType).array(1L << 38);
    Variable sparse =
        global(
            "sparse",
            type,
            b.initializer(type).index(5).add(e(1)).index((1L << 38) - 1).add(e(2)).build());
    Evaluation value = evaluator.evaluate(sparse);
    assertThat(target.layout().allocSize(value.constant().type())).isEqualTo(1L << 40);
    assertThat(MemoryImage.of(value.constant(), target.layout(), (1L << 40) - 8, 8).orElseThrow())
        .hasToString("0000000002000000");
    assertThat(evaluate(op(at(sparse, 5), "+", at(sparse, 1L << 37)))).hasToString("1");
    assertThat(evaluate(at(b.precomputed(type, value.constant()), 5))).hasToString("1");
    Variable blank = b.global("blank", type);
    b.defineTentatively(blank);
    assertThat(evaluator.evaluate(blank).constant()).isSameAs(context.zero(type.memoryType()));
    Expr filled =
        b.initializer(type).designate(new Designator.Range(e(0), e(1L << 37))).add(e(1)).build();
    assertThat(failure(filled).kind()).isIn(Kind.STEP_LIMIT, Kind.MEMORY_LIMIT);
  }

  @Test
  void hugeObjectsInFunctionsAreRefused() {
    assertThat(failure(after(List.of(b.local("a", charType.array(1L << 40))), 0)).kind())
        .isEqualTo(Kind.MEMORY_LIMIT);
    assertThat(
            failure(after(List.of(b.whileLoop(e(1), s(b.newArray(charType, e(1000), null)))), 0))
                .kind())
        .isEqualTo(Kind.MEMORY_LIMIT);
  }

  @Test
  void deadObjectsGiveTheirMemoryBackButCostSteps() {
    Stmt body = block(b.local("a", charType.array(1 << 20)));
    assertThat(evaluate(after(List.of(upTo(let(intType, 0), 100, body)), 0))).hasToString("0");
    assertThat(failure(after(List.of(b.whileLoop(e(1), body)), 0)).kind())
        .isEqualTo(Kind.STEP_LIMIT);
  }

  @Test
  void anExponentialTreeIsRefused() {
    Expr doubled = e(0);
    for (int i = 0; i < 200; i++) {
      doubled = op(doubled, "+", doubled);
    }
    assertThat(failure(doubled).kind()).isEqualTo(Kind.MEMORY_LIMIT);
  }

  @Test
  void arithmeticInALoopAllocatesNothing() throws ReflectiveOperationException {
    allocatedBy(10);
    assertThat(allocatedBy(200_000) - allocatedBy(10)).isLessThan(100_000);
  }

  private long allocatedBy(int rounds) throws ReflectiveOperationException {
    Variable i = let(intType, 0);
    Variable hash = let(longType.toUnsigned(), 1);
    Variable sum = let(doubleType, 0);
    Expr program =
        after(
            List.of(
                hash,
                sum,
                upTo(
                    i,
                    rounds,
                    op(hash, "=", op(op(op(hash, "*", 31), "^", op(i, "<<", 3)), "%", 1000003)),
                    op(sum, "+=", op(hash, "/", op(i, "+", 0.5))))),
            sum);

    long before = allocatedBytes();
    assertThat(evaluate(program).isConstant()).isTrue();
    return allocatedBytes() - before;
  }

  /** By reflection, because the module does not read the JDK's management modules. */
  private static long allocatedBytes() throws ReflectiveOperationException {
    Object threads =
        Class.forName("java.lang.management.ManagementFactory")
            .getMethod("getThreadMXBean")
            .invoke(null);
    return (Long)
        Class.forName("com.sun.management.ThreadMXBean")
            .getMethod("getCurrentThreadAllocatedBytes")
            .invoke(threads);
  }
}
