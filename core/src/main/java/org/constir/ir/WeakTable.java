package org.constir.ir;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.IntMath;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A set that keeps none of its members alive: sharded, and lock-free for readers.
 *
 * <p>A shard is a linearly probed array of weak references. A slot never becomes empty again, so no
 * probe is cut short: the entry of a collected member stays until a new member takes its slot, or a
 * sweep replaces the shard with a copy of what is alive. As in {@link NodeTable}, readers use plain
 * loads and may miss a member that is just being added, so a writer looks again under the lock.
 *
 * <p>There is no reference queue: one thread feeds all queues, and falls behind a busy folder. A
 * sample of the slots tells when a sweep is worth its cost.
 *
 * @param <T> a member, which is safe to publish by a race
 */
final class WeakTable<T> {
  private static final int MIN_SLOTS = 4;
  private static final int MAX_MEMBERS_IN_SHARD = 1 << 27;
  private static final int SAMPLE_SIZE = 32;
  private static final int ADDITIONS_BETWEEN_SAMPLES = 1024;

  private static final class Entry<T> extends WeakReference<T> {
    final int hash;

    Entry(T member, int hash) {
      super(member);
      this.hash = hash;
    }

    /** Unlike {@link #get}, this does not revive a member while the collector is marking. */
    boolean isDead() {
      return refersTo(null);
    }
  }

  /** A shard's storage at one size. The final field publishes what a sweep put in it. */
  private static final class Segment<T> {
    final @Nullable Entry<T>[] slots;

    @SuppressWarnings("unchecked") // The array holds only this table's entries.
    Segment(int members, Entry<?>[] earlier) {
      slots = (Entry<T>[]) new Entry<?>[IntMath.ceilingPowerOfTwo(3 * members + MIN_SLOTS)];
      for (int i = 0; i < members; i++) {
        slots[freeSlot(earlier[i].hash)] = (Entry<T>) earlier[i];
      }
    }

    int freeSlot(int hash) {
      int mask = slots.length - 1;
      for (int index = hash & mask; ; index = (index + 1) & mask) {
        Entry<T> entry = slots[index];
        if (entry == null || entry.isDead()) {
          return index;
        }
      }
    }

    /** Returns whether about a quarter of the entries, or more, are dead. */
    boolean looksStale() {
      int balance = 0;
      for (int i = 0; i < SAMPLE_SIZE; i++) {
        Entry<T> entry = slots[ThreadLocalRandom.current().nextInt(slots.length)];
        balance += entry == null ? 0 : entry.isDead() ? 3 : -1;
      }
      return balance > 0;
    }
  }

  /** A shard's lock and what it guards. */
  private static final class Writer {
    /** No fewer than the slots that are not empty. */
    int used;

    int additions;
  }

  private final BiPredicate<T, T> areTwins;
  private final Segment<T>[] segments;
  private final Writer[] writers;
  private final int shardShift;

  /** The number of shards is a power of two. */
  @SuppressWarnings("unchecked") // The array holds only this table's segments.
  WeakTable(int shards, BiPredicate<T, T> areTwins) {
    this.areTwins = areTwins;
    shardShift = Integer.SIZE - Integer.numberOfTrailingZeros(shards);
    segments = (Segment<T>[]) new Segment<?>[shards];
    writers = new Writer[shards];
    Arrays.setAll(segments, shard -> new Segment<>(0, new Entry<?>[0]));
    Arrays.setAll(writers, shard -> new Writer());
  }

  /** Returns the first member with this hash, without locking or allocating. */
  @Nullable T firstWithHash(int hash) {
    @Nullable Entry<T>[] slots = segments[shardOf(hash)].slots;
    int mask = slots.length - 1;
    for (int index = hash & mask; ; index = (index + 1) & mask) {
      Entry<T> entry = slots[index];
      if (entry == null) {
        return null;
      }
      T member = entry.hash == hash ? entry.get() : null;
      if (member != null) {
        return member;
      }
    }
  }

  /** Returns the member that is a twin of the sample, if there is one. */
  @Nullable T find(int hash, T sample) {
    @Nullable Entry<T>[] slots = segments[shardOf(hash)].slots;
    int mask = slots.length - 1;
    for (int index = hash & mask; ; index = (index + 1) & mask) {
      Entry<T> entry = slots[index];
      if (entry == null) {
        return null;
      }
      T member = entry.hash == hash ? entry.get() : null;
      if (member != null && areTwins.test(sample, member)) {
        return member;
      }
    }
  }

  /** Takes the lock, then adds the candidate and returns it, or returns its twin. */
  T add(int hash, T candidate) {
    int shard = shardOf(hash);
    Writer writer = writers[shard];
    synchronized (writer) {
      T found = find(hash, candidate);
      if (found != null) {
        return found;
      }
      if (writer.used >= segments[shard].slots.length / 2
          || (++writer.additions % ADDITIONS_BETWEEN_SAMPLES == 0
              && segments[shard].looksStale())) {
        sweep(shard);
      }
      Entry<T> entry = new Entry<>(candidate, hash);
      Segment<T> segment = segments[shard];
      int index = segment.freeSlot(hash);
      writer.used += segment.slots[index] == null ? 1 : 0;
      segment.slots[index] = entry;
      return candidate;
    }
  }

  /** Frees dead entries where there are many. Elsewhere it takes constant time. */
  void tidy() {
    for (int shard = 0; shard < writers.length; shard++) {
      synchronized (writers[shard]) {
        if (segments[shard].looksStale()) {
          sweep(shard);
        }
      }
    }
  }

  /** Sweeps, and returns how many members have not been collected. */
  int size() {
    int size = 0;
    for (int shard = 0; shard < writers.length; shard++) {
      synchronized (writers[shard]) {
        sweep(shard);
        size += writers[shard].used;
      }
    }
    return size;
  }

  private void sweep(int shard) {
    Entry<?>[] alive = new Entry<?>[writers[shard].used];
    int count = 0;
    for (Entry<T> entry : segments[shard].slots) {
      if (entry != null && !entry.isDead()) {
        alive[count++] = entry;
      }
    }
    checkState(count < MAX_MEMBERS_IN_SHARD, "the context is full");
    segments[shard] = new Segment<>(count, alive);
    writers[shard].used = count;
  }

  /** Does to a member's entry what the collector would, at a time that a test chooses. */
  void forget(int hash, T member) {
    for (Entry<T> entry : segments[shardOf(hash)].slots) {
      if (entry != null && entry.refersTo(member)) {
        entry.clear();
      }
    }
  }

  private int shardOf(int hash) {
    return (int) (Integer.toUnsignedLong(hash) >>> shardShift);
  }
}
