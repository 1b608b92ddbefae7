package org.constir.frontend.eval;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.Block.Storage;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.COpaque;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** What evaluations share: the compiled functions, and the static objects with their values. */
final class Program {
  /** A lazy body may evaluate an array size that calls a lazy body, on the Java stack. */
  private static final int MAX_NESTING = 32;

  final Target target;
  final Limits limits;
  final boolean bigEndian;
  final CType addressType;
  final Symbols symbols;
  final StepBudget budget = new StepBudget();

  private final boolean cxx;
  private final boolean strict;
  private final Map<Object, Block> blocks = new HashMap<>();
  private final Map<Function, Chunk> functions = new HashMap<>();
  private final Map<CType, Boolean> hiddenValues = new HashMap<>();
  private final Map<CType, Boolean> mutableMembers = new HashMap<>();
  private final Map<Function, Failure> uncompilable = new HashMap<>();
  private @Nullable NamedTypes namedTypes;
  private long serial;
  private int nesting;

  Program(Context context, Target target, Language language, boolean strict, Limits limits) {
    this.target = target;
    this.limits = limits;
    this.bigEndian = target.layout().isBigEndian();
    this.addressType = target.voidType().pointer();
    this.cxx = language == Language.CXX;
    this.strict = strict;
    this.symbols = new Symbols(this, context);
  }

  boolean isCxx() {
    return cxx;
  }

  boolean isStrict() {
    return strict;
  }

  void shapeForText() {
    checkState(serial == 0 && blocks.isEmpty(), "the evaluator has already been used");
    namedTypes = new NamedTypes(symbols.context());
  }

  boolean isShapedForText() {
    return namedTypes != null;
  }

  /** Returns the IR type that results give to an object in memory, or to a function. */
  Type irType(CType type) {
    if (namedTypes != null) {
      return namedTypes.of(type);
    }
    return type instanceof CFunction ? type.irType() : type.memoryType();
  }

  long nextSerial() {
    return serial++;
  }

  /** Returns whether an object of the type holds something that zero bytes cannot stand for. */
  boolean needsHiddenValues(CType type) {
    return hiddenValues.computeIfAbsent(type, whole -> Types.contains(whole, Program::isHidden));
  }

  boolean hasMutableMember(CType type) {
    return mutableMembers.computeIfAbsent(type, Types::hasMutableMember);
  }

  static Failure hiddenValues(CType type) {
    return new Failure(
        Kind.UNSUPPORTED,
        "'%s' holds a virtual table pointer, a handle or a null that is not zero",
        type);
  }

  private static boolean isHidden(CType type) {
    return type instanceof COpaque
        || (type instanceof CRecord record && record.isPolymorphic())
        || (type instanceof CPointer && Types.nullAddress(type) != 0);
  }

  static long sizeOf(Expr value) {
    return value instanceof Expr.InitList list
        ? list.size()
        : value.type().isComplete() ? value.type().size() : 0;
  }

  Block block(Declaration declaration) {
    return refreshed(
        blocks.computeIfAbsent(
            declaration, unused -> new Block(declaration, Storage.STATIC, declaration.type(), 1)));
  }

  /** Brings a variable's block up to date with the declarations made since it was first named. */
  Block refreshed(Block block) {
    if (block.origin instanceof Variable variable && block.contents == null) {
      CType type = variable.objectType();
      block.whole.type = type;
      block.whole.end =
          type.isComplete()
              ? Math.max(type.size(), variable.initializer().map(Program::sizeOf).orElse(0L))
              : Block.UNKNOWN_SIZE;
    } else if (block.tentative
        && block.origin instanceof Variable variable
        && variable.initializer().isPresent()) {
      // The zero has been handed out, so neither it nor the new value can be right for everyone.
      Failure late =
          new Failure(
              Kind.INVALID_PROGRAM, "'%s' got an initializer after it was taken for zero", block);
      block.evaluation = refusal(block, late, variable.initializer().orElseThrow().position());
      block.tentative = false;
    }
    return block;
  }

  Block block(Expr.StringLiteral literal) {
    return blocks.computeIfAbsent(literal, unused -> stringBlock(literal));
  }

  private Block stringBlock(Expr.StringLiteral literal) {
    CType type = literal.type().qualified(Qualifiers.CONST);
    Block block = new Block(literal, Storage.STATIC, type, type.size());
    Meter free = new Meter(new Limits(Long.MAX_VALUE, 0, Long.MAX_VALUE));
    block.contents = new Contents(type.size(), false, free);
    Page page = requireNonNull(block.contents.dense);
    int size = (int) Types.element(type).size();
    int[] units = literal.units();
    for (int i = 0; i <= units.length; i++) {
      page.write(i * size, size, i < units.length ? units[i] : 0, bigEndian);
    }
    block.openPage = page;
    return block;
  }

  /** Returns a function's bytecode, which is compiled at its first call. */
  Chunk code(Function function) {
    Chunk chunk = functions.get(function);
    if (chunk == null) {
      Stmt body = body(function);
      if (uncompilable.containsKey(function)) {
        throw uncompilable.get(function);
      }
      try {
        chunk = BytecodeCompiler.function(this, function, body);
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
    if (cxx && !function.is(Declaration.Trait.CONSTEXPR)) {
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

  Evaluation evaluate(Expr value, boolean strictly) {
    return run(new Block(value, Storage.STATIC, value.type(), sizeOf(value)), value, strictly);
  }

  /** Returns the outcome of a variable's initializer, which runs once. */
  Evaluation evaluate(Variable variable) {
    Block block = block(variable);
    if (block.evaluation != null) {
      return block.evaluation;
    } else if (!variable.isDefined() || block.contents != null) {
      return refusal(
          block,
          new Failure(Kind.UNDEFINED_VARIABLE, "the value of '%s' is unknown", block),
          variable.position());
    } else if (!block.type().isComplete()) {
      return refusal(
          block,
          new Failure(Kind.INVALID_PROGRAM, "'%s' has an incomplete type", variable),
          variable.position());
    }
    block.tentative = variable.initializer().isEmpty();
    return run(block, initializer(variable), isStrict(variable));
  }

  private boolean isStrict(Variable variable) {
    return strict || variable.is(Declaration.Trait.CONSTEXPR);
  }

  Expr initializer(Variable variable) {
    if (variable.initializer().isEmpty() && !variable.objectType().isComplete()) {
      throw new Failure(Kind.INVALID_PROGRAM, "'%s' has an incomplete type", variable);
    }
    return variable
        .initializer()
        .orElseGet(
            () ->
                AstBuilder.of(target, Language.C, unused -> BigInteger.ZERO)
                    .at(variable.position())
                    .zero(variable.objectType()));
  }

  /** Runs an initializer, and before it goes on, those of the variables that it reads. */
  private Evaluation run(Block result, Expr value, boolean strictly) {
    Deque<Machine> waiting = new ArrayDeque<>();
    start(waiting, result, value, strictly);
    while (!waiting.isEmpty()) {
      Machine machine = waiting.element();
      EvalDiagnostic diagnostic = null;
      // A lazy body may start an evaluation within another.
      Meter outer = budget.switchTo(machine.meter);
      try {
        machine.run();
        Results.check(machine);
      } catch (Suspension suspension) {
        Variable variable = (Variable) refreshed(suspension.needed).origin;
        start(waiting, suspension.needed, initializer(variable), isStrict(variable));
        continue;
      } catch (Failure failure) {
        diagnostic = machine.describe(failure);
      } finally {
        budget.switchTo(outer);
      }
      waiting.pop();
      machine.memory.statics().forEach(block -> block.serial = Block.FROZEN);
      long steps = limits.steps() - machine.meter.stepsLeft;
      machine.result.evaluation =
          new Evaluation(symbols, machine.result, diagnostic, machine.warnings, steps);
    }
    return requireNonNull(result.evaluation);
  }

  private void start(Deque<Machine> waiting, Block result, Expr value, boolean strictly) {
    try {
      waiting.push(new Machine(this, strictly, BytecodeCompiler.initializer(this, value), result));
    } catch (Failure failure) {
      result.evaluation = refusal(result, failure, value.position());
    }
  }

  private Evaluation refusal(Block block, Failure failure, SourcePosition position) {
    return new Evaluation(symbols, block, failure.toDiagnostic(position, List.of()), List.of(), 0);
  }
}
