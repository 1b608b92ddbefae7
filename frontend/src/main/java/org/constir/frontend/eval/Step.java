package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.eval.Chunk.Literal;
import org.jspecify.annotations.Nullable;

/**
 * An instruction decoded for the interpreter. The stack's depth is known at each instruction, so
 * operands are slots of the frame. A fused step also stands for the pushes before the instruction
 * and the store or branch after it: {@code get, const, add, set} is one step.
 */
final class Step {
  /** The slot of an operand that is a constant. */
  static final int CONSTANT = -1;

  /** The instruction that does the work. */
  final int pc;

  final Opcode opcode;
  final long word;
  int left = CONSTANT;
  int right = CONSTANT;
  long leftConstant;
  long rightConstant;

  /** The slot for the result, or -1 if it is only tested. */
  int destination;

  int nextIfZero;
  int next;

  /** What to do instead if this meets anything unusual: the first instruction alone. */
  @Nullable Step unfused;

  private Step(Chunk chunk, int start, int pc, boolean fuseNext) {

    this.pc = pc;
    this.word = chunk.code[pc];
    this.opcode = Opcode.of(word);
    int first = chunk.slots + chunk.depths[pc] - opcode.pops;
    destination = opcode.pushes == 0 ? -1 : first + opcode.pushes - 1;
    next = pc + 1;
    nextIfZero = next;
    if (opcode.isSimple() && opcode.pops > 0) {
      source(chunk, true, pc - opcode.pops >= start ? pc - opcode.pops : -1, first);
    }
    if (opcode.isSimple() && opcode.pops > 1) {
      source(chunk, false, pc > start ? pc - 1 : -1, first + 1);
    }
    if (isOperand(chunk, pc)) {
      source(chunk, true, pc, CONSTANT);
    }
    if (!route(chunk, pc) && fuseNext && opcode.pushes == 1) {
      route(chunk, pc + 1);
    }
    next = skipIdle(chunk, next);
    nextIfZero = skipIdle(chunk, nextIfZero);
  }

  /** Returns the longest step that starts at an instruction. */
  static Step at(Chunk chunk, int start) {
    int pushes = isOperand(chunk, start) ? isOperand(chunk, start + 1) ? 2 : 1 : 0;
    Opcode user = Opcode.of(chunk.code[start + pushes]);
    boolean fuses =
        user.isSimple() && user != Opcode.DUP && user != Opcode.POP && pushes <= user.pops;
    Step step = new Step(chunk, start, fuses ? start + pushes : start, true);
    if (step.pc != start) {
      step.unfused = new Step(chunk, start, start, false);
    }
    return step;
  }

  /** Returns whether an instruction pushes a slot or a plain number. */
  static boolean isOperand(Chunk chunk, int pc) {
    return switch (Opcode.of(chunk.code[pc])) {
      case GET, LOCAL, CONST -> true;
      case PUSH -> ((Literal) requireNonNull(chunk.data[pc])).reference() == null;
      default -> false;
    };
  }

  /** Takes an operand from where the instruction at {@code push} would, or else from the stack. */
  private void source(Chunk chunk, boolean isLeft, int push, int stackSlot) {
    int slot = stackSlot;
    long constant = 0;
    if (push >= 0) {
      int operand = Instruction.operand(chunk.code[push]);
      slot = Opcode.of(chunk.code[push]).operand == Opcode.Operand.SLOT ? operand : CONSTANT;
      constant = chunk.data[push] instanceof Literal literal ? literal.number() : operand;
    }
    if (isLeft) {
      left = slot;
      leftConstant = constant;
    } else {
      right = slot;
      rightConstant = constant;
    }
  }

  /** Takes on the effect of a store to a slot or a jump, and returns whether there was one. */
  private boolean route(Chunk chunk, int at) {
    Opcode effect = Opcode.of(chunk.code[at]);
    int operand = Instruction.operand(chunk.code[at]);
    boolean always = effect == Opcode.JUMP && at == pc;
    if (effect != Opcode.SET
        && effect != Opcode.JUMP_IF
        && effect != Opcode.JUMP_UNLESS
        && !always) {
      return false;
    }
    destination = effect == Opcode.SET ? operand : -1;
    next = always || effect == Opcode.JUMP_IF ? operand : at + 1;
    nextIfZero = always || effect == Opcode.JUMP_UNLESS ? operand : at + 1;
    return true;
  }

  /** Passes pops and one jump, which have nothing to do once operands are slots. */
  private static int skipIdle(Chunk chunk, int from) {
    int pc = from;
    while (pc < chunk.code.length && Opcode.of(chunk.code[pc]) == Opcode.POP) {
      pc++;
    }
    return pc < chunk.code.length && Opcode.of(chunk.code[pc]) == Opcode.JUMP
        ? Instruction.operand(chunk.code[pc])
        : pc;
  }
}
