package org.constir.frontend.eval.code;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.constir.frontend.ast.AstNode;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk.Label;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * Collects the instructions of a chunk, without recursion.
 *
 * <p>The compilers read as if they recursed, but each call here only queues a task. A task's own
 * tasks run next, in order, and before any that were queued earlier. So code comes out in source
 * order, and a tree of any depth needs no Java stack.
 */
public final class Assembler {
  /** Reached only by a tree that shares its nodes many times over, or a vast table. */
  private static final int MAX_INSTRUCTIONS = 1 << 22;

  public final LongArrayList code = new LongArrayList();
  final List<@Nullable Object> data = new ArrayList<>();
  final List<@Nullable CType> types = new ArrayList<>();
  final List<SourcePosition> positions = new ArrayList<>();
  final IntArrayList depths = new IntArrayList();
  public final IntArrayList owners = new IntArrayList();
  public int slots;
  public int depth;
  int maxDepth;

  /** The size of the widest integer type that is boxed. */
  long widestInteger;

  private final Deque<Runnable> agenda = new ArrayDeque<>();
  private final List<Runnable> queued = new ArrayList<>();

  public void then(Runnable task) {
    queued.add(task);
  }

  /** Runs every task. */
  public void drain() {
    for (long tasks = 0; ; tasks++) {
      while (!queued.isEmpty()) {
        agenda.push(queued.remove(queued.size() - 1));
      }
      if (agenda.isEmpty()) {
        return;
      }
      if (code.size() > MAX_INSTRUCTIONS || tasks > 8L * MAX_INSTRUCTIONS) {
        throw new Failure(
            Kind.MEMORY_LIMIT, "the bytecode would pass %s instructions", MAX_INSTRUCTIONS);
      }
      agenda.pop().run();
    }
  }

  public int newSlot() {
    return slots++;
  }

  public void emit(AstNode at, Opcode opcode) {
    emit(at, opcode, null, 0, at);
  }

  public void emit(AstNode at, Opcode opcode, int operand) {
    emit(at, opcode, null, operand, at);
  }

  public void emit(
      AstNode at, Opcode opcode, @Nullable CType type, int operand, @Nullable Object object) {
    if (queued.isEmpty()) {
      append(at.position(), opcode, type, operand, object);
    } else {
      then(() -> append(at.position(), opcode, type, operand, object));
    }
  }

  public void append(
      SourcePosition at,
      Opcode opcode,
      @Nullable CType type,
      int operand,
      @Nullable Object object) {
    CType plain = type == null ? null : Types.plain(type);
    code.add(Instruction.of(opcode, plain, operand));
    if (plain instanceof CIntegral && !Types.isUnboxed(plain)) {
      widestInteger = Math.max(widestInteger, plain.size());
    }
    data.add(object);
    types.add(plain);
    positions.add(at);
    depths.add(depth);
    depth += opcode.stackEffect(operand);
    maxDepth = Math.max(maxDepth, depth);
  }

  public void jump(AstNode at, Opcode opcode, Label target) {
    then(
        () -> {
          append(at.position(), opcode, null, 0, target);
          target.depth = opcode == Opcode.PROBE ? depth + 1 : depth;
        });
  }

  public void bind(Label label) {
    then(
        () -> {
          label.pc = code.size();
          depth = label.depth < 0 ? depth : label.depth;
          label.depth = depth;
        });
  }

  public Chunk finish(@Nullable Function function, int arguments) {
    for (int pc = 0; pc < code.size(); pc++) {
      if (data.get(pc) instanceof Label label) {
        code.set(pc, Instruction.withOperand(code.getLong(pc), label.pc));
      }
    }
    return new Chunk(function, this, arguments);
  }
}
