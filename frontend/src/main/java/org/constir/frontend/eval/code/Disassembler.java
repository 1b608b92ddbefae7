package org.constir.frontend.eval.code;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.eval.PrimType;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.code.Chunk.CallSite;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.ValuePrinter;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Spells bytecode, an instruction a line. */
public final class Disassembler {
  private Disassembler() {}

  /** Returns the listing of a chunk, and then those of the functions that it names, each once. */
  public static String listing(
      String title, Supplier<Chunk> first, java.util.function.Function<Function, Chunk> code) {
    StringBuilder text = new StringBuilder();
    Set<Function> seen = new HashSet<>();
    Deque<Function> named = new ArrayDeque<>();
    append(text, title, first, seen, named);
    while (!named.isEmpty()) {
      Function function = named.remove();
      if (!seen.contains(function) && function.isDefined()) {
        seen.add(function);
        append(text.append('\n'), function.name(), () -> code.apply(function), seen, named);
      }
    }
    return text.toString();
  }

  private static void append(
      StringBuilder text,
      String title,
      Supplier<Chunk> source,
      Set<Function> seen,
      Deque<Function> named) {
    text.append(title).append(":\n");
    Chunk chunk;
    try {
      chunk = source.get();
    } catch (Failure failure) {
      text.append("  ; ").append(failure.getMessage()).append('\n');
      return;
    }
    if (chunk.function != null) {
      seen.add(chunk.function);
    }
    for (int pc = 0; pc < chunk.code.length; pc++) {
      text.append(String.format(Locale.ROOT, "%5d  %s", pc, instruction(chunk, pc)).stripTrailing())
          .append('\n');
      Object data = chunk.data[pc];
      if (data instanceof CallSite site
          && site.call.operand(0) instanceof Expr.MethodPointer pointer) {
        named.add(pointer.method());
      } else if (data instanceof CallSite site
          && site.function != null
          && Opcode.of(chunk.code[pc]) == Opcode.CALL) {
        named.add(site.function);
      } else if (data instanceof Block block && block.declaration() instanceof Function function) {
        named.add(function);
      }
    }
  }

  private static String instruction(Chunk chunk, int pc) {
    Opcode opcode = Opcode.of(chunk.code[pc]);
    int operand = Instruction.operand(chunk.code[pc]);
    CType type = chunk.types[pc];
    Object data = chunk.data[pc];
    String suffix = type == null ? "" : PrimType.classify(type).map(prim -> "." + prim).orElse("");
    String argument =
        switch (opcode.operand) {
          case NONE -> "";
          case NUMBER, TARGET, COUNT -> Integer.toString(operand);
          case SLOT -> operand < 0 ? "static" : "$" + operand;
          case ORDERS -> ((Expr.Binary) requireNonNull(data)).operator().spelling();
          case DATA ->
              data instanceof Literal literal && type != null
                  ? ValuePrinter.scalar(literal.as(type), type)
                  : describe(data);
        };
    String comment = opcode.operand == Opcode.Operand.DATA ? "" : comment(opcode, data);
    return (opcode + suffix).toLowerCase(Locale.ROOT)
        + " "
        + argument
        + (comment.isEmpty() ? "" : "  ; " + comment);
  }

  private static String describe(@Nullable Object data) {
    if (data instanceof InitRun run) {
      return run.size() + " entries";
    }
    return data instanceof Failure failure ? failure.getMessage() : String.valueOf(data);
  }

  private static String comment(Opcode opcode, @Nullable Object data) {
    if (data instanceof Declaration declaration) {
      return declaration.name();
    } else if (data instanceof CField
        || data instanceof CallSite
        || data instanceof Chunk.Allocation) {
      return data.toString();
    } else if (data instanceof Chunk.MathCall math) {
      return math.builtin().toString().toLowerCase(Locale.ROOT);
    } else if (opcode == Opcode.CAST && data instanceof Expr.Cast cast) {
      return cast.kind().clangName();
    } else if (opcode == Opcode.BINARY && data instanceof Expr.Binary binary) {
      return binary.operator().spelling();
    } else if (opcode == Opcode.UNARY && data instanceof Expr.Unary unary) {
      return unary.operator().toString().toLowerCase(Locale.ROOT);
    }
    return opcode == Opcode.BUILTIN && data instanceof Expr.BuiltinCall call
        ? call.builtin().toString().toLowerCase(Locale.ROOT)
        : "";
  }
}
