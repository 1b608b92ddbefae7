package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;
import static org.constir.frontend.eval.Instruction.isSigned;
import static org.constir.frontend.eval.Instruction.operand;
import static org.constir.frontend.eval.Instruction.size;
import static org.constir.frontend.eval.Instruction.width;
import static org.constir.frontend.eval.Instruction.wrap;

import org.constir.frontend.eval.Chunk.CallSite;
import org.constir.frontend.type.CPointer;
import org.jspecify.annotations.Nullable;

/**
 * The dispatch loop. It handles the common case of the simple instructions, on unboxed values and
 * without allocating. Any other case changes nothing and goes to {@link GeneralInstructions}, so
 * the rules and every diagnostic have one home.
 *
 * <p>The methods are small on purpose. HotSpot compiles a method again each time it takes a branch
 * for the first time, and for one large switch that costs more than most evaluations do.
 */
final class Interpreter {
  private final Machine m;

  // The result of the step just computed.
  private long number;
  private @Nullable Object reference;

  Interpreter(Machine m) {
    this.m = m;
  }

  void run() {
    GeneralInstructions general = new GeneralInstructions(m);
    while (!m.isFinished()) {
      Step step = runSimple();
      m.pc = step.pc + 1;
      m.sp = m.base + m.chunk.slots + m.chunk.depths[step.pc];
      m.meter.work(1);
      switch (step.opcode) {
        case CALL -> m.call((CallSite) requireNonNull(m.chunk.data[step.pc]), operand(step.word));
        case RETURN -> m.leave();
        default -> general.execute(step.word);
      }
    }
  }

  /** Runs until an instruction needs more, or the steps are used up, and returns that one. */
  private Step runSimple() {
    Chunk chunk = m.chunk;
    long[] numbers = m.numbers;
    @Nullable Object[] references = m.references;
    int base = m.base;
    long steps = m.meter.stepsLeft;
    Step step = chunk.step(m.pc);
    for (; steps > 0; steps--) {
      boolean leftInSlot = step.left != Step.CONSTANT;
      boolean rightInSlot = step.right != Step.CONSTANT;
      long a = leftInSlot ? numbers[base + step.left] : step.leftConstant;
      long b = rightInSlot ? numbers[base + step.right] : step.rightConstant;
      Object x = leftInSlot ? references[base + step.left] : null;
      Object y = rightInSlot ? references[base + step.right] : null;
      Object result = null;
      boolean done;
      if (x == null && y == null) {
        done = computeNumber(step, a, b);
      } else {
        done = x != Machine.UNSET && y != Machine.UNSET && computeWithReference(step, a, x, b, y);
        result = step.opcode == Opcode.LOAD ? reference : step.opcode == Opcode.CMP ? null : x;
      }
      if (!done) {
        if (step.unfused == null) {
          break;
        }
        step = step.unfused;
      } else if (step.destination >= 0) {
        numbers[base + step.destination] = number;
        put(references, base + step.destination, result);
        step = chunk.step(step.next);
      } else {
        step =
            chunk.step(
                step.opcode == Opcode.SWITCH
                    ? (int) number
                    : number == 0 ? step.nextIfZero : step.next);
      }
    }
    m.meter.stepsLeft = steps;
    return step;
  }

  /** Most slots already hold the right reference, and a load is cheaper than a write barrier. */
  static void put(@Nullable Object[] references, int slot, @Nullable Object reference) {
    if (references[slot] != reference) {
      references[slot] = reference;
    }
  }

  private boolean computeNumber(Step step, long a, long b) {
    long word = step.word;
    return switch (step.opcode) {
      case GET, SET, CONST, DUP, POP, JUMP, JUMP_IF, JUMP_UNLESS -> give(a);
      case PUSH -> Step.isOperand(m.chunk, step.pc) && give(a);
      case ADD ->
          give(wrap(word, a + b)) && (!isSigned(word) || ((a ^ number) & (b ^ number)) >= 0);
      case SUB -> give(wrap(word, a - b)) && (!isSigned(word) || ((a ^ b) & (a ^ number)) >= 0);
      case AND -> give(a & b);
      case OR -> give(a | b);
      case XOR -> give(a ^ b);
      case CMP -> compare(word, isSigned(word) ? Long.compare(a, b) : Long.compareUnsigned(a, b));
      case RESIZE -> give(wrap(word, a));
      case TEST -> give(a != 0 ? 1 : 0);
      case NOT -> give(a ^ 1);
      case FADD, FSUB, FMUL, FDIV, FCMP, FNEG, TO_FLOAT, TO_INT, FRESIZE ->
          computeFloat(step, a, b);
      default -> computeOtherInteger(step, a, b);
    };
  }

  private boolean computeOtherInteger(Step step, long a, long b) {
    long word = step.word;
    return switch (step.opcode) {
      case MUL ->
          give(wrap(word, a * b))
              && (!isSigned(word) || (number == a * b && Math.multiplyHigh(a, b) == number >> 63));
      case DIV -> divide(word, a, b);
      case REM -> divide(word, a, b) && give(a - number * b);
      case SHL ->
          b >= 0
              && b < width(word)
              && give(wrap(word, a << b))
              && (!isSigned(word)
                  || m.program.isCxx()
                  || (a >= 0 && a >>> (width(word) - 1 - b) == 0));
      case SHR -> b >= 0 && b < width(word) && give(isSigned(word) ? a >> b : a >>> b);
      case NEG -> give(wrap(word, -a)) && (!isSigned(word) || (number & a) >= 0);
      case COMPLEMENT -> give(wrap(word, ~a));
      case SWITCH -> give(((SwitchTable) requireNonNull(m.chunk.data[step.pc])).target(a));
      case UNSET -> {
        m.references[m.base + operand(word)] = Machine.UNSET;
        yield true;
      }
      default -> false;
    };
  }

  private boolean give(long result) {
    number = result;
    return true;
  }

  private boolean compare(long word, int comparison) {
    // The three orders are consecutive bits.
    return give(operand(word) >> (Integer.signum(comparison) + 1) & 1);
  }

  private boolean divide(long word, long a, long b) {
    if (b == 0 || (isSigned(word) && b == -1 && (a & wrap(word, -a)) < 0)) {
      return false;
    }
    return give(isSigned(word) || (a | b) >= 0 ? a / b : Long.divideUnsigned(a, b));
  }

  /** A double has over twice a float's digits, so rounding a float's result twice is harmless. */
  private boolean computeFloat(Step step, long a, long b) {
    long word = step.word;
    int size = size(word);
    double x = toDouble(a, size);
    double y = toDouble(b, size);
    return switch (step.opcode) {
      case FADD -> giveFloat(x + y, size);
      case FSUB -> giveFloat(x - y, size);
      case FMUL -> giveFloat(x * y, size);
      case FDIV -> y != 0 && giveFloat(x / y, size);
      case FCMP ->
          !Double.isNaN(x) && !Double.isNaN(y) && compare(word, x < y ? -1 : x > y ? 1 : 0);
      case FNEG -> give(a ^ (1L << (width(word) - 1)));
      case FRESIZE ->
          giveFloat(toDouble(a, size == Float.BYTES ? Double.BYTES : Float.BYTES), size);
      case TO_FLOAT -> {
        // Half of an unsigned value that is too large, rounded to odd, rounds as the whole does.
        boolean halved = a < 0 && !isSigned(word);
        long source = halved ? a >>> 1 | (a & 1) : a;
        double real = operand(word) == Float.BYTES ? (double) (float) source : (double) source;
        yield giveFloat(halved ? real * 2 : real, operand(word));
      }
      default -> {
        double real = toDouble(a, operand(word));
        long whole = (long) real;
        yield Math.abs(real) < 0x1p63
            && wrap(word, whole) == whole
            && (whole >= 0 || isSigned(word))
            && give(whole);
      }
    };
  }

  private static double toDouble(long bits, int size) {
    return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** The JVM does not fix the bits of a NaN. */
  private boolean giveFloat(double value, int size) {
    return !Double.isNaN(value)
        && give(
            size == Float.BYTES
                ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
                : Double.doubleToRawLongBits(value));
  }

  /** The result has the left operand's reference, unless it is a comparison's or a load's. */
  private boolean computeWithReference(
      Step step, long a, @Nullable Object x, long b, @Nullable Object y) {
    long word = step.word;
    return switch (step.opcode) {
      case GET, LOCAL, SET, DUP, POP -> give(a);
      case CMP -> x == y && compare(word, Long.compare(a, b));
      case INDEX -> y == null && x instanceof Region region && index(word, region, a, b);
      case FIELD -> !m.strict && operand(word) >= 0 && give(a + operand(word));
      case DECAY -> !m.strict && give(a);
      case LOAD -> x instanceof Region region && load(step, region, a);
      case STORE ->
          x == null
              && y instanceof Region region
              && !region.readOnly
              && store(word, region, b, a)
              && give(a);
      case INIT ->
          y == null
              && x instanceof Region region
              && store(word, region, a + operand(word), b)
              && give(a);
      default -> false;
    };
  }

  private boolean index(long word, Region region, long offset, long index) {
    return index == (int) index
        && (index >= 0 || isSigned(word))
        && give(offset + index * operand(word))
        && number >= region.start
        && number <= region.end;
  }

  private boolean load(Step step, Region region, long offset) {
    int size = size(step.word);
    Page page = size > 0 ? region.pageFor(offset, size) : null;
    if (page == null) {
      return false;
    }
    if (page.isKnown((int) offset, size)) {
      long bits = page.read((int) offset, size, m.program.bigEndian);
      if (reference != null) {
        reference = null;
      }
      return (bits <= 1 || width(step.word) > 1) && give(wrap(step.word, bits));
    }
    Page.Link link = page.link((int) offset);
    if (link != null
        && link.value() instanceof Pointer pointer
        && m.chunk.types[step.pc] instanceof CPointer
        && link.type().size() == size) {
      reference = pointer.region();
      return give(pointer.offset());
    }
    return false;
  }

  private boolean store(long word, Region region, long offset, long value) {
    int size = size(word);
    Page page = size > 0 ? region.pageFor(offset, size) : null;
    if (page == null
        || region.block.serial < m.memory.writableFrom
        || (page.links != null && !page.isKnown((int) offset, size))) {
      return false;
    }
    page.write((int) offset, size, value, m.program.bigEndian);
    return true;
  }
}
