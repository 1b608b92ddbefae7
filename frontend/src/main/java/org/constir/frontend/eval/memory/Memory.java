package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;

/** One evaluation's view of all blocks: it makes its own, and checks every access. */
public final class Memory {
  private final Options options;
  private final StaticObjects shared;
  private final Meter meter;
  private final boolean strict;
  private final long firstSerial;
  private final Set<Block> heap = new LinkedHashSet<>();

  /** The static objects that this evaluation made, its result first. */
  public final List<Block> statics = new ArrayList<>();

  /** Older blocks cannot be written. It is raised while {@code __builtin_constant_p} probes. */
  public long writableFrom;

  public Memory(Options options, StaticObjects shared, Meter meter, boolean strict) {
    this.options = options;
    this.shared = shared;
    this.meter = meter;
    this.strict = strict;
    this.firstSerial = shared.nextSerial();
    this.writableFrom = firstSerial;
  }

  /** Starts the life of a block, whose bytes have no value yet. */
  public Block start(Block block, boolean maySpread) {
    Contents contents = new Contents(block.size(), maySpread, meter);
    block.contents = contents;
    block.serial = shared.nextSerial();
    if (block.storage == Storage.STATIC) {
      statics.add(block);
    } else {
      block.openPage = contents.dense;
      if (block.storage != Storage.AUTOMATIC) {
        heap.add(block);
      }
    }
    return block;
  }

  public void delete(Pointer pointer, boolean array, CType pointee) {
    Block block = pointer.block();
    if (block == null || (block.storage != Storage.HEAP && block.storage != Storage.HEAP_ARRAY)) {
      throw new Failure(Kind.INVALID_DELETE, "delete of %s, which new did not give", pointer);
    } else if (block.contents == null) {
      throw new Failure(Kind.INVALID_DELETE, "delete of %s, which is already deleted", pointer);
    } else if (array != (block.storage == Storage.HEAP_ARRAY)) {
      throw new Failure(
          Kind.INVALID_DELETE,
          "%s of %s, which needs the other form",
          array ? "delete[]" : "delete",
          pointer);
    }
    CType allocated = array ? ((CArray) block.type()).elementType() : block.type();
    if (pointer.offset() != 0 || !allocated.unqualified().equals(pointee.unqualified())) {
      throw new Failure(Kind.INVALID_DELETE, "delete of %s, which is a subobject", pointer);
    }
    checkWritable(block);
    heap.remove(block);
    block.kill();
  }

  public void checkNoLeak() {
    if (!heap.isEmpty()) {
      Block block = heap.iterator().next();
      throw new Failure(Kind.LEAK, "an allocation of '%s' is never deleted", block.type())
          .at(((Origin.Unnamed) block.origin).expression().position());
    }
  }

  public boolean owns(Block block) {
    return block.serial >= firstSerial;
  }

  public Value load(Pointer pointer, CType type) {
    Contents contents = forReading(pointer, type.size());
    Value value = Scalars.read(contents, pointer.offset(), type);
    if (value != null) {
      return value;
    }
    long end = pointer.offset() + type.size();
    if (contents.firstLink(pointer.offset(), end) < end
        || contents.linkAcross(pointer.offset()) >= 0) {
      throw new Failure(
          Kind.UNKNOWN_ADDRESS,
          "the bytes of the address in '%s' are not known before linking",
          requireNonNull(pointer.block()));
    }
    throw uninitialized(requireNonNull(pointer.block()));
  }

  public static Failure uninitialized(Object name) {
    return new Failure(Kind.UNINITIALIZED, "read of uninitialized memory in '%s'", name);
  }

  public Contents forReading(Pointer pointer, long size) {
    Region region = target(pointer, "read");
    Block block = region.block;
    if (block.storage == Storage.STATIC && block.openPage == null) {
      checkReadableStatic(block);
    }
    return checkPlace(pointer, region, size, "read");
  }

  public Contents forWriting(Pointer pointer, long size) {
    Region region = target(pointer, "write");
    if (region.readOnly) {
      throw new Failure(Kind.CONST_WRITE, "write to a const object in '%s'", region.block);
    }
    checkWritable(region.block);
    return checkPlace(pointer, region, size, "write");
  }

  /** Returns the contents of an object under construction, which even if const may be written. */
  public static Contents forInitializing(Pointer pointer) {
    return requireNonNull(pointer.block()).contents();
  }

  private void checkWritable(Block block) {
    if (block.serial < writableFrom) {
      throw new Failure(
          Kind.OUTSIDE_WRITE, "write to '%s', which is outside the evaluation", block);
    }
  }

  private static Region target(Pointer pointer, String access) {
    Region region = pointer.region();
    if (region == null) {
      throw pointer.offset() == 0
          ? new Failure(Kind.NULL_POINTER, access + " through a null pointer")
          : new Failure(Kind.UNKNOWN_ADDRESS, access + " of %s, which is no object", pointer);
    }
    if (region.block.contents == null && region.block.storage != Storage.STATIC) {
      throw new Failure(Kind.DEAD_OBJECT, access + " of '%s' after its lifetime", region.block);
    }
    return region;
  }

  private void checkReadableStatic(Block block) {
    if (block.origin instanceof Origin.Text
        || (owns(block) && (options.cxx || !(block.declaration() instanceof Variable)))) {
      return;
    }
    if (!(block.declaration() instanceof Variable || block.origin instanceof Origin.Unnamed)) {
      throw new Failure(Kind.UNDEFINED_VARIABLE, "read of '%s', whose value is unknown", block);
    }
    CType type = block.type();
    if (type.qualifiers().isVolatile()) {
      throw volatileAccess(block);
    } else if (!type.qualifiers().isConst() && !(type instanceof CReference)) {
      throw new Failure(Kind.NON_CONST_READ, "read of '%s', which is not const", block);
    }
    if (block.declaration() instanceof Variable variable) {
      checkInitializer(shared.refreshed(block), variable);
    }
    block.openPage = block.contents().dense;
  }

  private void checkInitializer(Block block, Variable variable) {
    boolean usable =
        variable.is(Declaration.Trait.CONSTEXPR)
            || variable.type() instanceof CIntegral
            || variable.type() instanceof CReference;
    if (options.strict && options.cxx && !usable) {
      throw new Failure(Kind.NON_CONST_READ, "read of '%s', which is not constexpr", block);
    } else if (variable.initializer().isEmpty() || block.isWeak()) {
      throw new Failure(Kind.UNDEFINED_VARIABLE, "read of '%s', whose value is unknown", block);
    } else if (block.outcome == null) {
      throw block.contents == null
          ? new Suspension(block)
          : new Failure(Kind.UNINITIALIZED, "read of '%s' during its own initialization", block);
    }
    EvalDiagnostic cause = block.outcome.failure();
    if (cause != null) {
      String root =
          cause.kind() == Kind.FAILED_INITIALIZER ? cause.values().get(1) : cause.message();
      throw new Failure(
          Kind.FAILED_INITIALIZER, "the initializer of '%s' is not constant: %s", block, root);
    }
  }

  private Contents checkPlace(Pointer pointer, Region region, long size, String access) {
    Region bounds = strict ? region : region.block.whole;
    if (size < 0 || !bounds.holds(pointer.offset(), size)) {
      throw new Failure(
          Kind.OUT_OF_BOUNDS, access + " of %s bytes at %s, which is out of bounds", size, pointer);
    }
    for (Region part = region; strict && part != null && part.guarded; part = part.parent) {
      meter.work(Cost.MEMBER_CHECK);
      if (part.type.qualifiers().isVolatile()) {
        throw volatileAccess(region.block);
      } else if (part.field != null && part.field.isMutable() && !owns(region.block)) {
        throw new Failure(
            Kind.MUTABLE_READ,
            access + " of the mutable member '%s' of '%s'",
            part.field.name(),
            region.block);
      }
      checkActive(part, access);
    }
    return region.block.contents();
  }

  public static Failure volatileAccess(Block block) {
    return new Failure(Kind.VOLATILE_READ, "access to a volatile object in '%s'", block);
  }

  private static void checkActive(Region part, String access) {
    CField field = part.field;
    if (field == null || !field.owner().isUnion()) {
      return;
    }
    CField active =
        part.block.contents().activeMember(part.start - field.offset(), field.owner()).orElse(null);
    if (active == null) {
      throw new Failure(
          Kind.INACTIVE_MEMBER,
          access + " of member '%s' of a union with no active member",
          field.name());
    } else if (active != field) {
      throw new Failure(
          Kind.INACTIVE_MEMBER,
          access + " of member '%s' of a union whose active member is '%s'",
          field.name(),
          active.name());
    }
  }

  /** Checks that the object of a member call is alive. Its value need not be known. */
  public void checkCallable(Pointer object) {
    Region region = target(object, "use");
    for (Region part = region;
        part != null && part.guarded && region.block.contents != null;
        part = part.parent) {
      meter.work(Cost.MEMBER_CHECK);
      checkActive(part, "use");
    }
  }

  /** In C++, copying objects reads each of their members. C copies their bytes as they are. */
  public void checkCopyable(Pointer source, CType type, long count) {
    if (!strict || !options.cxx) {
      return;
    }
    Block block = requireNonNull(source.block());
    if (!owns(block) && options.types.hasMutableMember(type)) {
      throw new Failure(Kind.MUTABLE_READ, "copy of '%s', which has a mutable member", block);
    }
    long end = source.offset() + count * type.size();
    for (long at = source.offset(); at < end; at += type.size()) {
      meter.work(Cost.initializationCheck(type.size()));
      if (!Initialization.isComplete(block.contents(), at, type, true)) {
        throw uninitialized(block);
      }
    }
  }
}
