package org.constir.jmh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.constir.match.Patterns.add;
import static org.constir.match.Patterns.capture;
import static org.constir.match.Patterns.integer;
import static org.constir.match.Patterns.ptrToInt;
import static org.constir.type.IntegerType.I64;

import java.util.List;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.match.Capture;
import org.constir.match.Match;
import org.constir.match.Pattern;
import org.constir.text.LlvmReader;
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

/** Whole passes, on an input of a usual size and on one ten times as large. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(MILLISECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class Scaling {
  private static final Pattern SYMBOL_PLUS_OFFSET =
      add(ptrToInt(capture(Capture.of("base"))), integer(Capture.of("offset", ConstantInt.class)))
          .commutative();

  /** Globals in the module, and links in the chain. */
  @Param({"1000", "10000"})
  public int size;

  private final Context context = new Context();
  private final Folder folder = Folder.of(context, DataLayout.X86_64_LINUX);
  private Constant chain = context.placeholder("x", I64);
  private String text = "";

  @Setup
  public void buildInputs() {
    text = SampleModule.text(size);
    for (int i = 0; i < size; i++) {
      Constant address = context.ptrToInt(context.variable("g" + i, I64), I64);
      Constant offset = context.mul(context.integer(I64, i), context.integer(I64, 8));
      Constant term = context.add(address, i % 2 == 0 ? offset : context.integer(I64, i));
      chain = context.xor(chain, term);
    }
  }

  @Benchmark
  public Constant fold() {
    return folder.fold(chain);
  }

  @Benchmark
  public List<Match> match() {
    return SYMBOL_PLUS_OFFSET.findAll(chain);
  }

  @Benchmark
  public IrModule read() {
    return new LlvmReader().readModule(text);
  }
}
