package org.constir.frontend.eval.code;

import org.constir.frontend.ast.Builtin;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** The bytecode of one function or initializer. */
public final class Chunk {
  /** A place in the code. */
  public static final class Label {
    public int pc = -1;
    public int depth = -1;

    @Override
    public String toString() {
      return Integer.toString(pc);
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
  public record Allocation(Origin origin, CType type, Block.Storage storage, boolean maySpread) {
    @Override
    public String toString() {
      return origin instanceof Origin.Declared declared
          ? declared.declaration().toString()
          : type.toString();
    }
  }

  /**
   * Some bytes of the object under construction.
   *
   * @param type the type of that object
   */
  public record Span(CType type, long start, long end) {
    public static Span of(Expr value) {
      return new Span(value.type(), 0, Types.sizeOf(value));
    }

    @Override
    public String toString() {
      return "bytes " + start + " to " + end;
    }
  }

  /** A call, which remembers the function that it last reached. */
  public static final class CallSite {
    public final Expr.Call call;
    public @Nullable Function function;

    public CallSite(Expr.Call call, @Nullable Function function) {
      this.call = call;
      this.function = function;
    }

    @Override
    public String toString() {
      return function == null ? call.signature().toString() : function.name();
    }
  }

  /** A call of a function of math.h, and the builtin that computes it. */
  public record MathCall(Expr.Call call, Builtin builtin) {}

  public final @Nullable Function function;
  public final long[] code;
  public final @Nullable Object[] data;
  public final @Nullable CType[] types;
  public final SourcePosition[] positions;

  /** How many values are on the stack before each instruction. */
  public final int[] depths;

  /** How many of the first slots the caller fills: a composite result, this, the parameters. */
  public final int arguments;

  public final int slots;
  public final int frameSize;

  /** A bound on the memory of a frame's wide integers, which its slots only point to. */
  public final long boxedBytes;

  /** The slots whose blocks die with the frame. */
  public final int[] owners;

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
  public boolean repeats() {
    for (int pc = 0; function == null && pc < code.length; pc++) {
      if (data[pc] instanceof Label label && label.pc <= pc) {
        return true;
      }
    }
    return function != null;
  }
}
