package org.constir.jmh.report;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Map;
import org.constir.jmh.Sums;
import org.constir.layout.DataLayout;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/**
 * The eleven workloads, each on constir and at once on libLLVM, so that both meet the same noise.
 */
final class UniformTable {
  private static final ImmutableMap<String, String> BENCHMARKS =
      ImmutableMap.<String, String>builder()
          .put("int.hit", "Workloads.intHit")
          .put("binary.hit", "Workloads.binaryHit")
          .put("gep.hit", "Workloads.gepHit")
          .put("fold.i64", "Workloads.foldI64")
          .put("fold.i128", "Workloads.foldI128")
          .put("fold.double", "Workloads.foldDouble")
          .put("fold.fp128", "Workloads.foldFp128")
          .put("fold.v8i32", "Workloads.foldV8i32")
          .put("fold.gep", "Workloads.foldGep")
          .put("binary.miss/100k", "Misses.hundredThousand")
          .put("binary.miss/1000k", "Misses.million")
          .buildOrThrow();

  private UniformTable() {}

  static void print() throws IOException, InterruptedException, RunnerException {
    RatioTable table = RatioTable.start("Workload");
    for (Map.Entry<String, String> workload : BENCHMARKS.entrySet()) {
      RunResult result = Jmh.run(workload.getValue(), options -> options.addProfiler("gc"));
      double theirs =
          Double.parseDouble(
              Processes.output(
                  "jmh/target/workloads", DataLayout.X86_64_LINUX.toString(), workload.getKey()));
      table.printRow(workload.getKey(), theirs, Jmh.median(result), Jmh.allocatedBytes(result));
    }
    System.out.printf(
        "%n%s, %.0f bytes a node%n",
        table.summary(), Math.max(retainedBytes(100_000), retainedBytes(1_000_000)));
  }

  /** Returns how much the live heap grows for each binary node, table included. */
  private static double retainedBytes(int nodes) {
    Sums sums = new Sums();
    long before = liveHeap();
    try {
      sums.build(nodes);
      return (double) (liveHeap() - before) / nodes;
    } finally {
      Reference.reachabilityFence(sums);
    }
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
