package org.constir.frontend.eval.ops;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Order;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Linking;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Moves, narrows and compares pointers. */
public record Addresses(EvalState state) {

  /** Wraps an offset to a width: with a sign after a symbol, and without one as a bare number. */
  static Pointer wrapped(@Nullable Region region, long offset, CType type) {
    int slack = Math.max(0, Long.SIZE - Types.width(type));
    return new Pointer(
        region, region == null ? offset << slack >>> slack : offset << slack >> slack);
  }

  Pointer index(Pointer pointer, CType type, BigInteger index) {
    BigInteger offset =
        index
            .multiply(BigInteger.valueOf(Types.stride(type)))
            .add(BigInteger.valueOf(pointer.offset()));
    Region region = pointer.region();
    if (state.strict && index.signum() != 0) {
      if (region == null) {
        throw new Failure(Kind.NULL_POINTER, "arithmetic on %s", pointer);
      } else if (offset.compareTo(BigInteger.valueOf(region.start)) < 0
          || offset.compareTo(BigInteger.valueOf(region.end)) > 0) {
        throw new Failure(
            Kind.OUT_OF_BOUNDS,
            "%s + %s is outside its array of %s elements",
            pointer,
            index,
            (region.end - region.start) / Math.max(1, Types.stride(type)));
      }
    }
    return wrapped(region, offset.longValue(), type);
  }

  /** Returns the region of a pointer that, in strict mode, must point to an object of some size. */
  private static Region object(Pointer pointer, long size, String use) {
    Region region = pointer.region();
    if (region == null) {
      throw new Failure(Kind.NULL_POINTER, use + " of %s", pointer);
    } else if (pointer.offset() > region.end - size) {
      throw new Failure(Kind.OUT_OF_BOUNDS, use + " of %s, which is past the end", pointer);
    }
    return region;
  }

  private Pointer moved(Pointer pointer, long bytes) {
    return wrapped(pointer.region(), pointer.offset() + bytes, state.options.addressType);
  }

  public Pointer field(Pointer record, CField field) {
    if (!state.strict) {
      return moved(record, field.offset());
    }
    Region parent = object(record, field.owner().size(), "a member");
    return new Pointer(parent.member(record.offset(), field), record.offset() + field.offset());
  }

  public Pointer decay(Pointer array, CArray type) {
    if (!state.strict) {
      return array;
    }
    Region parent = object(array, type.isComplete() ? type.size() : 0, "an element");
    return new Pointer(parent.elements(array.offset(), type), array.offset());
  }

  public Pointer lane(Pointer whole, CType type, BigInteger index) {
    if (index.signum() < 0 || index.compareTo(BigInteger.valueOf(Types.laneCount(type))) >= 0) {
      throw new Failure(Kind.OUT_OF_BOUNDS, "'%s' has no lane %s", type, index);
    }
    if (state.strict) {
      object(whole, type.size(), "a lane");
    }
    return moved(whole, index.longValueExact() * Types.lane(type).size());
  }

  public Pointer bind(Pointer pointer, CType type) {
    if (pointer.isNull(state.options.addressType)) {
      state.undefinedSilently(
          new Failure(Kind.NULL_POINTER, "a reference to '%s' is bound to a null pointer", type));
    } else if (state.strict && type.isComplete()) {
      object(pointer, type.size(), "a referent");
    }
    return pointer;
  }

  public void checkNotNull(Pointer pointer) {
    if (state.strict && pointer.isNull(state.options.addressType)) {
      throw new Failure(Kind.NULL_POINTER, "a null pointer is dereferenced");
    }
  }

  /** Converts a pointer to an object of one class to its base or to a derived class. */
  Pointer rebase(Pointer pointer, CRecord from, CRecord to) {
    if (from.unqualified().equals(to.unqualified())) {
      return pointer;
    }
    state.meter.work(Cost.BASE_CONVERSION);
    List<List<CRecord.Base>> paths = from.pathsTo(to);
    if (!state.strict) {
      return moved(pointer, paths.isEmpty() ? -to.offsetOf(from) : from.offsetOf(to));
    }
    Region region = object(pointer, from.size(), "a base or derived class");
    long offset = pointer.offset();
    if (!paths.isEmpty()) {
      for (CRecord.Base base : paths.get(0)) {
        offset += base.offset();
        region = new Region(region, base.type(), offset, offset + base.type().size(), null, true);
      }
      return new Pointer(region, offset);
    }
    while (region.isBase) {
      region = requireNonNull(region.parent);
      if (Types.element(region.type).unqualified().equals(to.unqualified())) {
        return new Pointer(region, offset - to.offsetOf(from));
      }
    }
    throw new Failure(Kind.INVALID_CAST, "an object of type '%s' is not a '%s'", region.type, to);
  }

  /** Returns the part of an object that a member pointer's member belongs to. */
  public Pointer ownerOf(MemberPointer member, Pointer object, CType type) {
    if (member.isNull()) {
      throw new Failure(Kind.NULL_POINTER, "use of a null member pointer");
    }
    if (state.strict) {
      object(object, type.size(), "a member");
    }
    return rebase(object, (CRecord) type, member.owner());
  }

  boolean isTrue(Pointer pointer, CType type) {
    Block block = pointer.block();
    if (block != null && block.isWeak()) {
      throw new Failure(Kind.UNKNOWN_ADDRESS, "the address of the weak '%s' may be null", block);
    }
    return !pointer.isNull(type);
  }

  /** Returns the distance in bytes between two pointers into one object. */
  long distance(Pointer a, Pointer b) {
    Region left = a.region();
    Region right = b.region();
    if (a.block() != b.block()
        || (state.strict && left != null && right != null && !left.isSameArray(right))) {
      throw new Failure(Kind.UNRELATED_POINTERS, "%s and %s are not in the same array", a, b);
    }
    return a.offset() - b.offset();
  }

  /** Returns an {@link Order}, which for equality may only be "unordered". */
  int compare(Pointer a, Pointer b, boolean equality) {
    if (a.block() == b.block()) {
      return Order.of(
          a.region() == null
              ? Long.compareUnsigned(a.offset(), b.offset())
              : Long.compare(a.offset(), b.offset()));
    }
    if (!equality) {
      throw new Failure(Kind.UNRELATED_POINTERS, "the order of %s and %s is unspecified", a, b);
    }
    if (mayCoincide(a, b) || mayCoincide(b, a)) {
      throw new Failure(
          Kind.UNKNOWN_ADDRESS, "whether %s equals %s is not known before linking", a, b);
    }
    return Order.UNORDERED;
  }

  private boolean mayCoincide(Pointer a, Pointer b) {
    Block block = a.block();
    Block other = b.block();
    if (block == null) {
      return a.offset() != 0;
    } else if (block.isWeak() || other == null) {
      return block.isWeak();
    } else if (Linking.mayBeOne(block, other)) {
      return true;
    } else if (block.origin instanceof Origin.Text first
        && other.origin instanceof Origin.Text second) {
      state.meter.work(Cost.stringOverlapCheck(block.size() + other.size()));
      long unit = Types.element(block.type()).size();
      return unit != Types.element(other.type()).size()
          || mayOverlap(
              first.literal().units(), second.literal().units(), (a.offset() - b.offset()) / unit);
    }
    boolean outside = a.offset() < 0 || a.offset() > block.size();
    return outside || block.size() == 0 || (a.offset() == block.size() && b.offset() == 0);
  }

  /** Whether the linker could put {@code second} at an index of {@code first}, sharing storage. */
  private static boolean mayOverlap(int[] first, int[] second, long shift) {
    return shift >= 0
        && shift <= first.length + 1L
        && IntStream.rangeClosed(0, (int) Math.min(first.length - shift, second.length))
            .allMatch(i -> unitAt(first, (int) shift + i) == unitAt(second, i));
  }

  private static int unitAt(int[] units, int index) {
    return index < units.length ? units[index] : 0;
  }
}
