package org.constir.jmh;

import static com.google.common.base.Preconditions.checkState;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SREM;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.constir.folding.Folder;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Building and folding where the result already exists. Each fold is computed anew and its result
 * looked up; in a hit, the folder finds no rule and looks the operation up. {@code workloads.cpp}
 * does the same on LLVM.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(NANOSECONDS)
@OperationsPerInvocation(Workloads.INPUTS)
@Warmup(iterations = 3, time = 400, timeUnit = MILLISECONDS)
@Measurement(iterations = 8, time = 200, timeUnit = MILLISECONDS)
@Fork(2)
public class Workloads {
  static final int INPUTS = 4096;
  private static final int GLOBALS = 1024;
  private static final BinaryOpcode[] ON_INTEGERS = {ADD, SUB, MUL, AND, OR, XOR, UDIV, SREM};
  private static final BinaryOpcode[] ON_FLOATS = {FADD, FSUB, FMUL, FDIV};

  private final SplittableRandom random = new SplittableRandom(1);
  private final Context context = new Context();
  private final Folder folder = Folder.of(context, DataLayout.X86_64_LINUX);
  private final Type table = ArrayType.of(StructType.of(I32, I64, DOUBLE), 1024);
  private final Constant zero = context.zero(I64);

  private final Constant[] globals = column(GLOBALS, i -> context.variable("g" + i, table));
  private final Constant[] addresses = column(GLOBALS, i -> context.ptrToInt(globals[i], I64));
  private final long[] numbers = random.longs(INPUTS).toArray();
  private final Constant[] longs = column(INPUTS, i -> context.integer(I64, numbers[i]));
  private final Constant[] divisors =
      column(INPUTS, i -> context.integer(I64, (random.nextLong() >>> 32) | 1));
  private final Constant[] wides =
      column(2 * INPUTS, i -> context.integer(withHighWord(random.nextLong())));
  private final Constant[] doubles =
      column(2 * INPUTS, i -> context.floating(DOUBLE, random.nextDouble(1, 1001)));
  private final Constant[] quads = column(2 * INPUTS, i -> quadFromTwoToFour());
  private final Constant[] vectors =
      column(2 * INPUTS, i -> context.data(VectorType.of(I32, 8), random.longs(8).toArray()));
  private final Constant[] rows = column(INPUTS, i -> context.integer(I64, random.nextInt(1024)));
  private final Constant[] fields = column(INPUTS, i -> context.integer(I32, random.nextInt(3)));
  private final Constant[] unknownRows = column(INPUTS, i -> addresses[random.nextInt(GLOBALS)]);
  private final Constant[] fieldAddresses = column(INPUTS, i -> field(context, rows, i));

  static Constant[] column(int size, IntFunction<Constant> make) {
    return IntStream.range(0, size).mapToObj(make).toArray(Constant[]::new);
  }

  private ApInt withHighWord(long high) {
    return ApInt.of(64, high).concat(ApInt.of(64, random.nextLong()));
  }

  private Constant quadFromTwoToFour() {
    ApInt bits = withHighWord((random.nextLong() >>> 16) | (1L << 62));
    return context.floating(ApFloat.fromBits(FloatFormat.FP128, bits));
  }

  private Constant sum(ConstantBuilder builder, int i) {
    return builder.add(addresses[i % GLOBALS], longs[i]);
  }

  private Constant field(ConstantBuilder builder, Constant[] row, int i) {
    return builder.getElementPtr(
        table, Flags.INBOUNDS, globals[i % GLOBALS], zero, row[i], fields[i]);
  }

  private Constant foldHalves(BinaryOpcode opcode, Constant[] values, int i) {
    return folder.binary(opcode, values[i], values[INPUTS + i]);
  }

  /** Runs every workload, so that the table and the JIT's profiles are those of mixed use. */
  @Setup
  public void runEachOnce(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      checkState(sum(folder, i) == sum(context, i), "a sum folds, and is no hit");
      checkState(
          field(folder, unknownRows, i) == field(context, unknownRows, i),
          "a GEP folds, and is no hit");
    }
    foldI64(results);
    foldI128(results);
    foldDouble(results);
    foldFp128(results);
    foldV8i32(results);
    foldGep(results);
    System.gc(); // Otherwise the nodes would lie among the garbage of setting up for the whole run.
  }

  @Benchmark
  public void intHit(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(context.integer(I64, numbers[i]));
    }
  }

  @Benchmark
  public void binaryHit(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(sum(folder, i));
    }
  }

  /** One index is an address. With literals alone, the folder would give a byte offset. */
  @Benchmark
  public void gepHit(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(field(folder, unknownRows, i));
    }
  }

  @Benchmark
  public void foldI64(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(folder.binary(ON_INTEGERS[i % 8], longs[i], divisors[i]));
    }
  }

  @Benchmark
  public void foldI128(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(foldHalves(ON_INTEGERS[i % 8], wides, i));
    }
  }

  @Benchmark
  public void foldDouble(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(foldHalves(ON_FLOATS[i % 4], doubles, i));
    }
  }

  @Benchmark
  public void foldFp128(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(foldHalves(ON_FLOATS[i % 4], quads, i));
    }
  }

  @Benchmark
  public void foldV8i32(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(foldHalves(ON_INTEGERS[i % 6], vectors, i));
    }
  }

  @Benchmark
  public void foldGep(Blackhole results) {
    for (int i = 0; i < INPUTS; i++) {
      results.consume(folder.fold(fieldAddresses[i]));
    }
  }
}
