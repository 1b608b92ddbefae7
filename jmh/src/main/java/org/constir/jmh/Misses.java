package org.constir.jmh;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import org.constir.ir.Context;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Filling a fresh context with new binary nodes, resizes and garbage collections included. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(2)
public class Misses {
  private Sums sums = new Sums();

  @Setup(Level.Invocation)
  public void startAfresh() {
    sums = new Sums();
  }

  @Benchmark
  @OperationsPerInvocation(100_000)
  public Context hundredThousand() {
    return sums.build(100_000);
  }

  @Benchmark
  @OperationsPerInvocation(1_000_000)
  public Context million() {
    return sums.build(1_000_000);
  }
}
