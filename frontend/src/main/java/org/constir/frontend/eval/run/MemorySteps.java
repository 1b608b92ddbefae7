package org.constir.frontend.eval.run;

import static org.constir.frontend.eval.code.Instruction.size;
import static org.constir.frontend.eval.code.Instruction.width;

import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.memory.Page;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CPointer;
import org.jspecify.annotations.Nullable;

/** The steps that read and write unboxed values in live objects. */
final class MemorySteps {
  private MemorySteps() {}

  static Step of(Opcode opcode) {
    return switch (opcode) {
      case LOAD -> new Load();
      case STORE -> new Store();
      case INIT -> new Init();
      case LOAD_BITS -> new LoadBits();
      case STORE_BITS -> new StoreBits();
      default -> throw new AssertionError(opcode);
    };
  }

  /** Returns the page of an unboxed value that needs no further checks. */
  private static @Nullable Page readable(
      Machine m, @Nullable Object place, long offset, long size) {
    Page page =
        size > 0
                && size <= Long.BYTES
                && place instanceof Region region
                && !region.guarded
                && region.holds(offset, size)
            ? region.block.openPage
            : null;
    if (page != null && page.jumpsFarTo((int) offset)) {
      m.meter.charge(Cost.CACHE_MISS);
    }
    return page;
  }

  private static @Nullable Page writable(
      Machine m, @Nullable Object place, long offset, long size) {
    return place instanceof Region region
            && !region.readOnly
            && region.block.serial >= m.memory.writableFrom
        ? readable(m, region, offset, size)
        : null;
  }

  /** Stores a number or a pointer over a whole earlier one, and returns whether it could. */
  private static boolean put(
      Step step, Machine m, Page page, int at, long number, @Nullable Object reference) {
    int size = size(step.word);
    m.meter.charge(Cost.FAST_STORE);
    if (reference == null) {
      if (!page.makeRoom(at, size)) {
        return false;
      }
      page.write(at, size, number, m.options.bigEndian);
      return true;
    } else if (reference instanceof Region region
        && page.links != null
        && page.makeRoom(at, size)) {
      m.meter.charge(Cost.FAST_STORE_POINTER);
      page.write(at, size, new Page.Link(new Pointer(region, number), step.type()));
      return true;
    }
    return false;
  }

  private static final class Load extends Step {
    @Override
    Step run(Machine m) {
      int size = size(word);
      Page page = readable(m, leftReference(m), left(m), size);
      int at = (int) left(m);
      if (page == null) {
        return decline();
      } else if (page.isKnown(at, size)) {
        long bits = page.read(at, size, m.options.bigEndian);
        return bits <= 1 || width(word) > 1 ? give(m, wrap(bits), null) : decline();
      }
      Page.Link link = page.link(at);
      m.meter.charge(Cost.loadPointer(m.meter.liveBytes()));
      return link != null
              && link.value() instanceof Pointer pointer
              && type() instanceof CPointer
              && link.type().size() == size
          ? give(m, pointer.offset(), pointer.region())
          : decline();
    }
  }

  private static final class Store extends Step {
    @Override
    Step run(Machine m) {
      Page page = writable(m, rightReference(m), right(m), size(word));
      return page != null && put(this, m, page, (int) right(m), left(m), leftReference(m))
          ? give(m, left(m), leftReference(m))
          : decline();
    }
  }

  /** An object under construction may be written even if it is const, or static. */
  private static final class Init extends Step {
    @Override
    Step run(Machine m) {
      long offset = left(m) + operand();
      Page page =
          size(word) > 0 && leftReference(m) instanceof Region region
              ? region.block.contents().dense
              : null;
      return page != null && put(this, m, page, (int) offset, right(m), rightReference(m))
          ? give(m, left(m), leftReference(m))
          : decline();
    }
  }

  /** Extends the low bits of a number as a bit-field's value. */
  private static long extend(Step step, CField field, long bits) {
    int slack = Long.SIZE - field.bitWidth();
    return step.wrap(step.isSigned() ? bits << slack >> slack : bits << slack >>> slack);
  }

  private static long mask(CField field) {
    return -1L >>> -field.bitWidth() << field.shift();
  }

  private static final class LoadBits extends Step {
    @Override
    Step run(Machine m) {
      CField field = (CField) data();
      int size = (int) field.size();
      int at = (int) left(m);
      Page page = size(word) > 0 ? readable(m, leftReference(m), left(m), size) : null;
      m.meter.charge(Cost.FAST_LOAD_BITS);
      if (page == null || (~page.knownBits(at, size, m.options.bigEndian) & mask(field)) != 0) {
        return decline();
      }
      long bits = page.read(at, size, m.options.bigEndian) >>> field.shift();
      return give(m, extend(this, field, bits), null);
    }
  }

  private static final class StoreBits extends Step {
    @Override
    Step run(Machine m) {
      CField field = (CField) data();
      int size = (int) field.size();
      int at = (int) right(m);
      Page page = size(word) > 0 ? writable(m, rightReference(m), right(m), size) : null;
      if (page == null || leftReference(m) != null || !page.isKnown(at, size)) {
        return decline();
      }
      m.meter.charge(Cost.FAST_STORE_BITS);
      long others = page.read(at, size, m.options.bigEndian) & ~mask(field);
      page.write(
          at, size, others | ((left(m) << field.shift()) & mask(field)), m.options.bigEndian);
      return give(m, extend(this, field, left(m)), null);
    }
  }
}
