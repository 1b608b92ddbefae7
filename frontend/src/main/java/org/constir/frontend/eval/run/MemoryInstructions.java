package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk.Allocation;
import org.constir.frontend.eval.code.Chunk.Span;
import org.constir.frontend.eval.code.Literal;
import org.constir.frontend.eval.memory.BitCast;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.ops.Addresses;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.number.ApInt;

/** The instructions that make, read and write objects, with all their checks. */
final class MemoryInstructions {
  private final Machine m;
  private final Memory memory;
  private final Addresses addresses;

  MemoryInstructions(Machine m, Addresses addresses) {
    this.m = m;
    this.memory = m.memory;
    this.addresses = addresses;
  }

  void allocate(Allocation allocation, int slot) {
    m.meter.work(Cost.ALLOCATE);
    CType type = allocation.type();
    if (slot >= 0
        && m.references[m.base + slot] instanceof Region old
        && old.block.contents != null) {
      // A jump back to a declaration or a compound literal finds the same object, without a value.
      old.block.contents.reset(0, type.size(), type, false);
      m.push(old.block.start());
      return;
    }
    Block block =
        memory.start(
            new Block(allocation.origin(), allocation.storage(), type, type.size()),
            allocation.maySpread());
    if (slot >= 0) {
      m.set(m.base + slot, 0, block.whole);
    }
    m.push(block.start());
  }

  void load(CType type) {
    m.meter.handle(type);
    m.give(memory.load(m.popPointer(), type), type);
  }

  void store(CType type) {
    Pointer place = m.popPointer();
    Contents contents = memory.forWriting(place, type.size());
    if (Types.isComposite(type)) {
      Pointer source = m.pointerAt(m.sp - 1);
      contents.copy(
          place.offset(),
          Memory.forInitializing(source),
          source.offset(),
          Types.dataSize(type),
          type);
    } else {
      m.meter.handle(type);
      Scalars.write(contents, place.offset(), type, m.pop(type));
      m.sp++;
    }
  }

  void loadBits(CField field) {
    m.meter.work(Cost.BIT_FIELD);
    Pointer place = m.popPointer();
    ApInt value =
        Scalars.readBits(
            memory.forReading(place, field.size()), place.offset() - field.offset(), field);
    if (value == null) {
      throw Memory.uninitialized(requireNonNull(place.block()));
    }
    m.give(Value.of(value), field.type());
  }

  void storeBits(CField field) {
    m.meter.work(Cost.BIT_FIELD);
    Pointer place = m.popPointer();
    ApInt value = m.pop(field.type()).bits();
    Contents contents = memory.forWriting(place, field.size());
    long record = place.offset() - field.offset();
    m.give(Value.of(Scalars.writeBits(contents, record, field, value)), field.type());
  }

  void initialize(CType type, int offset) {
    m.meter.handle(type);
    Value value = m.pop(type);
    Pointer place = m.pointerAt(m.sp - 1);
    Scalars.write(Memory.forInitializing(place), place.offset() + offset, type, value);
  }

  void copy(CType type) {
    Pointer source = m.popPointer();
    Pointer place = m.pointerAt(m.sp - 1);
    Contents contents = memory.forReading(source, type.size());
    memory.checkCopyable(source, type, 1);
    Memory.forInitializing(place)
        .copy(place.offset(), contents, source.offset(), Types.dataSize(type), type);
  }

  void zero(Span span) {
    Pointer place = m.pointerAt(m.sp - 1);
    Memory.forInitializing(place)
        .reset(place.offset() + span.start(), span.end() - span.start(), span.type(), true);
  }

  void bitCast(Expr.Cast e) {
    CType from = e.operand(0).type();
    Pointer source = m.popPointer();
    Pointer place = m.pointerAt(m.sp - 1);
    BitCast cast = new BitCast(m.meter, Memory.forInitializing(place), place.offset());
    cast.copyValue(memory.forReading(source, from.size()), source.offset(), from);
    cast.checkValue(e.type());
  }

  /** In C the bytes stay as they are, to be read as another member. */
  void activate(Pointer union, CField member) {
    CRecord type = member.owner();
    Contents contents = memory.forWriting(union, type.size());
    if (!contents.isActive(union.offset(), member)) {
      if (m.strict) {
        contents.reset(union.offset(), type.size(), type, false);
      }
      contents.activate(union.offset(), member);
    }
  }

  void checkVolatile(Pointer pointer) {
    Block block = pointer.block();
    if (block != null && (m.strict || !memory.owns(block))) {
      throw Memory.volatileAccess(block);
    }
  }

  void allocateOnHeap(Expr.New e) {
    m.meter.work(Cost.NEW);
    CType type = ((CPointer) e.type()).pointee();
    if (e.isArray()) {
      CType lengthType = e.operand(0).type();
      BigInteger length = Types.exact(m.pop(lengthType).bits(), lengthType);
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
            new Block(
                Origin.of(e), e.isArray() ? Storage.HEAP_ARRAY : Storage.HEAP, type, type.size()),
            false);
    if (e.isArray() && e.initializer().isPresent()) {
      block.contents().reset(0, type.size(), type, true);
    }
    m.push(e.isArray() ? addresses.decay(block.start(), (CArray) type) : block.start());
  }

  void delete(Expr.Delete e) {
    CPointer type = (CPointer) e.operand(0).type();
    Pointer pointer = m.popPointer();
    if (!pointer.isNull(type)) {
      memory.delete(pointer, e.isArray(), type.pointee());
    }
    m.push(new Literal(0, null));
  }
}
