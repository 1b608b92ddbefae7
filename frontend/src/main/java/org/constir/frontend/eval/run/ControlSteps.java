package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.code.Chunk.CallSite;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.code.SwitchTable;
import org.jspecify.annotations.Nullable;

/** The steps that move values and control. */
final class ControlSteps {
  private ControlSteps() {}

  static Step of(Opcode opcode) {
    return switch (opcode) {
      case UNSET -> new Unset();
      case RELEASE -> new Release();
      case SWITCH -> new Switch();
      case CALL -> new Call();
      case RETURN -> new Return();
      default -> new Move();
    };
  }

  /** Runs any instruction in full. */
  static final class General extends Step {
    @Override
    Step run(Machine m) {
      synchronize(m);
      m.general.execute(word);
      return m.step();
    }
  }

  /** Pushes, stores, drops or branches on its operand, as the decoder has routed it. */
  private static final class Move extends Step {
    @Override
    Step run(Machine m) {
      Object reference = leftReference(m);
      return reference == Machine.UNSET ? decline() : give(m, left(m), reference);
    }
  }

  private static final class Unset extends Step {
    @Override
    Step run(Machine m) {
      m.set(m.base + operand(), 0, Machine.UNSET);
      return next();
    }
  }

  private static final class Release extends Step {
    @Override
    Step run(Machine m) {
      m.release(operand());
      return next();
    }
  }

  private static final class Switch extends Step {
    @Override
    Step run(Machine m) {
      if (leftReference(m) != null) {
        return decline();
      }
      m.meter.charge(Cost.FAST_SWITCH);
      return decoder.at(((SwitchTable) data()).target(left(m)));
    }
  }

  private static final class Call extends Step {
    private @Nullable StepDecoder callee;

    @Override
    Step run(Machine m) {
      synchronize(m);
      if (callee == null) {
        callee = m.functions.of(requireNonNull(((CallSite) data()).function));
      }
      m.call(callee, operand());
      return m.step();
    }
  }

  private static final class Return extends Step {
    @Override
    @Nullable Step run(Machine m) {
      Object reference = leftReference(m);
      if (reference == Machine.UNSET) {
        return decline();
      }
      m.pc = pc + 1;
      return m.leave(left(m), reference) ? m.step() : null;
    }
  }
}
