package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk;
import org.constir.frontend.eval.code.Literal;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.memory.ValuePrinter;
import org.constir.frontend.eval.ops.EvalState;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * The state of one evaluation: its stack and its frames. A slot is a number and a reference, in two
 * arrays; the reference is null for a plain number. A frame is a function's slots and then its
 * operands, so evaluated calls need no Java stack.
 */
final class Machine extends EvalState {
  /** The reference of a slot that has no value. */
  static final Object UNSET = new Object();

  private static final int SLOT_BYTES = 12;
  private static final int MAX_WARNINGS = 100;

  /** Where a caller goes on. Frames are reused, so that a call allocates nothing. */
  private static final class Frame {
    StepDecoder steps;
    int pc;
    int base;

    Frame(StepDecoder steps) {
      this.steps = steps;
    }
  }

  private record Probe(int depth, int sp, int target, long writableFrom) {}

  final StaticObjects statics;
  final StepCache functions;
  final GeneralInstructions general;
  final Block result;
  final List<EvalDiagnostic> warnings = new ArrayList<>();

  long[] numbers = new long[0];
  @Nullable Object[] references = new Object[0];
  Chunk chunk;
  int base;
  int sp;

  /** The next instruction. */
  int pc;

  /** The node of a table that is being computed, which has no instruction of its own. */
  @Nullable Expr literal;

  private final List<Frame> callers = new ArrayList<>();
  private final Deque<Probe> probes = new ArrayDeque<>(0);
  private StepDecoder steps;
  private int depth;

  Machine(
      Options options,
      StaticObjects statics,
      StepCache functions,
      Chunk initializer,
      Block result) {
    super(options, statics, functions.strict);
    this.statics = statics;
    this.functions = functions;
    this.steps = functions.decode(initializer);
    this.general = new GeneralInstructions(this);
    this.result = result;
    this.chunk = initializer;
    memory.start(result, true);
    reserve(initializer.frameSize);
    meter.allocate(initializer.boxedBytes);
    push(result.start());
    openFrame(steps, 0);
  }

  /** Runs to the end, unless a {@link Failure} or a {@link Suspension} is thrown. */
  void run() {
    while (true) {
      try {
        interpret();
        return;
      } catch (Failure failure) {
        if (probes.isEmpty() || failure.isLimit()) {
          throw failure;
        }
        abandonProbe();
      }
    }
  }

  private void interpret() {
    Meter budget = meter;
    for (Step step = step(); step != null; step = step.run(this)) {
      if (!budget.tick()) {
        step.synchronize(this);
        throw budget.exhausted();
      }
    }
  }

  /** Returns the step for the next instruction. */
  Step step() {
    return steps.at(pc);
  }

  void set(int slot, long number, @Nullable Object reference) {
    numbers[slot] = number;
    // Most slots already hold the right reference, and a load is cheaper than a write barrier.
    if (references[slot] != reference) {
      references[slot] = reference;
    }
  }

  /** Calls a function on the top {@code count} values. */
  void call(StepDecoder function, int count) {
    Chunk callee = function.chunk;
    if (depth >= options.limits.callDepth()) {
      throw new Failure(Kind.CALL_DEPTH_LIMIT, "calls nest deeper than the limit of %s", depth);
    }
    meter.work(Cost.call(callee.slots, callee.owners.length));
    reserve((long) sp + callee.frameSize);
    if (depth == callers.size()) {
      meter.allocate(4 * SLOT_BYTES);
      callers.add(new Frame(steps));
    }
    meter.allocate(callee.boxedBytes);
    Frame caller = callers.get(depth++);
    caller.steps = steps;
    caller.pc = pc;
    caller.base = base;
    openFrame(function, sp - count);
  }

  private void openFrame(StepDecoder function, int start) {
    Chunk callee = function.chunk;
    steps = function;
    chunk = callee;
    pc = 0;
    base = start;
    sp = start + callee.slots;
    for (int slot = start + callee.arguments; slot < sp; slot++) {
      references[slot] = UNSET;
    }
  }

  private void reserve(long slots) {
    if (slots > numbers.length) {
      long capacity = Math.max(slots, numbers.length * 3L / 2);
      meter.allocate(
          capacity > Integer.MAX_VALUE / 2
              ? Long.MAX_VALUE
              : (capacity - numbers.length) * SLOT_BYTES);
      numbers = Arrays.copyOf(numbers, (int) capacity);
      references = Arrays.copyOf(references, (int) capacity);
    }
  }

  /** Returns a value to the caller, and says whether there was one. */
  boolean leave(long number, @Nullable Object reference) {
    boolean called = depth > 0;
    closeFrame();
    set(sp++, number, reference);
    return called;
  }

  private void closeFrame() {
    for (int slot : chunk.owners) {
      release(slot);
    }
    meter.free(chunk.boxedBytes);
    sp = base;
    if (depth == 0) {

      return;
    }
    Frame caller = callers.get(--depth);
    steps = caller.steps;
    chunk = steps.chunk;
    pc = caller.pc;
    base = caller.base;
  }

  /** Ends the life of the block that a slot owns, if it has one. */
  void release(int slot) {
    if (references[base + slot] instanceof Region region) {
      region.block.kill();
      references[base + slot] = UNSET;
    }
  }

  void startProbe(int target) {
    probes.push(new Probe(depth, sp, target, memory.writableFrom));
    memory.writableFrom = statics.nextSerial();
  }

  void endProbe() {
    memory.writableFrom = probes.pop().writableFrom;
  }

  private void abandonProbe() {
    Probe probe = probes.element();
    endProbe();
    literal = null;
    while (depth > probe.depth) {
      closeFrame();
    }
    sp = probe.sp;
    pc = probe.target;
    push(new Literal(0, null));
    meter.charge(Cost.FAILED_PROBE);
  }

  void push(Literal value) {
    numbers[sp] = value.number();
    references[sp++] = value.reference();
  }

  void push(Pointer pointer) {
    push(new Literal(pointer.offset(), pointer.region()));
  }

  Pointer popPointer() {
    sp--;
    return pointerAt(sp);
  }

  Pointer pointerAt(int slot) {
    return new Pointer((Region) references[slot], numbers[slot]);
  }

  /** Pops a boxed value. For a composite that is its lanes, or if it has none its address. */
  Value pop(CType declared) {
    CType type = Types.plain(declared);
    if (Types.isComposite(type)) {
      Pointer address = popPointer();
      return Types.laneCount(type) > 0 ? memory.load(address, type) : address;
    }
    sp--;
    return new Literal(numbers[sp], references[sp]).as(type);
  }

  /** Pushes a primitive, or stores lanes at the address on top. */
  void give(Value value, CType declared) {
    CType type = Types.plain(declared);
    if (value instanceof Value.Lanes) {
      Pointer place = pointerAt(sp - 1);
      Scalars.write(Memory.forInitializing(place), place.offset(), type, value);
    } else {
      push(Literal.of(value, type));
    }
  }

  @Override
  protected void warn(Failure failure) {
    meter.work(Cost.warning(warnings.size()));
    SourcePosition position = position();
    if (probes.isEmpty()
        && warnings.size() < MAX_WARNINGS
        && warnings.stream()
            .noneMatch(
                other -> other.kind() == failure.kind && other.position().equals(position))) {
      warnings.add(describe(failure));
    }
  }

  private SourcePosition position() {
    return literal != null ? literal.position() : chunk.positions[Math.max(0, pc - 1)];
  }

  EvalDiagnostic describe(Failure failure) {
    List<EvalDiagnostic.Frame> stack = new ArrayList<>();
    Chunk callee = chunk;
    int start = base;
    for (int i = depth - 1; i >= 0; i--) {
      Frame caller = callers.get(i);
      stack.add(
          new EvalDiagnostic.Frame(
              spellCall(callee, start), caller.steps.chunk.positions[caller.pc - 1]));
      callee = caller.steps.chunk;
      start = caller.base;
    }
    return failure.toDiagnostic(position(), stack);
  }

  private String spellCall(Chunk callee, int start) {
    Function function = requireNonNull(callee.function);
    StringJoiner call = new StringJoiner(", ", function.name() + "(", ")");
    int slot = start + callee.arguments - function.parameters().size();
    for (Variable parameter : function.parameters()) {
      CType type = Types.plain(parameter.type());
      call.add(
          Types.isComposite(type)
              ? "{...}"
              : ValuePrinter.scalar(new Literal(numbers[slot], references[slot]).as(type), type));
      slot++;
    }
    return call.toString();
  }
}
