package org.constir.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.function.BiFunction;
import org.constir.ir.Constant;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.ThreadParams;

/** One table of each {@link Rival}, shared by one thread or two. Times are per thread. */
@State(Scope.Benchmark)
@OutputTimeUnit(NANOSECONDS)
@Fork(2)
public class Interning {
  private static final int EXISTING = 4096;
  private static final int PER_THREAD = 400_000;

  /** Shares no factor with {@link #PER_THREAD}, so its multiples reach every node. */
  private static final int STRIDE = 247_213;

  @Param public Rival rival = Rival.CONSTIR;

  private Sums sums = new Sums();
  private BiFunction<Constant, Constant, Object> table = rival.newTable(sums.context);
  private Constant[] lefts = {};
  private Constant[] rights = {};

  @Setup(Level.Iteration)
  public void startAfresh() {
    sums = new Sums();
    table = rival.newTable(sums.context);
    lefts = Workloads.column(EXISTING, sums::address);
    rights = Workloads.column(EXISTING, sums::addend);
    for (int i = 0; i < EXISTING; i++) {
      var unused = existing(i);
    }
    System.gc(); // Every rival starts from a compact heap.
  }

  /** Fills the table until it is far larger than a core's caches. */
  @State(Scope.Benchmark)
  public static class Filled {
    @Setup(Level.Iteration)
    public void fill(Interning interning) {
      for (int sum = 0; sum < PER_THREAD; sum++) {
        var unused = interning.sum(sum);
      }
      System.gc();
    }
  }

  private Object sum(int sum) {
    return table.apply(sums.address(sum), sums.addend(sum));
  }

  private Object existing(int i) {
    return table.apply(lefts[i], rights[i]);
  }

  private Object fresh(ThreadParams thread, int i) {
    return sum(EXISTING + thread.getThreadIndex() * PER_THREAD + i);
  }

  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @OperationsPerInvocation(EXISTING)
  @Warmup(iterations = 3, time = 300, timeUnit = MILLISECONDS)
  @Measurement(iterations = 6, time = 200, timeUnit = MILLISECONDS)
  public void hits(Blackhole results) {
    for (int i = 0; i < EXISTING; i++) {
      results.consume(existing(i));
    }
  }

  /** Visits the nodes of a large table in an order unlike that of their creation. */
  @Benchmark
  @BenchmarkMode(Mode.AverageTime)
  @OperationsPerInvocation(PER_THREAD)
  @Warmup(iterations = 2, time = 300, timeUnit = MILLISECONDS)
  @Measurement(iterations = 4, time = 200, timeUnit = MILLISECONDS)
  public void largeHits(Filled filled, Blackhole results) {
    for (long i = 0; i < PER_THREAD; i++) {
      results.consume(sum((int) (i * STRIDE % PER_THREAD)));
    }
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @OperationsPerInvocation(PER_THREAD)
  @Warmup(iterations = 5)
  @Measurement(iterations = 10)
  public void misses(ThreadParams thread, Blackhole results) {
    for (int i = 0; i < PER_THREAD; i++) {
      results.consume(fresh(thread, i));
    }
  }

  /** One operation in eight misses. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @OperationsPerInvocation(PER_THREAD)
  @Warmup(iterations = 15)
  @Measurement(iterations = 15)
  public void mix(ThreadParams thread, Blackhole results) {
    for (int i = 0; i < PER_THREAD; i++) {
      results.consume(i % 8 == 0 ? fresh(thread, i) : existing(i % EXISTING));
    }
  }
}
