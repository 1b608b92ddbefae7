package org.constir.jmh;

import java.util.concurrent.TimeUnit;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The bytecode interpreter on four kinds of program. With {@code -prof gc}, the bytes allocated for
 * the two arithmetic loops are those of one empty evaluation, however long the loops are.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Evaluating {
  /** Strict mode also tracks the bounds of each subobject. */
  @Param({"INITIALIZER", "STRICT"})
  public Evaluator.Mode mode;

  private Evaluator evaluator;
  private Expr calls;
  private Expr arrayLoop;
  private Expr pointerWalk;
  private Expr integerLoop;
  private Expr floatLoop;

  /** Builds the programs. Their bytecode is compiled during the warm-up. */
  @Setup
  public void build() {
    evaluator = Evaluator.of(new Context(), Target.X86_64_LINUX, Language.C, mode);
    EvaluatedPrograms programs = new EvaluatedPrograms(evaluator.builder());
    calls = programs.fibonacci(24);
    arrayLoop = programs.primesBelow(40_000);
    pointerWalk = programs.checksum("0123456789".repeat(10_000));
    integerLoop = programs.congruential(100_000);
    floatLoop = programs.harmonicSum(100_000);
  }

  /** The 24th Fibonacci number, in 150,049 calls. */
  @Benchmark
  public Constant calls() {
    return evaluator.evaluate(calls).constant();
  }

  /** A sieve over a local array of 40,000 flags. */
  @Benchmark
  public Constant arrayLoop() {
    return evaluator.evaluate(arrayLoop).constant();
  }

  /** A hash of 100,000 characters, read through a pointer. */
  @Benchmark
  public Constant pointerWalk() {
    return evaluator.evaluate(pointerWalk).constant();
  }

  /** 100,000 rounds of a multiplication, an addition and a remainder. */
  @Benchmark
  public Constant integerLoop() {
    return evaluator.evaluate(integerLoop).constant();
  }

  /** 100,000 rounds of a conversion, a division and an addition of doubles. */
  @Benchmark
  public Constant floatLoop() {
    return evaluator.evaluate(floatLoop).constant();
  }
}
