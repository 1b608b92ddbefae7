package org.constir.frontend.eval.run;

import static org.constir.frontend.eval.code.Instruction.width;

import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.code.Opcode;

/** The steps on integers of up to 64 bits, which a slot holds extended by their type's sign. */
final class IntegerSteps {
  private IntegerSteps() {}

  static Step of(Opcode opcode) {
    return switch (opcode) {
      case ADD -> new Add();
      case SUB -> new Subtract();
      case MUL -> new Multiply();
      case DIV -> new Divide(false);
      case REM -> new Divide(true);
      case SHL -> new ShiftLeft();
      case SHR -> new ShiftRight();
      case AND -> new And();
      case OR -> new Or();
      case XOR -> new Xor();
      case CMP -> new Compare();
      case NEG -> new Negate();
      case COMPLEMENT -> new Complement();
      case NOT -> new Not();
      case RESIZE -> new Resize();
      case TEST -> new Test();
      default -> throw new AssertionError(opcode);
    };
  }

  private static final class Add extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      long b = right(m);
      long sum = wrap(a + b);
      return giveIf(!isSigned() || ((a ^ sum) & (b ^ sum)) >= 0, m, sum);
    }
  }

  private static final class Subtract extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      long b = right(m);
      long difference = wrap(a - b);
      return giveIf(!isSigned() || ((a ^ b) & (a ^ difference)) >= 0, m, difference);
    }
  }

  private static final class Multiply extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      long b = right(m);
      long product = wrap(a * b);
      return giveIf(
          !isSigned() || (product == a * b && Math.multiplyHigh(a, b) == product >> 63),
          m,
          product);
    }
  }

  private static final class Divide extends Step {
    private final boolean remainder;

    Divide(boolean remainder) {
      this.remainder = remainder;
    }

    @Override
    Step run(Machine m) {
      long a = left(m);
      long b = right(m);
      if (b == 0 || (isSigned() && b == -1 && (a & wrap(-a)) < 0)) {
        return decline();
      }
      m.meter.charge(Cost.FAST_DIVISION);
      long quotient = isSigned() || (a | b) >= 0 ? a / b : Long.divideUnsigned(a, b);
      return giveIf(true, m, remainder ? a - quotient * b : quotient);
    }
  }

  private static final class ShiftLeft extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      long count = right(m);
      long room = width(word) - 1 - count;
      boolean fits = !isSigned() || (a >= 0 && a >>> room == 0) || m.options.cxx;
      return giveIf(count >= 0 && room >= 0 && fits, m, wrap(a << count));
    }
  }

  private static final class ShiftRight extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      long count = right(m);
      return giveIf(count >= 0 && count < width(word), m, isSigned() ? a >> count : a >>> count);
    }
  }

  private static final class And extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) & right(m));
    }
  }

  private static final class Or extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) | right(m));
    }
  }

  private static final class Xor extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) ^ right(m));
    }
  }

  private static final class Compare extends Step {
    @Override
    Step run(Machine m) {
      long bias = isSigned() ? 0 : Long.MIN_VALUE;
      return giveIf(true, m, holds(Long.compare(left(m) + bias, right(m) + bias)));
    }
  }

  private static final class Negate extends Step {
    @Override
    Step run(Machine m) {
      long a = left(m);
      return giveIf(!isSigned() || (wrap(-a) & a) >= 0, m, wrap(-a));
    }
  }

  private static final class Complement extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, wrap(~left(m)));
    }
  }

  private static final class Not extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) ^ 1);
    }
  }

  private static final class Resize extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, wrap(left(m)));
    }
  }

  private static final class Test extends Step {
    @Override
    Step run(Machine m) {
      return giveIf(true, m, left(m) != 0 ? 1 : 0);
    }
  }
}
