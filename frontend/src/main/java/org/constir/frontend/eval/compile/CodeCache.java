package org.constir.frontend.eval.compile;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.code.Chunk;
import org.constir.frontend.eval.memory.StaticObjects;

/** Compiles code when it is first needed, and keeps that of each function. */
public final class CodeCache {
  /** A lazy body may evaluate an array size that calls a lazy body, on the Java stack. */
  private static final int MAX_NESTING = 32;

  private final Options options;
  private final StaticObjects statics;
  private final Map<Function, Chunk> functions = new HashMap<>();
  private final Map<Function, Failure> uncompilable = new HashMap<>();
  private int nesting;

  public CodeCache(Options options, StaticObjects statics) {
    this.options = options;
    this.statics = statics;
  }

  /** Returns code that initializes the object whose address is in slot 0. It is not kept. */
  public Chunk initializer(Expr value) {
    return BytecodeCompiler.initializer(options, statics, value);
  }

  /** Returns a function's bytecode, which is compiled at its first call. */
  public Chunk function(Function function) {
    Chunk chunk = functions.get(function);
    if (chunk == null) {
      Stmt body = body(function);
      if (uncompilable.containsKey(function)) {
        throw uncompilable.get(function);
      }
      try {
        chunk = BytecodeCompiler.function(options, statics, function, body);
      } catch (Failure failure) {
        // Compiling takes no steps, so each caller must not try again.
        uncompilable.put(function, failure);
        throw failure;
      }
      functions.put(function, chunk);
    }
    return chunk;
  }

  private Stmt body(Function function) {
    if (options.cxx && !function.is(Declaration.Trait.CONSTEXPR)) {
      throw new Failure(Kind.INVALID_CALL, "'%s' is not constexpr", function.name());
    } else if (function.is(Declaration.Trait.WEAK)) {
      throw new Failure(Kind.INVALID_CALL, "the linker may replace the weak '%s'", function.name());
    } else if (nesting >= MAX_NESTING) {
      throw new Failure(
          Kind.CALL_DEPTH_LIMIT,
          "more than %s function bodies are being built at once",
          MAX_NESTING);
    }
    nesting++;
    try {
      return function
          .body()
          .orElseThrow(
              () -> new Failure(Kind.INVALID_CALL, "'%s' is not defined", function.name()));
    } catch (IllegalArgumentException fault) {
      Failure failure =
          new Failure(
              Kind.INVALID_PROGRAM,
              "in '%s': %s",
              function.name(),
              String.valueOf(fault.getMessage()));
      throw failure.at(
          fault instanceof AstException positioned ? positioned.position() : function.position());
    } finally {
      nesting--;
    }
  }
}
