package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;
import static org.constir.frontend.eval.Instruction.isSigned;
import static org.constir.frontend.eval.Instruction.operand;
import static org.constir.frontend.eval.Instruction.size;
import static org.constir.frontend.eval.Instruction.wrap;

import org.constir.frontend.eval.Chunk.CallSite;
import org.constir.frontend.eval.Chunk.Literal;
import org.constir.frontend.type.CPointer;
import org.jspecify.annotations.Nullable;

/**
 * The dispatch loop. It handles the common case of the common instructions, on unboxed values and
 * without allocating. Each case either finishes and continues, or changes nothing and breaks, which
 * hands the instruction to {@link GeneralInstructions}: so the rules, and every diagnostic, have
 * one home. HotSpot does not compile a method of more than 8000 bytes, so keep this one small.
 */
final class Interpreter {
  private Interpreter() {}

  static void run(Machine m) {
    GeneralInstructions general = new GeneralInstructions(m);
    while (!m.isFinished()) {
      long word = runSimple(m);
      m.meter.work(1);
      switch (Opcode.of(word)) {
        case CALL -> m.call((CallSite) requireNonNull(m.chunk.data[m.pc - 1]), operand(word));
        case RETURN -> m.leave();
        default -> general.execute(word);
      }
    }
  }

  /** Runs until an instruction needs more, or the steps are used up, and returns that one. */
  private static long runSimple(Machine m) {
    long[] code = m.chunk.code;
    long[] n = m.numbers;
    @Nullable Object[] r = m.references;
    int base = m.base;
    int pc = m.pc;
    int top = m.sp - 1;
    long steps = m.meter.stepsLeft;
    long word;
    for (; ; steps--) {
      word = code[pc++];
      if (steps <= 0) {
        break;
      }
      Opcode opcode = Opcode.of(word);
      switch (opcode) {
        case CONST -> {
          n[++top] = operand(word);
          put(r, top, null);
          continue;
        }
        case PUSH -> {
          Literal literal = (Literal) requireNonNull(m.chunk.data[pc - 1]);
          n[++top] = literal.number();
          put(r, top, literal.reference());
          continue;
        }
        case POP -> {
          top--;
          continue;
        }
        case DUP -> {
          n[top + 1] = n[top];
          put(r, top + 1, r[top]);
          top++;
          continue;
        }
        case GET, LOCAL -> {
          int slot = base + operand(word);
          Object reference = r[slot];
          if (reference != Machine.UNSET) {
            n[++top] = n[slot];
            put(r, top, reference);
            continue;
          }
        }
        case SET -> {
          int slot = base + operand(word);
          n[slot] = n[top];
          put(r, slot, r[top--]);
          continue;
        }
        case UNSET -> {
          put(r, base + operand(word), Machine.UNSET);
          continue;
        }
        case JUMP -> {
          pc = operand(word);
          continue;
        }
        case JUMP_IF -> {
          pc = n[top--] != 0 ? operand(word) : pc;
          continue;
        }
        case JUMP_UNLESS -> {
          pc = n[top--] == 0 ? operand(word) : pc;
          continue;
        }
        case SWITCH -> {
          if (r[top] == null) {
            pc = ((SwitchTable) requireNonNull(m.chunk.data[pc - 1])).target(n[top--]);
            continue;
          }
        }
        case ADD -> {
          long a = n[top - 1];
          long b = n[top];
          long sum = wrap(word, a + b);
          if (arePlain(r, top) && (!isSigned(word) || ((a ^ sum) & (b ^ sum)) >= 0)) {
            n[--top] = sum;
            continue;
          }
        }
        case SUB -> {
          long a = n[top - 1];
          long b = n[top];
          long difference = wrap(word, a - b);
          if (arePlain(r, top) && (!isSigned(word) || ((a ^ b) & (a ^ difference)) >= 0)) {
            n[--top] = difference;
            continue;
          }
        }
        case MUL -> {
          long a = n[top - 1];
          long b = n[top];
          long product = wrap(word, a * b);
          if (arePlain(r, top)
              && (!isSigned(word)
                  || (product == a * b && Math.multiplyHigh(a, b) == product >> 63))) {
            n[--top] = product;
            continue;
          }
        }
        case DIV, REM -> {
          if (arePlain(r, top) && divide(n, top, word, opcode == Opcode.REM)) {
            top--;
            steps -= 2;
            continue;
          }
        }
        case SHL -> {
          long a = n[top - 1];
          long count = n[top];
          long shifted = wrap(word, a << count);
          if (arePlain(r, top)
              && count >= 0
              && count < Instruction.width(word)
              && (!isSigned(word)
                  || m.program.isCxx()
                  || (a >= 0 && a >>> 1 >>> (Instruction.width(word) - 1 - count) == 0))) {
            n[--top] = shifted;
            continue;
          }
        }
        case SHR -> {
          long count = n[top];
          if (arePlain(r, top) && count >= 0 && count < Instruction.width(word)) {
            top--;
            n[top] = isSigned(word) ? n[top] >> count : n[top] >>> count;
            continue;
          }
        }
        case AND -> {
          if (arePlain(r, top)) {
            n[top - 1] &= n[top];
            top--;
            continue;
          }
        }
        case OR -> {
          if (arePlain(r, top)) {
            n[top - 1] |= n[top];
            top--;
            continue;
          }
        }
        case XOR -> {
          if (arePlain(r, top)) {
            n[top - 1] ^= n[top];
            top--;
            continue;
          }
        }
        case CMP -> {
          if (r[top - 1] == r[top]) {
            long bias = isSigned(word) || r[top] != null ? 0 : Long.MIN_VALUE;
            int order = Instruction.order(Long.compare(n[top - 1] + bias, n[top] + bias));
            n[--top] = (order & operand(word)) != 0 ? 1 : 0;
            put(r, top, null);
            continue;
          }
        }
        case FADD, FSUB, FMUL, FDIV -> {
          if (floatArithmetic(n, top, opcode, size(word))) {
            top--;
            continue;
          }
        }
        case FCMP -> {
          double a = toDouble(n[top - 1], size(word));
          double b = toDouble(n[top], size(word));
          int order =
              a < b
                  ? Instruction.LESS
                  : a > b
                      ? Instruction.GREATER
                      : a == b ? Instruction.EQUAL : Instruction.UNORDERED;
          n[--top] = (order & operand(word)) != 0 ? 1 : 0;
          continue;
        }
        case NEG -> {
          long negated = wrap(word, -n[top]);
          if (r[top] == null && (!isSigned(word) || (negated & n[top]) >= 0)) {
            n[top] = negated;
            continue;
          }
        }
        case FNEG -> {
          n[top] ^= 1L << (Instruction.width(word) - 1);
          continue;
        }
        case COMPLEMENT -> {
          if (r[top] == null) {
            n[top] = wrap(word, ~n[top]);
            continue;
          }
        }
        case NOT -> {
          n[top] ^= 1;
          continue;
        }
        case RESIZE -> {
          if (r[top] == null) {
            n[top] = wrap(word, n[top]);
            continue;
          }
        }
        case TEST -> {
          if (r[top] == null) {
            n[top] = n[top] != 0 ? 1 : 0;
            continue;
          }
        }
        case TO_FLOAT, TO_INT, FRESIZE -> {
          if (r[top] == null && convert(n, top, opcode, word)) {
            continue;
          }
        }
        case INDEX -> {
          long index = n[top];
          long offset = n[top - 1] + index * operand(word);
          if (r[top] == null
              && index == (int) index
              && (index >= 0 || isSigned(word))
              && r[top - 1] instanceof Region region
              && offset >= region.start
              && offset <= region.end) {
            n[--top] = offset;
            continue;
          }
        }
        case FIELD -> {
          if (!m.strict && r[top] != null && operand(word) >= 0) {
            n[top] += operand(word);
            continue;
          }
        }
        case DECAY -> {
          if (!m.strict) {
            continue;
          }
        }
        case LOAD -> {
          if (load(m, top, word, pc - 1)) {
            steps--;
            continue;
          }
        }
        case STORE -> {
          if (r[top] instanceof Region region
              && !region.readOnly
              && store(m, region, n[top], top - 1, word)) {
            top--;
            steps--;
            continue;
          }
        }
        case INIT -> {
          if (r[top - 1] instanceof Region region
              && store(m, region, n[top - 1] + operand(word), top, word)) {
            top--;
            continue;
          }
        }
        default -> {}
      }
      break;
    }
    m.pc = pc;
    m.sp = top + 1;
    m.meter.stepsLeft = steps;
    return word;
  }

  /** Most slots already hold the right reference, and a load is cheaper than a write barrier. */
  static void put(@Nullable Object[] references, int slot, @Nullable Object reference) {
    if (references[slot] != reference) {
      references[slot] = reference;
    }
  }

  private static boolean arePlain(@Nullable Object[] references, int top) {
    return references[top] == null && references[top - 1] == null;
  }

  private static boolean divide(long[] n, int top, long word, boolean remainder) {
    long a = n[top - 1];
    long b = n[top];
    if (b == 0 || (isSigned(word) && b == -1 && (a & wrap(word, -a)) < 0)) {
      return false;
    }
    long quotient;
    if (isSigned(word) || (a | b) >= 0) {
      quotient = a / b;
    } else {
      quotient = Long.divideUnsigned(a, b);
    }
    n[top - 1] = remainder ? a - quotient * b : quotient;
    return true;
  }

  /** A double has over twice a float's digits, so rounding a float's result twice is harmless. */
  private static boolean floatArithmetic(long[] n, int top, Opcode opcode, int size) {
    double a = toDouble(n[top - 1], size);
    double b = toDouble(n[top], size);
    double result =
        opcode == Opcode.FADD
            ? a + b
            : opcode == Opcode.FMUL ? a * b : opcode == Opcode.FSUB ? a - b : a / b;
    if (Double.isNaN(result) || (opcode == Opcode.FDIV && b == 0)) {
      return false;
    }
    n[top - 1] = toBits(result, size);
    return true;
  }

  private static boolean convert(long[] n, int top, Opcode opcode, long word) {
    long value = n[top];
    if (opcode == Opcode.TO_FLOAT) {
      // Half of an unsigned value that is too large, rounded to odd, rounds as the whole does.
      boolean halved = value < 0 && !isSigned(word);
      long source = halved ? value >>> 1 | (value & 1) : value;
      double real = operand(word) == Float.BYTES ? (double) (float) source : (double) source;
      n[top] = toBits(halved ? real * 2 : real, operand(word));
      return true;
    }
    if (opcode == Opcode.FRESIZE) {
      double real = toDouble(value, size(word) == Float.BYTES ? Double.BYTES : Float.BYTES);
      n[top] = Double.isNaN(real) ? value : toBits(real, size(word));
      return !Double.isNaN(real);
    }
    double real = toDouble(value, operand(word));
    long whole = (long) real;
    boolean fits =
        Math.abs(real) < 0x1p63 && wrap(word, whole) == whole && (whole >= 0 || isSigned(word));
    n[top] = fits ? whole : value;
    return fits;
  }

  private static double toDouble(long bits, int size) {
    return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private static long toBits(double value, int size) {
    return size == Float.BYTES
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
        : Double.doubleToRawLongBits(value);
  }

  private static boolean load(Machine m, int top, long word, int pc) {
    int size = size(word);
    long offset = m.numbers[top];
    Page page =
        size > 0 && m.references[top] instanceof Region region
            ? region.pageFor(offset, size)
            : null;
    if (page == null) {
      return false;
    }
    if (page.isKnown((int) offset, size)) {
      long bits = page.read((int) offset, size, m.program.bigEndian);
      if (bits > 1 && Instruction.width(word) == 1) {
        return false;
      }
      m.numbers[top] = wrap(word, bits);
      m.references[top] = null;
      return true;
    }
    Page.Link link = page.link((int) offset);
    if (link != null
        && link.value() instanceof Pointer pointer
        && m.chunk.types[pc] instanceof CPointer
        && link.type().size() == size) {
      m.numbers[top] = pointer.offset();
      m.references[top] = pointer.region();
      return true;
    }
    return false;
  }

  private static boolean store(Machine m, Region region, long offset, int slot, long word) {
    int size = size(word);
    Page page = size > 0 && m.references[slot] == null ? region.pageFor(offset, size) : null;
    if (page == null
        || region.block.serial < m.memory.writableFrom
        || (page.links != null && !page.isKnown((int) offset, size))) {
      return false;
    }
    page.write((int) offset, size, m.numbers[slot], m.program.bigEndian);
    return true;
  }
}
