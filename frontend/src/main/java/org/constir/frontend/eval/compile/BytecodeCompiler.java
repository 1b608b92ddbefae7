package org.constir.frontend.eval.compile;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk;
import org.constir.frontend.eval.code.Chunk.Label;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.code.SwitchTable;
import org.constir.frontend.eval.compile.Locals.Holding;
import org.constir.frontend.eval.compile.Locals.Local;
import org.constir.frontend.eval.compile.Scopes.Opener;
import org.constir.frontend.eval.compile.Scopes.Scope;
import org.constir.frontend.eval.compile.Scopes.Target;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.jspecify.annotations.Nullable;

/** Compiles one function or initializer, and the statements in it. */
final class BytecodeCompiler {
  private final @Nullable Function function;
  private final Assembler out = new Assembler();
  private final Scopes scopes = new Scopes(out);
  private final Locals locals = new Locals(out, scopes);
  private final ExprCompiler expressions;
  private final Map<String, Target> labels = new HashMap<>();
  private final Map<Stmt.Case, Label> cases = new HashMap<>();

  private BytecodeCompiler(Options options, StaticObjects statics, @Nullable Function function) {
    this.function = function;
    this.expressions = new ExprCompiler(options, statics, out, locals, this::statementExpression);
  }

  static Chunk initializer(Options options, StaticObjects statics, Expr value) {
    BytecodeCompiler compiler = new BytecodeCompiler(options, statics, null);
    Assembler out = compiler.out;
    compiler.locals.extendTemporaries(value);
    out.emit(value, Opcode.GET, out.newSlot());
    compiler.expressions.initialize(value);
    out.emit(value, Opcode.RETURN);
    return compiler.finish(1);
  }

  static Chunk function(Options options, StaticObjects statics, Function function, Stmt body) {
    return new BytecodeCompiler(options, statics, function).body(function, body);
  }

  private Chunk body(Function defined, Stmt body) {
    CType result = defined.type().resultType();
    List<Variable> parameters =
        Stream.concat(defined.self().stream(), defined.parameters().stream()).toList();
    int first = Types.isComposite(result) ? 1 : 0;
    int arguments = first + parameters.size();
    out.slots = arguments;
    locals.findAddressed(body);
    scopes.enter(Opener.BLOCK);
    for (int i = 0; i < parameters.size(); i++) {
      Variable parameter = parameters.get(i);
      int slot = first + i;
      out.then(() -> locals.receive(body, parameter, slot));
    }
    statement(body);
    if (result instanceof CVoid) {
      out.emit(body, Opcode.CONST);
    } else {
      out.emit(
          body,
          Opcode.FAIL,
          null,
          0,
          new Failure(Kind.MISSING_RETURN, "'%s' ends without returning a value", defined.name()));
    }
    out.emit(body, Opcode.RETURN);
    return finish(arguments);
  }

  private Chunk finish(int arguments) {
    out.drain();
    scopes.routeJumps();
    return out.finish(function, arguments);
  }

  private void statement(Stmt s) {
    out.then(() -> translate(s));
  }

  private void translate(Stmt s) {
    if (s instanceof Stmt.Block) {
      scopes.enter(Opener.BLOCK);
      s.children().forEach(child -> statement((Stmt) child));
      scopes.leave(s);
    } else if (s instanceof Stmt.Evaluate) {
      scopes.enter(Opener.FULL_EXPRESSION);
      expressions.effects(s.operand(0));
      scopes.leave(s);
    } else if (s instanceof Stmt.Declare declaration) {
      declare(declaration);
    } else if (s instanceof Stmt.If) {
      branch(s);
    } else if (s instanceof Stmt.Loop loop) {
      loop(loop);
    } else if (s instanceof Stmt.Switch selection) {
      select(selection);
    } else if (s instanceof Stmt.Case label) {
      scopes.markLabel();
      check(s, scopes.current().inSwitch, "a case label outside a switch");
      // An empty range is in no table.
      out.bind(Objects.requireNonNullElseGet(cases.remove(label), Label::new));
    } else if (s instanceof Stmt.Break) {
      scopes.jump(s, required(s, scopes.current().onBreak, "a break outside a loop or a switch"));
    } else if (s instanceof Stmt.Continue) {
      scopes.jump(s, required(s, scopes.current().onContinue, "a continue outside a loop"));
    } else if (s instanceof Stmt.Label label) {
      Target target = target(label.name());
      check(s, target.scope == null, "a second label of the same name");
      scopes.markLabel();
      scopes.bind(target);
    } else if (s instanceof Stmt.Goto jump) {
      scopes.jump(s, target(jump.label()));
    } else {
      leaveFunction((Stmt.Return) s);
    }
  }

  private Target target(String name) {
    return labels.computeIfAbsent(name, unused -> new Target());
  }

  private void declare(Stmt.Declare s) {
    Variable variable = s.variable();
    Local local = locals.declare(variable);
    boolean inMemory = local.holding() == Holding.BLOCK;
    if (inMemory) {
      out.emit(s, Opcode.ALLOCATE, null, local.slot(), Locals.allocation(variable));
    }
    if (s.children().isEmpty()) {
      out.emit(s, inMemory ? Opcode.POP : Opcode.UNSET, inMemory ? 0 : local.slot());
      return;
    }
    locals.extendTemporaries(s.operand(0));
    scopes.enter(Opener.FULL_EXPRESSION);
    if (inMemory) {
      expressions.initialize(s.operand(0));
      out.emit(s, Opcode.POP);
    } else {
      locals.whileInitializing(variable, () -> expressions.value(s.operand(0)));
      out.emit(s, Opcode.SET, variable.type(), local.slot(), variable);
    }
    scopes.leave(s);
  }

  private void fullExpression(Expr e) {
    scopes.enter(Opener.FULL_EXPRESSION);
    expressions.value(e);
    scopes.leave(e);
  }

  private void branch(Stmt s) {
    Label otherwise = new Label();
    Label end = new Label();
    fullExpression(s.operand(0));
    out.jump(s, Opcode.JUMP_UNLESS, otherwise);
    statement(s.statement(1));
    if (!(s.statement(2) instanceof Stmt.Block && s.statement(2).children().isEmpty())) {
      out.jump(s, Opcode.JUMP, end);
    }
    out.bind(otherwise);
    statement(s.statement(2));
    out.bind(end);
  }

  private void loop(Stmt.Loop s) {
    Label body = new Label();
    Label test = new Label();
    Target next = new Target();
    Target end = new Target();
    Scope scope = new Scope(Opener.LOOP_OR_SWITCH);
    scope.onBreak = end;
    scope.onContinue = next;
    scopes.enter(scope);
    if (s.testsFirst()) {
      out.jump(s, Opcode.JUMP, test);
    }
    out.bind(body);
    statement(s.statement(1));
    scopes.bind(next);
    statement(s.statement(2));
    out.bind(test);
    fullExpression(s.operand(0));
    out.jump(s, Opcode.JUMP_IF, body);
    scopes.bind(end);
    scopes.leave(s);
  }

  private void select(Stmt.Switch s) {
    Target end = new Target();
    List<Label> targets = s.arms().stream().map(arm -> caseLabel(arm.label())).toList();
    Label fallback = s.fallback().map(this::caseLabel).orElse(end.label);

    Scope scope = new Scope(Opener.LOOP_OR_SWITCH);
    scope.onBreak = end;
    scope.inSwitch = true;
    fullExpression(s.operand(0));
    out.emit(s, Opcode.SWITCH, s.operand(0).type(), 0, new SwitchTable(s, targets, fallback));
    scopes.enter(scope);
    statement(s.statement(1));
    scopes.bind(end);
    scopes.leave(s);
  }

  private Label caseLabel(Stmt.Case label) {
    return cases.computeIfAbsent(label, unused -> new Label());
  }

  private void leaveFunction(Stmt.Return s) {
    check(s, s.function() == function, "a return outside its function");
    Expr result = s.operand(0);
    if (Types.isComposite(result.type())) {
      out.emit(s, Opcode.GET, 0);
    }
    expressions.compile(result);
    out.emit(s, Opcode.RETURN);
  }

  private void statementExpression(Expr e) {
    if (locals.isStatic()) {
      locals.findAddressed(e);
    }
    int last = e.children().size() - 1;
    scopes.enter(Opener.STATEMENT_EXPRESSION);
    e.children().subList(0, last).forEach(child -> statement((Stmt) child));
    expressions.compile(e.operand(last));
    scopes.leave(e);
  }

  private static <T> T required(Stmt at, @Nullable T value, String fault) {
    check(at, value != null, fault);
    return requireNonNull(value);
  }

  private static void check(Stmt at, boolean holds, String fault) {
    if (!holds) {
      throw new Failure(Kind.INVALID_PROGRAM, fault).at(at.position());
    }
  }
}
