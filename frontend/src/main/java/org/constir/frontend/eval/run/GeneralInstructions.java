package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.Builtin;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk.Allocation;
import org.constir.frontend.eval.code.Chunk.CallSite;
import org.constir.frontend.eval.code.Chunk.MathCall;
import org.constir.frontend.eval.code.Chunk.Span;
import org.constir.frontend.eval.code.Instruction;
import org.constir.frontend.eval.code.Literal;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.code.SwitchTable;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Suspension;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.ops.Addresses;
import org.constir.frontend.eval.ops.Arithmetic;
import org.constir.frontend.eval.ops.BuiltinCalls;
import org.constir.frontend.eval.ops.Casts;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CType;

/**
 * Executes any instruction in full, on boxed values. An instruction reads memory before it changes
 * anything but the stack pointer, so that it can start again after a {@link Suspension}.
 */
final class GeneralInstructions {

  private final Machine m;
  private final MemoryInstructions objects;
  private final Addresses addresses;
  private final Arithmetic arithmetic;
  private final Casts casts;
  private final BuiltinCalls builtins;
  private final EntryInstructions entries;

  GeneralInstructions(Machine m) {
    this.m = m;
    this.addresses = new Addresses(m);
    this.objects = new MemoryInstructions(m, addresses);
    this.arithmetic = new Arithmetic(m, addresses);
    this.casts = new Casts(m, addresses);
    this.builtins = new BuiltinCalls(m);
    this.entries = new EntryInstructions(m, arithmetic, casts);
  }

  void execute(long word) {
    int sp = m.sp;
    m.meter.work(Cost.GENERAL);
    try {
      dispatch(Opcode.of(word), Instruction.operand(word));
    } catch (Suspension suspension) {
      m.sp = sp;
      m.pc--;
      throw suspension;
    }
  }

  private <T> T data(Class<T> kind) {
    return kind.cast(requireNonNull(m.chunk.data[m.pc - 1]));
  }

  private CType type() {
    return requireNonNull(m.chunk.types[m.pc - 1]);
  }

  private void dispatch(Opcode opcode, int operand) {
    switch (opcode) {
      case GET ->
          throw Memory.uninitialized(
              m.chunk.data[m.pc - 1] instanceof Variable variable
                  ? variable.name()
                  : "a local variable");
      case FAIL -> throw data(Failure.class);
      case PUSH -> m.push(data(Literal.class));
      case DROP -> m.sp -= operand;
      case PROBE -> m.startProbe(operand);
      case SWITCH ->
          m.pc = data(SwitchTable.class).target(Types.exact(m.pop(type()).bits(), type()));
      case CALL_INDIRECT -> callIndirect(data(CallSite.class), operand);
      case CALL_MATH -> callMath(data(MathCall.class), operand);
      case GLOBAL -> m.push(m.statics.refreshed(data(Block.class)).start());
      case FIELD -> m.push(addresses.field(m.popPointer(), data(CField.class)));
      case DECAY ->
          m.push(addresses.decay(m.popPointer(), (CArray) data(Expr.class).operand(0).type()));
      case PART -> m.push(m.popPointer().plus(data(Long.class)));
      case ALLOCATE, LOCAL -> objects.allocate(data(Allocation.class), operand);

      case LOAD -> objects.load(type());
      case STORE -> objects.store(type());
      case LOAD_BITS -> objects.loadBits(data(CField.class));
      case STORE_BITS -> objects.storeBits(data(CField.class));
      case INIT -> objects.initialize(type(), operand);
      case SCATTER -> entries.scatter(data(List.class), type());
      case TABLE -> entries.table(data(InitRun.class));
      case COPY -> objects.copy(data(CType.class));
      case ZERO -> objects.zero(data(Span.class));
      case BIT_CAST -> objects.bitCast(data(Expr.Cast.class));
      case CHECK_NOT_NULL -> addresses.checkNotNull(m.pointerAt(m.sp - 1));
      case ACTIVATE -> objects.activate(m.pointerAt(m.sp - 1), data(CField.class));
      case CHECK_VOLATILE -> objects.checkVolatile(m.pointerAt(m.sp - 1));
      case NEW -> objects.allocateOnHeap(data(Expr.New.class));
      case DELETE -> objects.delete(data(Expr.Delete.class));
      case PRECOMPUTED ->
          HostConstants.write(m, data(Expr.Precomputed.class), m.pointerAt(m.sp - 1));
      default -> compute(data(Expr.class));
    }
  }

  /** Computes an operator, a cast or a builtin, whichever instruction stands for it. */
  private void compute(Expr e) {
    Value[] operands = new Value[e.children().size()];
    for (int i = operands.length - 1; i >= 0; i--) {
      Expr operand = e.operand(i);
      if (!operand.isObject()) {
        m.meter.handle(operand.type());
      }
      operands[i] = operand.isObject() ? m.popPointer() : m.pop(operand.type());
    }
    if (!e.isObject()) {
      m.meter.handle(e.type());
    }
    Value result;
    if (e instanceof Expr.Binary binary) {
      result = arithmetic.binary(binary, operands[0], operands[1]);
    } else if (e instanceof Expr.Cast cast) {
      result = casts.convert(cast, operands[0]);
    } else if (e instanceof Expr.Unary unary) {
      result = arithmetic.unary(unary.operator(), unary.type(), operands[0]);
    } else if (e instanceof Expr.BuiltinCall call) {
      if (call.builtin() == Builtin.CONSTANT_P) {
        m.endProbe();
      }
      result = builtins.call(call, List.of(operands));
    } else if (e instanceof Expr.Shuffle shuffle) {
      result = shuffle(shuffle, operands);
    } else if (e instanceof Expr.Lane) {
      result =
          addresses.lane(
              (Pointer) operands[0],
              e.operand(0).type(),
              Types.exact(operands[1].bits(), e.operand(1).type()));
    } else if (e instanceof Expr.IndirectMember) {
      MemberPointer member = (MemberPointer) operands[1];
      result =
          addresses.field(
              addresses.ownerOf(member, (Pointer) operands[0], e.operand(0).type()),
              requireNonNull(member.field()));
    } else {
      result = addresses.bind((Pointer) operands[0], e.operand(0).type());
    }

    m.give(result, e.type());
  }

  private static Value shuffle(Expr.Shuffle e, Value[] vectors) {
    List<Value> sources = new ArrayList<>();
    Stream.of(vectors).forEach(vector -> sources.addAll(vector.lanes()));
    if (e.lanes().contains(-1)) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a shuffle leaves a lane undefined");
    }
    return Value.of(e.lanes().stream().map(sources::get).toList());
  }

  private void callMath(MathCall site, int count) {
    Value[] arguments = new Value[count];
    for (int i = count - 1; i >= 0; i--) {
      arguments[i] = m.pop(site.call().operand(i + 1).type());
    }
    CType result = site.call().type();
    m.give(builtins.callMath(site.builtin(), result, List.of(arguments)), result);
  }

  private void callIndirect(CallSite site, int count) {
    Value callee = m.pop(site.call.operand(0).type());
    Function function;
    if (callee instanceof MemberPointer member) {
      int self = m.sp - (site.call.children().size() - 1);
      Pointer object = addresses.ownerOf(member, m.pointerAt(self), site.call.operand(1).type());
      if (m.strict) {
        m.memory.checkCallable(object);
      }
      m.set(self, object.offset(), object.region());
      function = requireNonNull(member.method());
    } else {
      function = functionAt((Pointer) callee);
    }
    if (function != site.function) {
      m.meter.work(Cost.SIGNATURE_CHECK);
      if (!Types.isCallableAs(function, site.call.signature())) {
        throw new Failure(
            Kind.INVALID_CALL, "'%s' is called as a '%s'", function, site.call.signature());
      }
      site.function = function;
    }
    m.call(m.functions.of(function), count);
  }

  private static Function functionAt(Pointer pointer) {
    Block block = pointer.block();
    if (block != null
        && pointer.offset() == 0
        && block.declaration() instanceof Function function) {
      return function;
    }
    throw block == null && pointer.offset() == 0
        ? new Failure(Kind.NULL_POINTER, "call of a null pointer")
        : new Failure(Kind.INVALID_CALL, "call of %s, which is no function with a body", pointer);
  }
}
