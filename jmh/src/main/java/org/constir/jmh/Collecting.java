package org.constir.jmh;

import static com.google.common.base.Preconditions.checkState;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.constir.type.IntegerType.I64;

import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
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

/** Hits in a collecting context beside those in a default one, and a long run in a small heap. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = MILLISECONDS)
@Measurement(iterations = 6, time = 200, timeUnit = MILLISECONDS)
@Fork(1)
public class Collecting {
  private static final int FEW = 4096;
  private static final int MANY = 400_000;
  private static final int LONG_RUN = 50_000_000;

  /** Shares no factor with {@link #MANY}, so its multiples reach every node. */
  private static final int STRIDE = 247_213;

  /** A context whose integers and sums are all held. */
  @State(Scope.Benchmark)
  public static class Small {
    @Param({"false", "true"})
    public boolean collecting;

    Sums sums = new Sums();
    Constant[] integers = {};
    Constant[] held = {};

    int size() {
      return FEW;
    }

    @Setup
    public void fill() {
      sums = new Sums(collecting ? Context.collecting() : new Context());
      integers = Workloads.column(FEW, i -> sums.context.integer(I64, i));
      held = Workloads.column(size(), this::sum);
      System.gc();
    }

    Constant sum(int i) {
      return sums.context.add(sums.address(i), sums.addend(i));
    }
  }

  /** The same, far larger than a core's caches. */
  @State(Scope.Benchmark)
  public static class Large extends Small {
    @Override
    int size() {
      return MANY;
    }
  }

  @Benchmark
  @OperationsPerInvocation(FEW)
  public void integerHits(Small table, Blackhole results) {
    for (int i = 0; i < FEW; i++) {
      results.consume(table.sums.context.integer(I64, i));
    }
  }

  @Benchmark
  @OperationsPerInvocation(FEW)
  public void sumHits(Small table, Blackhole results) {
    for (int i = 0; i < FEW; i++) {
      results.consume(table.sum(i));
    }
  }

  @Benchmark
  @OperationsPerInvocation(MANY)
  public void largeHits(Large table, Blackhole results) {
    for (long i = 0; i < MANY; i++) {
      results.consume(table.sum((int) (i * STRIDE % MANY)));
    }
  }

  /** Each fold makes a new value, and only the last is alive. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @OperationsPerInvocation(LONG_RUN)
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  @Fork(value = 1, jvmArgsAppend = "-Xmx64m")
  public Constant longRun() {
    Context context = Context.collecting();
    Folder folder = Folder.of(context, DataLayout.X86_64_LINUX);
    Constant one = context.integer(I64, 1);
    Constant count = context.zero(I64);
    for (int i = 0; i < LONG_RUN; i++) {
      count = folder.add(count, one);
    }
    checkState(count == context.integer(I64, LONG_RUN), "the count is %s", count);
    return count;
  }
}
