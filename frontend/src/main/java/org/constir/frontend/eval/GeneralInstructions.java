package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.Block.Storage;
import org.constir.frontend.eval.Chunk.Allocation;
import org.constir.frontend.eval.Chunk.CallSite;
import org.constir.frontend.eval.Chunk.Literal;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.number.ApInt;

/**
 * Executes any instruction in full, on boxed values. An instruction reads memory before it changes
 * anything but the stack pointer, so that it can start again after a {@link Suspension}.
 */
final class GeneralInstructions {
  /** About how many simple instructions take as long as one of these. */
  private static final int COST = 16;

  private final Machine m;
  private final Memory memory;
  private final Addresses addresses;
  private final Arithmetic arithmetic;
  private final Casts casts;
  private final BuiltinCalls builtins;

  GeneralInstructions(Machine m) {
    this.m = m;
    this.memory = m.memory;
    this.addresses = new Addresses(m);
    this.arithmetic = new Arithmetic(m, addresses);
    this.casts = new Casts(m, addresses);
    this.builtins = new BuiltinCalls(m);
  }

  void execute(long word) {
    int sp = m.sp;
    m.meter.work(COST);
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
          m.pc = data(SwitchTable.class).target(Types.exact(Scalars.number(m.pop(type())), type()));
      case CALL_INDIRECT -> callIndirect(data(CallSite.class), operand);
      case GLOBAL -> m.push(m.program.refreshed(data(Block.class)).start());
      case FIELD -> m.push(addresses.field(m.popPointer(), data(CField.class)));
      case DECAY ->
          m.push(addresses.decay(m.popPointer(), (CArray) data(Expr.class).operand(0).type()));
      case PART -> m.push(m.popPointer().plus(data(Long.class)));
      case ALLOCATE, LOCAL -> allocate(data(Allocation.class), operand);
      case RELEASE -> m.release(operand);
      case LOAD -> load(type());
      case STORE -> store(type());
      case LOAD_BITS -> loadBits(data(CField.class));
      case STORE_BITS -> storeBits(data(CField.class));
      case INIT -> initialize(type(), operand);
      case SCATTER -> scatter(data(List.class), type());
      case COPY -> copy(data(CType.class));
      case ZERO -> zero(data(Expr.class));
      case ACTIVATE -> activate(m.pointerAt(m.sp - 1), data(CField.class));
      case CHECK_VOLATILE -> checkVolatile(m.pointerAt(m.sp - 1));
      case NEW -> allocateOnHeap(data(Expr.New.class));
      case DELETE -> delete(data(Expr.Delete.class));
      case PRECOMPUTED ->
          HostConstants.write(m, data(Expr.Precomputed.class), m.pointerAt(m.sp - 1));
      default -> compute(data(Expr.class));
    }
  }

  /** Computes an operator, a cast or a builtin, whichever instruction stands for it. */
  private void compute(Expr e) {
    Object[] operands = new Object[e.children().size()];
    for (int i = operands.length - 1; i >= 0; i--) {
      Expr operand = e.operand(i);
      operands[i] = operand.isObject() ? m.popPointer() : m.pop(operand.type());
      if (!operand.isObject()) {
        weigh(operand.type());
      }
    }
    Object result;
    if (e instanceof Expr.Binary binary) {
      result = arithmetic.binary(binary, operands[0], operands[1]);
    } else if (e instanceof Expr.Cast cast) {
      result = casts.convert(cast, operands[0]);
    } else if (e instanceof Expr.Unary unary) {
      result = arithmetic.unary(unary.operator(), unary.type(), operands[0]);
    } else if (e instanceof Expr.BuiltinCall call) {
      result = builtins.call(call, List.of(operands));
    } else if (e instanceof Expr.Shuffle shuffle) {
      result = shuffle(shuffle, operands);
    } else if (e instanceof Expr.Lane) {
      result =
          addresses.lane(
              (Pointer) operands[0],
              e.operand(0).type(),
              Types.exact(Scalars.number(operands[1]), e.operand(1).type()));
    } else if (e instanceof Expr.IndirectMember) {
      MemberPointer member = (MemberPointer) operands[1];
      result =
          addresses.field(
              addresses.ownerOf(member, (Pointer) operands[0], e.operand(0).type()),
              requireNonNull(member.field()));
    } else {
      result = addresses.bind((Pointer) operands[0], e.operand(0).type());
    }
    if (!e.isObject()) {
      weigh(e.type());
    }
    m.give(result, e.type());
  }

  /** Charges for handling a boxed value, by its size. */
  private void weigh(CType type) {
    m.meter.work(
        Types.isUnboxed(type) ? COST / 2 : 4 * type.size() + 2L * COST * Types.laneCount(type));
  }

  private static List<Object> shuffle(Expr.Shuffle e, Object[] vectors) {
    List<Object> sources = new ArrayList<>();
    Stream.of(vectors).forEach(vector -> sources.addAll(Scalars.lanes(vector)));
    if (e.lanes().contains(-1)) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a shuffle leaves a lane undefined");
    }
    return e.lanes().stream().map(sources::get).toList();
  }

  private void callIndirect(CallSite site, int count) {
    Object callee = m.pop(site.call.operand(0).type());
    Function function;
    if (callee instanceof MemberPointer member) {
      int self = m.sp - (site.call.children().size() - 1);
      Pointer object = addresses.ownerOf(member, m.pointerAt(self), site.call.operand(1).type());
      m.numbers[self] = object.offset();
      m.references[self] = object.region();
      function = requireNonNull(member.method());
    } else {
      function = functionAt((Pointer) callee);
    }
    if (function != site.function) {
      m.meter.work(4 * COST);
      if (!function.type().isCompatibleWith(site.call.signature())) {
        throw new Failure(
            Kind.INVALID_CALL, "'%s' is called as a '%s'", function, site.call.signature());
      }
      site.function = function;
      site.code = null;
    }
    m.call(site, count);
  }

  private static Function functionAt(Pointer pointer) {
    Block block = pointer.block();
    if (block != null && pointer.offset() == 0 && block.origin instanceof Function function) {
      return function;
    }
    throw block == null && pointer.offset() == 0
        ? new Failure(Kind.NULL_POINTER, "call of a null pointer")
        : new Failure(Kind.INVALID_CALL, "call of %s, which is no function with a body", pointer);
  }

  private void allocate(Allocation allocation, int slot) {
    m.meter.work(COST);
    if (slot >= 0) {
      m.release(slot);
    }
    CType type = allocation.type();
    Block block =
        memory.start(
            new Block(allocation.origin(), allocation.storage(), type, type.size()),
            allocation.maySpread());
    if (slot >= 0) {
      m.numbers[m.base + slot] = 0;
      m.references[m.base + slot] = block.whole;
    }
    m.push(block.start());
  }

  private void load(CType type) {
    weigh(type);
    m.give(memory.load(m.popPointer(), type), type);
  }

  private void store(CType type) {
    Pointer place = m.popPointer();
    Contents contents = memory.forWriting(place, type.size());
    if (Types.isComposite(type)) {
      Pointer source = m.pointerAt(m.sp - 1);
      contents.copy(
          place.offset(), Memory.forInitializing(source), source.offset(), type.size(), type);
    } else {
      weigh(type);
      Scalars.write(contents, place.offset(), type, m.pop(type));
      m.sp++;
    }
  }

  private void loadBits(CField field) {
    m.meter.work(2 * COST);
    Pointer place = m.popPointer();
    ApInt value =
        Scalars.readBits(
            memory.forReading(place, field.size()), place.offset() - field.offset(), field);
    if (value == null) {
      throw Memory.uninitialized(requireNonNull(place.block()));
    }
    m.give(value, field.type());
  }

  private void storeBits(CField field) {
    m.meter.work(2 * COST);
    Pointer place = m.popPointer();
    ApInt value = Scalars.number(m.pop(field.type()));
    m.give(
        Scalars.writeBits(
            memory.forWriting(place, field.size()), place.offset() - field.offset(), field, value),
        field.type());
  }

  private void initialize(CType type, int offset) {
    weigh(type);
    Object value = m.pop(type);
    Pointer place = m.pointerAt(m.sp - 1);
    Scalars.write(Memory.forInitializing(place), place.offset() + offset, type, value);
  }

  private void scatter(List<?> path, CType type) {
    Object value = Types.isComposite(type) ? m.popPointer() : m.pop(type);
    Pointer place = m.pointerAt(m.sp - 1);
    scatter(Memory.forInitializing(place), place.offset(), path, type, value);
  }

  private void scatter(Contents contents, long offset, List<?> path, CType type, Object value) {
    m.meter.work(COST);
    if (path.isEmpty()) {
      if (Types.isComposite(type) && value instanceof Pointer source) {
        contents.copy(offset, Memory.forInitializing(source), source.offset(), type.size(), type);
      } else {
        Scalars.write(contents, offset, type, value);
      }
      return;
    }
    Step step = (Step) path.get(0);
    CField field = step.field().orElse(null);
    if (field != null && field.owner().isUnion() && !contents.isActive(offset, field)) {
      contents.reset(offset, field.owner().size(), field.owner(), true);
      contents.activate(offset, field);
    }
    if (field != null && field.isBitField()) {
      Scalars.writeBits(contents, offset, field, Scalars.number(value));
    } else if (step.count() > 1
        && path.size() == 1
        && value instanceof ApInt number
        && number.isZero()) {
      contents.fill(
          offset + step.offset(),
          offset + step.offset() + step.count() * type.size(),
          (byte) 0,
          true);
    } else {
      for (long i = 0; i < step.count(); i++) {
        scatter(
            contents,
            offset + step.offset() + (i == 0 ? 0 : i * step.type().size()),
            path.subList(1, path.size()),
            type,
            value);
      }
    }
  }

  private void copy(CType type) {
    Pointer source = m.popPointer();
    Pointer place = m.pointerAt(m.sp - 1);
    Contents contents = memory.forReading(source, type.size());
    if (m.strict
        && m.program.isCxx()
        && !memory.owns(requireNonNull(source.block()))
        && Types.contains(
            type,
            part ->
                part instanceof CRecord record
                    && record.fields().stream().anyMatch(CField::isMutable))) {
      throw new Failure(
          Kind.MUTABLE_READ,
          "copy of '%s', which has a mutable member",
          requireNonNull(source.block()));
    }
    Memory.forInitializing(place)
        .copy(place.offset(), contents, source.offset(), type.size(), type);
  }

  private void zero(Expr value) {
    Pointer place = m.pointerAt(m.sp - 1);
    Memory.forInitializing(place).reset(place.offset(), Program.sizeOf(value), value.type(), true);
  }

  /** In C the bytes stay as they are, to be read as another member. */
  private void activate(Pointer union, CField member) {
    CRecord type = member.owner();
    Contents contents = memory.forWriting(union, type.size());
    if (!contents.isActive(union.offset(), member)) {
      if (m.strict) {
        contents.reset(union.offset(), type.size(), type, false);
      }
      contents.activate(union.offset(), member);
    }
  }

  private void checkVolatile(Pointer pointer) {
    Block block = pointer.block();
    if (block != null && (m.strict || !memory.owns(block))) {
      throw new Failure(Kind.VOLATILE_READ, "read of a volatile object in '%s'", block);
    }
  }

  private void allocateOnHeap(Expr.New e) {
    m.meter.work(4 * COST);
    CType type = ((CPointer) e.type()).pointee();
    if (e.isArray()) {
      CType lengthType = e.operand(0).type();
      BigInteger length = Types.exact(Scalars.number(m.pop(lengthType)), lengthType);
      long given =
          e.initializer().map(value -> ((CArray) value.type()).length().orElseThrow()).orElse(0L);
      BigInteger most =
          BigInteger.valueOf(type.target().maxObjectSize() / Math.max(1, type.size()));
      if (length.compareTo(BigInteger.valueOf(given)) < 0 || length.compareTo(most) > 0) {
        throw new Failure(
            Kind.INVALID_ARRAY_SIZE,
            "cannot allocate an array of %s elements for %s initializers",
            length,
            given);
      }
      type = type.array(length.longValueExact());
    }
    Block block =
        memory.start(
            new Block(e, e.isArray() ? Storage.HEAP_ARRAY : Storage.HEAP, type, type.size()),
            false);
    if (e.isArray() && e.initializer().isPresent()) {
      block.contents().reset(0, type.size(), type, true);
    }
    m.push(e.isArray() ? addresses.decay(block.start(), (CArray) type) : block.start());
  }

  private void delete(Expr.Delete e) {
    CPointer type = (CPointer) e.operand(0).type();
    Pointer pointer = m.popPointer();
    if (!pointer.isNull(type)) {
      memory.delete(pointer, e.isArray(), type.pointee());
    }
    m.push(new Literal(0, null));
  }
}
