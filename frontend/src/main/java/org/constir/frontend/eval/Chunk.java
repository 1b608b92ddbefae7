package org.constir.frontend.eval;

import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The bytecode of one function or initializer. */
final class Chunk {
  /** A place in the code. */
  static final class Label {
    int pc = -1;
    int depth = -1;

    @Override
    public String toString() {
      return Integer.toString(pc);
    }
  }

  /**
   * A value as a stack slot holds it.
   *
   * @param number its bits, extended by its sign, or a pointer's offset
   * @param reference a pointer's region, or the whole value if it is boxed
   */
  record Literal(long number, @Nullable Object reference) {
    static Literal of(Object value, CType type) {
      if (value instanceof Pointer pointer) {
        return new Literal(pointer.offset(), pointer.region());
      } else if (!Types.isUnboxed(type)) {
        return new Literal(0, value);
      }
      return new Literal(
          value instanceof ApFloat real
              ? real.word(0)
              : Scalars.resize((ApInt) value, type, Long.SIZE).word(0),
          null);
    }

    /** Returns the value boxed. */
    Object as(CType type) {
      if (reference instanceof Region || Types.isAddress(type)) {
        return new Pointer((Region) reference, number);
      } else if (reference != null) {
        return reference;
      }
      return type instanceof CFloat real
          ? ApFloat.fromBits(real.format(), number)
          : ApInt.of(Types.width(type), number);
    }
  }

  /**
   * An object to make.
   *
   * @param origin its variable, or the expression that it holds the value of
   * @param type its type
   * @param storage how long it lives
   * @param maySpread whether it is exempt from being allocated whole
   */
  record Allocation(Object origin, CType type, Block.Storage storage, boolean maySpread) {
    @Override
    public String toString() {
      return origin instanceof Variable ? origin.toString() : type.toString();
    }
  }

  /**
   * Some bytes of the object under construction.
   *
   * @param type the type of that object
   */
  record Span(CType type, long start, long end) {
    static Span of(Expr value) {
      return new Span(value.type(), 0, Program.sizeOf(value));
    }

    @Override
    public String toString() {
      return "bytes " + start + " to " + end;
    }
  }

  /** A call, which remembers the function that it last reached. */
  static final class CallSite {
    final Expr.Call call;
    @Nullable Function function;
    @Nullable Chunk code;

    CallSite(Expr.Call call, @Nullable Function function) {
      this.call = call;
      this.function = function;
    }

    @Override
    public String toString() {
      return function == null ? call.signature().toString() : function.name();
    }
  }

  final @Nullable Function function;
  final long[] code;
  final @Nullable Object[] data;
  final @Nullable CType[] types;
  final SourcePosition[] positions;

  /** How many values are on the stack before each instruction. */
  final int[] depths;

  private @Nullable StepDecoder strictSteps;
  private @Nullable StepDecoder lenientSteps;

  /** How many of the first slots the caller fills: a composite result, this, the parameters. */
  final int arguments;

  final int slots;
  final int frameSize;

  /** A bound on the memory of a frame's wide integers, which its slots only point to. */
  final long boxedBytes;

  /** The slots whose blocks die with the frame. */
  final int[] owners;

  Chunk(@Nullable Function function, Assembler assembled, int arguments) {
    this.function = function;
    this.code = assembled.code.toLongArray();
    this.data = assembled.data.toArray();
    this.types = assembled.types.toArray(new CType[0]);
    this.positions = assembled.positions.toArray(new SourcePosition[0]);
    this.arguments = arguments;
    this.slots = assembled.slots;
    this.frameSize = assembled.slots + assembled.maxDepth;
    this.boxedBytes = frameSize * assembled.widestInteger;
    this.owners = assembled.owners.toIntArray();
    this.depths = assembled.depths.toIntArray();
  }

  /** Returns whether an instruction may run more than once. */
  boolean repeats() {
    for (int pc = 0; function == null && pc < code.length; pc++) {
      if (data[pc] instanceof Label label && label.pc <= pc) {
        return true;
      }
    }
    return function != null;
  }

  StepDecoder steps(boolean strict) {
    if (strict) {
      if (strictSteps == null) {
        strictSteps = new StepDecoder(this, true);
      }
      return strictSteps;
    }
    if (lenientSteps == null) {
      lenientSteps = new StepDecoder(this, false);
    }
    return lenientSteps;
  }
}
