package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.eval.code.Instruction;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * An instruction decoded for running, which {@link StepDecoder} fills in. Its operands are
 * constants or slots of the frame, and it is linked to its successors.
 *
 * <p>A step does only the common case, on unboxed values. In any other it changes nothing and
 * declines, which leads to {@link GeneralInstructions}: the one home of the rules and diagnostics.
 * Each operation is a class because HotSpot compiles many small methods much sooner than one large
 * switch, and most evaluations are short.
 */
@SuppressWarnings("NullAway.Init")
abstract class Step {
  /** The slot of an operand that is a constant, or of a result that is not kept. */
  static final int NO_SLOT = -1;

  StepDecoder decoder;

  /** The first instruction that this stands for. */
  int start;

  /** The instruction that does the work. */
  int pc;

  long word;
  int left = NO_SLOT;
  int right = NO_SLOT;
  long leftConstant;
  long rightConstant;
  int destination;
  int nextPc;
  int pcIfZero;

  private @Nullable Step next;
  private @Nullable Step ifZero;
  private @Nullable Step fallback;

  /** Does the work and returns the next step, or null when the evaluation is over. */
  abstract @Nullable Step run(Machine m);

  final long left(Machine m) {
    return left == NO_SLOT ? leftConstant : m.numbers[m.base + left];
  }

  final long right(Machine m) {
    return right == NO_SLOT ? rightConstant : m.numbers[m.base + right];
  }

  final @Nullable Object leftReference(Machine m) {
    return left == NO_SLOT ? null : m.references[m.base + left];
  }

  final @Nullable Object rightReference(Machine m) {
    return right == NO_SLOT ? null : m.references[m.base + right];
  }

  final int operand() {
    return Instruction.operand(word);
  }

  final boolean isSigned() {
    return Instruction.isSigned(word);
  }

  final long wrap(long value) {
    return Instruction.wrap(word, value);
  }

  final Object data() {
    return requireNonNull(decoder.chunk.data[pc]);
  }

  final CType type() {
    return requireNonNull(decoder.chunk.types[pc]);
  }

  /** Gives a result if it is valid, and its operands were plain numbers after all. */
  final Step giveIf(boolean valid, Machine m, long number) {
    return valid && leftReference(m) == null && rightReference(m) == null
        ? give(m, number, null)
        : decline();
  }

  /** Stores a result, or branches on it. */
  final Step give(Machine m, long number, @Nullable Object reference) {
    if (destination != NO_SLOT) {
      m.set(m.base + destination, number, reference);
    } else if (number == 0) {
      return ifZero();
    }
    return next();
  }

  /** Returns 1 if the sign of a comparison is one that the instruction asks for. */
  final long holds(int comparison) {
    // The three orders are consecutive bits.
    return operand() >> (comparison + 1) & 1;
  }

  final Step next() {
    if (next == null) {
      next = decoder.at(nextPc);
    }
    return next;
  }

  private Step ifZero() {
    if (ifZero == null) {
      ifZero = decoder.at(pcIfZero);
    }
    return ifZero;
  }

  final Step decline() {
    if (fallback == null) {
      fallback = decoder.fallback(this);
    }
    return fallback;
  }

  /** Gives the machine the program counter and stack pointer that a full instruction expects. */
  final void synchronize(Machine m) {
    m.pc = pc + 1;
    m.sp = m.base + m.chunk.slots + m.chunk.depths[pc];
  }
}
