package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Page.Link;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * What a block holds: bytes, links and the active members of unions. Nothing here is checked.
 * Sparse contents keep only the pages that were written, so an untouched terabyte costs nothing.
 */
public final class Contents {
  private static final int SPARSE_PAGE = 1 << 12;
  private static final int LARGEST_LINK = 32;
  private static final int ENTRY_BYTES = 96;

  public final long size;

  /** The only page, unless this is sparse. */
  public final @Nullable Page dense;

  private final Meter meter;
  private final NavigableMap<Long, Page> pages;
  private @Nullable ActiveMembers unions;
  private boolean absentIsZero;
  private long charged;

  /** The sparse page that was found last, and its number. */
  private @Nullable Page recent;

  private long recentNumber;

  public Contents(long size, boolean maySpread, Meter meter) {
    this.size = size;
    this.meter = meter;
    boolean sparse = maySpread && size > 4 * SPARSE_PAGE;
    allocate(ENTRY_BYTES + (sparse ? 0 : size));
    if (!sparse && size > Integer.MAX_VALUE - Long.BYTES) {
      throw new Failure(Kind.MEMORY_LIMIT, "an object of %s bytes is too large", size);
    }
    meter.work(sparse ? 0 : Cost.bytes(size));
    pages = sparse ? new TreeMap<>() : Collections.emptyNavigableMap();
    dense = sparse ? null : new Page((int) size, false);
  }

  private void allocate(long bytes) {
    meter.allocate(bytes);
    charged += bytes;
  }

  public void free() {
    meter.free(charged);
  }

  /** Returns whether this is one page of nothing but bytes. */
  private boolean isPlain() {
    return dense != null && dense.links == null && unions == null;
  }

  private int index(long offset) {
    return (int) (dense != null ? offset : offset % SPARSE_PAGE);
  }

  /** Returns how many bytes from {@code offset} are on its page and before {@code end}. */
  private int run(long offset, long end) {
    return (int)
        (dense != null ? end - offset : Math.min(end - offset, SPARSE_PAGE - index(offset)));
  }

  private @Nullable Page find(long offset) {
    if (dense != null) {
      return dense;
    } else if (recent == null || recentNumber != offset / SPARSE_PAGE) {
      recentNumber = offset / SPARSE_PAGE;
      recent = pages.get(recentNumber);
    }
    return recent;
  }

  private Page touch(long offset) {
    Page page = find(offset);
    if (page == null) {
      allocate(SPARSE_PAGE + ENTRY_BYTES);
      page = new Page(SPARSE_PAGE, absentIsZero);
      pages.put(offset / SPARSE_PAGE, page);
    }
    return page;
  }

  /** Returns the start of the first page after an absent one, or {@code end} if that is sooner. */
  private long nextPage(long offset, long end) {
    Long next = pages.higherKey(offset / SPARSE_PAGE);
    return next == null ? end : Math.min(end, next * SPARSE_PAGE);
  }

  /** Returns a byte, with zeros for the bits that have no value. */
  public byte byteAt(long offset) {
    Page page = find(offset);
    return page == null ? 0 : (byte) (page.bytes[index(offset)] & page.known[index(offset)]);
  }

  public byte knownBits(long offset) {
    Page page = find(offset);
    return page != null ? page.known[index(offset)] : absentIsZero ? Page.KNOWN : 0;
  }

  public @Nullable Link link(long offset) {
    Page page = find(offset);
    return page == null ? null : page.link(index(offset));
  }

  public byte[] read(long offset, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = byteAt(offset + i);
    }
    return bytes;
  }

  /** Returns the first byte in a range that lacks some bit, or else {@code end}. */
  long firstUnknown(long start, long end) {
    return first(start, end, !absentIsZero, (page, i) -> page.known[i] != Page.KNOWN);
  }

  /** Returns the first byte in a range that has a set bit or starts a link, or else {@code end}. */
  public long firstNonZero(long start, long end) {
    return first(
        start,
        end,
        false,
        (page, i) -> (page.bytes[i] & page.known[i]) != 0 || page.link(i) != null);
  }

  /** Returns the first byte in a range that starts a link, or else {@code end}. */
  public long firstLink(long start, long end) {
    return dense != null && dense.links == null
        ? end
        : first(start, end, false, (page, i) -> page.link(i) != null);
  }

  public boolean hasLinks() {
    return firstLink(0, size) < size;
  }

  /** Returns the value of each link, in the order of their offsets. */
  public List<Value> links() {
    List<Value> links = new ArrayList<>();
    for (long at = firstLink(0, size); at < size; at = firstLink(at + 1, size)) {
      links.add(requireNonNull(link(at)).value());
    }
    return links;
  }

  private interface ByteTest {
    boolean passes(Page page, int index);
  }

  private long first(long start, long end, boolean absentPasses, ByteTest test) {
    long at = start;
    while (at < end) {
      Page page = find(at);
      if (page == null) {
        if (absentPasses) {
          return at;
        }
        at = nextPage(at, end);
        continue;
      }
      for (int i = index(at), stop = i + run(at, end); i < stop; i++, at++) {
        if (test.passes(page, i)) {
          return at;
        }
      }
    }
    return end;
  }

  /** Returns where the link starts that has bytes on both sides of {@code boundary}, or -1. */
  public long linkAcross(long boundary) {
    if (boundary >= size || knownBits(boundary) != 0 || link(boundary) != null) {
      return -1;
    }
    for (long at = boundary - 1; at >= Math.max(0, boundary - LARGEST_LINK); at--) {
      Link link = link(at);
      if (link != null) {
        return at + link.type().size() > boundary ? at : -1;
      }
    }
    return -1;
  }

  /** Drops the link that a write from {@code start} would cut. Its other bytes have no value. */
  private void cutLink(long start) {
    long at = linkAcross(start);
    if (at >= 0) {
      requireNonNull(touch(at).links)[index(at)] = null;
    }
  }

  /** Stores the bits of a byte that {@code mask} selects. */
  public void write(long offset, byte bits, byte mask) {
    Page page = touch(offset);
    int i = index(offset);
    if (page.links != null || dense == null) {
      cutLink(offset);
      page.dropLinks(i, 1);
    }
    page.bytes[i] = (byte) ((page.bytes[i] & ~mask) | (bits & mask));
    page.known[i] |= mask;
  }

  void write(long offset, byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      write(offset + i, bytes[i], Page.KNOWN);
    }
  }

  void write(long offset, Link link) {
    fill(offset, offset + link.type().size(), (byte) 0, false);
    putLink(offset, link);
  }

  private void putLink(long offset, Link link) {
    Page page = touch(offset);
    if (page.links == null) {
      // Enough for the table, and for a link at every word.
      allocate(page.bytes.length * 6L);
      page.links = new Link[page.bytes.length];
    }
    page.links[index(offset)] = link;
  }

  /** Sets every byte in a range to {@code value}, or if not {@code known} to no value. */
  public void fill(long start, long end, byte value, boolean known) {
    if (start >= end) {
      return;
    }
    cutLink(start);
    if (dense == null && value == 0 && start == 0 && end == size) {
      pages.clear();
      recent = null;
      absentIsZero = known;
    }
    long at = start;
    while (at < end) {
      if (value == 0 && known == absentIsZero && find(at) == null) {
        at = nextPage(at, end);
        continue;
      }
      Page page = touch(at);
      int from = index(at);
      int length = run(at, end);
      meter.work(Cost.fill(length, page.links != null));
      page.fill(from, length, value, known);
      at += length;
    }
  }

  /** Makes an object zero, or if not {@code known} takes its value away. */
  public void reset(long start, long length, CType type, boolean known) {
    fill(start, start + length, (byte) 0, known);
    if (unions != null) {
      unions.forget(start, start + length, type);
    }
  }

  /** Copies an object, with the active members of the unions within {@code type}. */
  public void copy(long start, Contents source, long sourceStart, long length, CType type) {
    if (isPlain() && source.isPlain()) {
      meter.work(Cost.bytes(length));
      requireNonNull(dense)
          .copy((int) start, requireNonNull(source.dense), (int) sourceStart, (int) length);
      return;
    } else if (source == this && Math.abs(start - sourceStart) < length) {
      Contents buffer = new Contents(length, true, meter);
      buffer.copy(0, source, sourceStart, length, type);
      copy(start, buffer, 0, length, type);
      buffer.free();
      return;
    }
    reset(start, length, type, source.dense == null && source.absentIsZero);
    long end = sourceStart + length;
    long shift = start - sourceStart;
    long at = sourceStart;
    while (at < end) {
      Page from = source.find(at);
      if (from == null) {
        at = source.nextPage(at, end);
        continue;
      }
      Page to = touch(at + shift);
      int count = Math.min(source.run(at, end), run(at + shift, end + shift));
      meter.work(Cost.copy(count, from.links != null));
      to.copy(index(at + shift), from, source.index(at), count);
      for (int i = 0; from.links != null && i < count; i++) {
        Link link = from.link(source.index(at) + i);
        if (link != null && at + i + link.type().size() <= end) {
          putLink(at + shift + i, link);
        }
      }
      at += count;
    }
    if (source.unions != null) {
      source
          .unions
          .within(sourceStart, end, type)
          .forEach(active -> activate(active.offset() + shift, active.member()));
    }
  }

  /** Returns a union's active member: the one made so, or else its first, if it has a value. */
  public Optional<CField> activeMember(long offset, CRecord union) {
    CField member = unions == null ? null : unions.find(offset, union);
    if (member != null) {
      return Optional.of(member);
    }
    return union.size() == 0 || knownBits(offset) != 0 || link(offset) != null
        ? Types.firstMember(union)
        : Optional.empty();
  }

  public boolean isActive(long offset, CField member) {
    return activeMember(offset, member.owner()).orElse(null) == member;
  }

  public void activate(long offset, CField member) {
    meter.work(Cost.ACTIVE_MEMBER);
    if (unions == null) {
      unions = new ActiveMembers(meter);
    }
    if (unions.put(offset, member)) {
      allocate(ENTRY_BYTES);
    }
  }
}
