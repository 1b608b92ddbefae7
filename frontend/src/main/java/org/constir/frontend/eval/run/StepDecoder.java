package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk;
import org.constir.frontend.eval.code.Instruction;
import org.constir.frontend.eval.code.Literal;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a chunk's instructions into {@link Step}s for one mode, as they are reached. The stack's
 * depth is known at each instruction, so its entries are slots too. A step also stands for the
 * pushes before it and the store or branch after it: {@code get, const, add, set} is one step.
 */
final class StepDecoder {
  final Chunk chunk;
  private final boolean strict;
  private final boolean fastPaths;

  /** By first instruction. Code that runs once keeps none. */
  private final @Nullable Step[] steps;

  StepDecoder(Chunk chunk, boolean strict, boolean fastPaths) {
    this.chunk = chunk;
    this.strict = strict;
    this.fastPaths = fastPaths;
    this.steps = new Step[chunk.repeats() ? chunk.code.length : 0];
  }

  Step at(int pc) {
    Step step = pc < steps.length ? steps[pc] : null;
    if (step == null) {
      step = fastPaths ? decode(pc) : decodeGeneral(pc);
      if (pc < steps.length) {
        steps[pc] = step;
      }
    }
    return step;
  }

  /** Returns what to try when a step declines: its first push alone, or the full instruction. */
  Step fallback(Step step) {
    return step.start == step.pc ? general(step.pc) : alone(step.start, false);
  }

  /** Merges nothing, and uses a step only to move values and control, which has no general form. */
  private Step decodeGeneral(int pc) {
    return opcode(pc).family == Opcode.Family.CONTROL && opcode(pc) != Opcode.SWITCH
        ? alone(pc, false)
        : general(pc);
  }

  private Step general(int pc) {
    return link(new ControlSteps.General(), pc, pc);
  }

  private Step decode(int start) {
    int second = isOperand(start) ? skipIdentity(start + 1, true) : start;
    int third = second > start && isOperand(second) ? skipIdentity(second + 1, true) : second;
    int pushes = third > second ? 2 : second > start ? 1 : 0;
    boolean feeds = pushes > 0 && pushes <= opcode(third).pops && opcode(third) != Opcode.DUP;
    Step step = feeds ? create(third) : null;
    // An integer may hold an address, so only a step that declines those may pass its widening.
    if (step == null || (!opcode(third).wantsNumbers() && hasResize(start, third))) {
      step = alone(start, true);
    } else {
      link(step, start, third);
      if (pushes == opcode(third).pops) {
        takeLeft(step, start);
      }
      if (opcode(third).pops == 2) {
        takeRight(step, pushes == 2 ? second : start);
      }
      absorbUse(step);
    }

    return step;
  }

  private Step alone(int pc, boolean absorb) {
    Step step = create(pc);
    if (step == null) {
      return general(pc);
    }
    link(step, pc, pc);
    if (isOperand(pc)) {
      takeLeft(step, pc);
    }
    if (absorb) {
      absorbUse(step);
    }
    return step;
  }

  /** Returns the step for an instruction, or null if it has only a general form. */
  private @Nullable Step create(int pc) {
    Opcode opcode = opcode(pc);
    return switch (opcode.family) {
      case CONTROL -> opcode != Opcode.PUSH || isOperand(pc) ? ControlSteps.of(opcode) : null;
      case INTEGER -> IntegerSteps.of(opcode);
      case FLOAT -> FloatSteps.of(opcode);
      case ADDRESS -> AddressSteps.of(opcode);
      case MEMORY -> MemorySteps.of(opcode);
      case GENERAL -> null;
    };
  }

  /** Makes a step take its operands from the stack, and leave its result there. */
  private Step link(Step step, int start, int pc) {
    Opcode opcode = opcode(pc);
    int first = chunk.slots + chunk.depths[pc] - opcode.pops;
    step.decoder = this;
    step.start = start;
    step.pc = pc;
    step.word = chunk.code[pc];
    step.left = opcode.pops > 0 ? first : Step.NO_SLOT;
    step.right = opcode.pops > 1 ? first + 1 : Step.NO_SLOT;
    step.destination = opcode.pushes == 0 ? Step.NO_SLOT : first + opcode.pushes - 1;
    route(step, pc);
    return step;
  }

  private void absorbUse(Step step) {
    Opcode opcode = opcode(step.pc);
    if (opcode.pushes != 1 || opcode == Opcode.CALL) {
      return;
    }
    int use = skipIdentity(step.pc + 1, opcode.wantsNumbers() || opcode == Opcode.LOAD);
    if (opcode.family == Opcode.Family.INTEGER && opcode(use) == Opcode.TEST && isBranch(use + 1)) {
      use++;
    }
    if (opcode(use) == Opcode.SET || isBranch(use)) {
      route(step, use);
    } else {
      step.nextPc = skipIdle(use);
    }
  }

  /** Sets where a step goes on after an instruction, and takes on its effect on a slot. */
  private void route(Step step, int last) {
    Opcode effect = opcode(last);
    int operand = Instruction.operand(chunk.code[last]);
    if (effect == Opcode.SET || isBranch(last)) {
      step.destination = effect == Opcode.SET ? operand : Step.NO_SLOT;
    }
    step.nextPc = skipIdle(effect == Opcode.JUMP || effect == Opcode.JUMP_IF ? operand : last + 1);
    step.pcIfZero =
        skipIdle(effect == Opcode.JUMP || effect == Opcode.JUMP_UNLESS ? operand : last + 1);
  }

  private void takeLeft(Step step, int push) {
    step.left = slotOf(push);
    step.leftConstant = constantOf(push);
  }

  private void takeRight(Step step, int push) {
    step.right = slotOf(push);
    step.rightConstant = constantOf(push);
  }

  private int slotOf(int push) {
    return opcode(push).operand == Opcode.Operand.SLOT
        ? Instruction.operand(chunk.code[push])
        : Step.NO_SLOT;
  }

  private long constantOf(int push) {
    return chunk.data[push] instanceof Literal literal
        ? literal.number()
        : Instruction.operand(chunk.code[push]);
  }

  /** Returns whether an instruction pushes a slot or a plain number. */
  private boolean isOperand(int pc) {
    return switch (opcode(pc)) {
      case GET, LOCAL, CONST -> true;
      case PUSH -> ((Literal) requireNonNull(chunk.data[pc])).reference() == null;
      default -> false;
    };
  }

  private boolean isBranch(int pc) {
    return opcode(pc) == Opcode.JUMP_IF || opcode(pc) == Opcode.JUMP_UNLESS;
  }

  private boolean hasResize(int from, int to) {
    return from < to && (opcode(from) == Opcode.RESIZE || hasResize(from + 1, to));
  }

  /** Passes an instruction that leaves the value on top as it is. */
  private int skipIdentity(int pc, boolean isNumber) {
    Opcode opcode = opcode(pc);
    return (opcode == Opcode.DECAY && !strict)
            || (opcode == Opcode.RESIZE && isNumber && widens(pc))
        ? pc + 1
        : pc;
  }

  private boolean widens(int pc) {
    Expr cast = (Expr) requireNonNull(chunk.data[pc]);
    CType from = cast.operand(0).type();
    int growth = Types.width(cast.type()) - Types.width(from);
    return Types.isSigned(from) == Types.isSigned(cast.type())
        ? growth >= 0
        : growth > 0 && !Types.isSigned(from);
  }

  /** Passes pops and one jump, which have nothing to do once operands are slots. */
  private int skipIdle(int from) {
    int pc = from;
    while (pc < chunk.code.length && opcode(pc) == Opcode.POP) {
      pc++;
    }
    return pc < chunk.code.length && opcode(pc) == Opcode.JUMP
        ? Instruction.operand(chunk.code[pc])
        : pc;
  }

  private Opcode opcode(int pc) {
    return Opcode.of(chunk.code[pc]);
  }
}
