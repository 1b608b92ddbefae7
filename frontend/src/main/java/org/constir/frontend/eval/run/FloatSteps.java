package org.constir.frontend.eval.run;

import static org.constir.frontend.eval.code.Instruction.size;
import static org.constir.frontend.eval.code.Instruction.width;

import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.code.Opcode;

/**
 * The steps on {@code float} and {@code double}, which a slot holds as bits. A double has over
 * twice a float's digits, so rounding a float's result twice is harmless.
 */
final class FloatSteps {
  private FloatSteps() {}

  static Step of(Opcode opcode) {
    return switch (opcode) {
      case FADD, FSUB, FMUL, FDIV -> new Binary(opcode);
      case FCMP -> new Compare();
      case FNEG -> new Negate();
      case FRESIZE -> new Resize();
      case TO_FLOAT -> new FromInteger();
      case TO_INT -> new ToInteger();
      default -> throw new AssertionError(opcode);
    };
  }

  private static double real(long bits, int size) {
    return size == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** Declines a NaN, whose bits the JVM does not fix. */
  private static Step giveReal(Step step, Machine m, double value, int size) {
    long bits =
        size == Float.BYTES
            ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
            : Double.doubleToRawLongBits(value);
    return step.giveIf(!Double.isNaN(value), m, bits);
  }

  private static final class Binary extends Step {
    private final Opcode opcode;

    Binary(Opcode opcode) {
      this.opcode = opcode;
    }

    @Override
    Step run(Machine m) {
      double x = real(left(m), size(word));
      double y = real(right(m), size(word));
      double result =
          switch (opcode) {
            case FADD -> x + y;
            case FSUB -> x - y;
            case FMUL -> x * y;
            default -> y == 0 ? Double.NaN : x / y;
          };

      m.meter.charge(Cost.FAST_FLOAT);
      return giveReal(this, m, result, size(word));
    }
  }

  private static final class Compare extends Step {
    @Override
    Step run(Machine m) {
      double x = real(left(m), size(word));
      double y = real(right(m), size(word));
      return giveIf(!Double.isNaN(x) && !Double.isNaN(y), m, holds(x < y ? -1 : x > y ? 1 : 0));
    }
  }

  private static final class Negate extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) ^ (1L << (width(word) - 1)));
    }
  }

  private static final class Resize extends Step {
    @Override
    Step run(Machine m) {
      int from = size(word) == Float.BYTES ? Double.BYTES : Float.BYTES;
      return giveReal(this, m, real(left(m), from), size(word));
    }
  }

  private static final class FromInteger extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      // Half of an unsigned value that is too large, rounded to odd, rounds as the whole does.
      boolean halved = a < 0 && !isSigned();
      long source = halved ? a >>> 1 | (a & 1) : a;
      double value = operand() == Float.BYTES ? (double) (float) source : (double) source;
      return giveReal(this, m, halved ? value * 2 : value, operand());
    }
  }

  private static final class ToInteger extends Step {
    @Override
    Step run(Machine m) {
      double value = real(left(m), operand());
      long whole = (long) value;
      boolean fits = Math.abs(value) < 0x1p63 && wrap(whole) == whole && (whole >= 0 || isSigned());
      return giveIf(fits, m, whole);
    }
  }
}
