package org.constir.frontend.eval.compile;

import java.util.function.Consumer;
import org.constir.frontend.ast.Builtin;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk.CallSite;
import org.constir.frontend.eval.code.Chunk.Label;
import org.constir.frontend.eval.code.Chunk.MathCall;
import org.constir.frontend.eval.code.Chunk.Span;
import org.constir.frontend.eval.code.Literal;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.compile.Locals.Holding;
import org.constir.frontend.eval.compile.Locals.Local;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.ir.ConstantInt;

/** Compiles expressions: their control flow, their accesses and their calls. */
final class ExprCompiler {
  private final Options options;
  private final StaticObjects statics;
  private final Assembler out;
  private final Locals locals;
  private final Consumer<Expr> statements;
  private final OperatorCompiler operators;
  private final InitializerCompiler initializers;
  private final AssignmentCompiler assignments;

  ExprCompiler(
      Options options,
      StaticObjects statics,
      Assembler out,
      Locals locals,
      Consumer<Expr> statements) {
    this.options = options;
    this.statics = statics;
    this.out = out;
    this.locals = locals;
    this.statements = statements;
    this.operators = new OperatorCompiler(options, out, this);
    this.assignments = new AssignmentCompiler(out, locals, this);
    this.initializers = new InitializerCompiler(options, out, locals, this);
  }

  static boolean buildsInPlace(Expr e) {
    return !e.isObject() && Types.isComposite(e.type());
  }

  /** Pushes an object's address or a primitive, or builds a composite at the address on top. */
  void compile(Expr e) {
    out.then(() -> translate(e));
  }

  /** Like {@link #compile}, but builds a composite in a new temporary and pushes its address. */
  void value(Expr e) {
    if (buildsInPlace(e)) {
      out.then(() -> locals.allocate(e));
    }
    compile(e);
  }

  /** Gives the object whose address is on top the value of {@code e}. */
  void initialize(Expr e) {
    compile(e);
    if (e.isObject()) {
      out.emit(e, Opcode.COPY, null, 0, e.type());
    } else if (e.type() instanceof CVoid) {
      out.emit(e, Opcode.POP);
    } else if (!buildsInPlace(e)) {
      out.emit(e, Opcode.INIT, e.type(), 0, null);
    }
  }

  /** Evaluates {@code e} and pushes nothing. */
  void effects(Expr e) {
    out.then(() -> translateEffects(e));
  }

  private void translateEffects(Expr e) {
    if (e instanceof Expr.Cast cast && cast.kind() == CastKind.TO_VOID) {
      effects(e.operand(0));
    } else if (e instanceof Expr.Let) {
      assignments.save(e);
      effects(e.operand(2));
    } else if (e instanceof Expr.Assignment assignment && locals.valueSlot(e.operand(0)) >= 0) {
      assignments.assignSlot(assignment, false);
    } else if (!(e instanceof Expr.Name)) {
      unread(e);
      out.emit(e, Opcode.POP);
    }
  }

  /** Pushes what no access will check. Unlike C, C++ forbids {@code *p} of null even then. */
  void unread(Expr e) {
    value(e);
    if (options.cxx
        && e instanceof Expr.Unary unary
        && unary.operator() == UnaryOperator.DEREFERENCE
        && !(e.operand(0) instanceof Expr.Binary)) {
      out.emit(e, Opcode.CHECK_NOT_NULL);
    }
  }

  private void translate(Expr e) {
    if (e instanceof Expr.IntegerLiteral literal) {
      push(e, Value.of(literal.value()));
    } else if (e instanceof Expr.FloatLiteral literal) {
      push(e, Value.of(literal.value()));
    } else if (e instanceof Expr.Cast cast) {
      operators.cast(cast);
    } else if (e instanceof Expr.Binary binary) {
      operators.binary(binary);
    } else if (e instanceof Expr.Unary unary) {
      operators.unary(unary);
    } else if (e instanceof Expr.Name name) {
      name(name);
    } else if (e instanceof Expr.StringLiteral literal) {
      out.emit(e, Opcode.GLOBAL, null, 0, statics.block(literal));
    } else if (e instanceof Expr.Conditional) {
      conditional(e);
    } else if (e instanceof Expr.Let) {
      assignments.save(e);
      compile(e.operand(2));
    } else if (e instanceof Expr.Saved) {
      assignments.recall(e);
    } else if (e instanceof Expr.Assignment assignment) {
      assignments.assign(assignment);
    } else if (e instanceof Expr.Member member) {
      member(member);
    } else if (e instanceof Expr.Call call) {
      call(call);
    } else if (e instanceof Expr.Temporary) {
      locals.allocate(e);
      initialize(e.operand(0));
    } else if (e instanceof Expr.Zero || e instanceof Expr.InitList) {
      initializers.list(e);
    } else {
      translateRare(e);
    }
  }

  private void translateRare(Expr e) {
    if (e instanceof Expr.Precomputed host) {
      precomputed(host);
    } else if (e instanceof Expr.FieldPointer pointer) {
      push(e, new MemberPointer(pointer.field(), null));
    } else if (e instanceof Expr.MethodPointer pointer) {
      push(e, new MemberPointer(null, pointer.method()));
    } else if (e instanceof Expr.BuiltinCall call) {
      builtin(call);
    } else if (e instanceof Expr.New allocation) {
      initializers.allocation(allocation);
    } else if (e instanceof Expr.Statements) {
      statements.accept(e);
    } else if (e instanceof Expr.NonConstant construct) {
      fail(
          e,
          new Failure(
              Kind.NON_CONSTANT_CONSTRUCT,
              "%s cannot be part of a constant",
              construct.description()));
    } else if (e instanceof Expr.Lane) {
      general(e, Opcode.LANE);
    } else if (e instanceof Expr.Shuffle) {
      general(e, Opcode.SHUFFLE);
    } else if (e instanceof Expr.IndirectMember) {
      general(e, Opcode.MEMBER);
    } else {
      general(e, e instanceof Expr.Binding ? Opcode.BIND : Opcode.DELETE);
    }
  }

  /** Evaluates the operands in order, for an instruction that reads the rest from the node. */
  void general(Expr e, Opcode opcode) {
    e.children().forEach(operand -> value((Expr) operand));
    int operands = e.children().size() + (buildsInPlace(e) ? 1 : 0);
    out.emit(e, opcode, e.isObject() ? null : e.type(), operands, e);
  }

  void push(Expr e, Value value) {
    Literal literal = Literal.of(value, Types.plain(e.type()));
    boolean small =
        literal.reference() == null
            && literal.number() == (int) literal.number()
            && !(value instanceof Value.Real);
    if (small) {
      out.emit(e, Opcode.CONST, e.type(), (int) literal.number(), null);
    } else {
      out.emit(e, Opcode.PUSH, e.type(), 0, literal);
    }
  }

  void fail(Expr e, Failure failure) {
    out.emit(e, Opcode.FAIL, null, 0, failure);
    if (buildsInPlace(e)) {
      out.emit(e, Opcode.POP);
    }
  }

  private void name(Expr.Name e) {
    Declaration declaration = e.declaration();
    Local local = locals.find(declaration);
    if (local == null) {
      out.emit(e, Opcode.GLOBAL, null, 0, statics.block(declaration));
      if (declaration.type() instanceof CReference) {
        out.emit(e, Opcode.LOAD, declaration.type(), 0, null);
      }
    } else if (local.holding() == Holding.BLOCK) {
      out.emit(e, Opcode.LOCAL, null, local.slot(), Locals.allocation((Variable) declaration));
    } else {
      out.emit(e, Opcode.GET, null, local.slot(), declaration);
    }
  }

  /** Compiles {@code e}, which is the value of {@code object}. */
  void read(Expr e, Expr object) {
    int slot = locals.valueSlot(object);
    if (slot >= 0) {
      out.emit(e, Opcode.GET, e.type(), slot, ((Expr.Name) object).declaration());
      return;
    }
    if (e.type() instanceof CArray) {
      // Only a string initializes an array, and the two may differ in length.
      out.emit(e, Opcode.ZERO, null, 0, Span.of(e));
    }
    compile(object);
    if (!buildsInPlace(e)) {
      load(e, object, e.type());
      return;
    }
    checkVolatile(e, object);
    out.emit(
        e,
        Opcode.COPY,
        null,
        0,
        e.type().size() <= object.type().size() ? e.type() : object.type());
  }

  void load(Expr at, Expr object, CType type) {
    checkVolatile(at, object);
    CField bits = object.bitField().orElse(null);
    out.emit(at, bits == null ? Opcode.LOAD : Opcode.LOAD_BITS, type, 0, bits);
  }

  void checkVolatile(Expr at, Expr object) {
    if (object.type().qualifiers().isVolatile()) {
      out.emit(at, Opcode.CHECK_VOLATILE);
    }
  }

  private void conditional(Expr e) {
    Label otherwise = new Label();
    Label end = new Label();
    value(e.operand(0));
    out.jump(e, Opcode.JUMP_UNLESS, otherwise);
    compile(e.operand(1));
    out.jump(e, Opcode.JUMP, end);
    out.bind(otherwise);
    compile(e.operand(2));
    out.bind(end);
  }

  private void member(Expr.Member e) {
    CField field = e.field();
    compile(e.operand(0));
    if (assignments.activates(e)) {
      out.emit(e, Opcode.ACTIVATE, null, 0, field);
    }
    int offset = field.offset() == (int) field.offset() ? (int) field.offset() : -1;
    out.emit(e, Opcode.FIELD, null, offset, field);
    if (field.type() instanceof CReference) {
      out.emit(e, Opcode.LOAD, field.type(), 0, null);
    }
  }

  private void call(Expr.Call e) {
    Expr callee = e.operand(0);
    Function direct =
        callee instanceof Expr.Cast
                && callee.operand(0) instanceof Expr.Name name
                && name.declaration() instanceof Function function
                && Types.isCallableAs(function, e.signature())
            ? function
            : null;
    int pointer = direct == null ? out.newSlot() : -1;
    if (direct == null) {
      value(callee);
      out.emit(e, Opcode.SET, callee.type(), pointer, null);
    }
    e.children().stream().skip(1).forEach(argument -> value((Expr) argument));
    Builtin math = direct == null || options.cxx ? null : direct.mathBuiltin().orElse(null);
    if (math != null) {
      out.emit(e, Opcode.CALL_MATH, e.type(), e.children().size() - 1, new MathCall(e, math));
      return;
    }
    if (direct == null) {
      out.emit(e, Opcode.GET, callee.type(), pointer, null);
    }
    int arguments = e.children().size() - (buildsInPlace(e) ? 0 : 1);
    Opcode opcode = direct == null ? Opcode.CALL_INDIRECT : Opcode.CALL;
    out.emit(e, opcode, null, arguments, new CallSite(e, direct));
  }

  private void builtin(Expr.BuiltinCall e) {
    Label failed = new Label();
    if (e.builtin() == Builtin.CONSTANT_P) {
      out.jump(e, Opcode.PROBE, failed);
    }
    general(e, Opcode.BUILTIN);
    out.bind(failed);
  }

  private void precomputed(Expr.Precomputed e) {
    if (e.value() instanceof ConstantInt number
        && (e.type() instanceof CIntegral || e.type() instanceof CFixedPoint)) {
      push(e, Value.of(number.value().truncate(Types.width(e.type()))));
    } else if (Types.contains(e.type(), CMemberPointer.class::isInstance)) {
      fail(
          e,
          new Failure(
              Kind.UNSUPPORTED,
              "a precomputed '%s' does not say which member it points to",
              e.type()));
    } else {
      inMemory(e, () -> out.emit(e, Opcode.PRECOMPUTED));
    }
  }

  /** Compiles a value that {@code fill} writes at the address on top, even if it is primitive. */
  void inMemory(Expr e, Runnable fill) {
    if (buildsInPlace(e)) {
      fill.run();
    } else {
      locals.allocate(e);
      fill.run();
      out.emit(e, Opcode.LOAD, e.type(), 0, null);
    }
  }
}
