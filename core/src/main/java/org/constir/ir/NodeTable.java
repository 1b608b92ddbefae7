package org.constir.ir;

import static com.google.common.base.Preconditions.checkState;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The set of a context's nodes: sharded, insert-only, and lock-free for readers.
 *
 * <p>A shard appends its nodes to an array and finds them through linearly probed {@code int}
 * slots. A slot holds the node's position in its low bits and the node's hash in the rest, so a
 * probe touches no node but the likely match, and inserting writes references only in sequence,
 * which keeps the collector's card marking cheap.
 *
 * <p>A writer holds the shard's lock, stores the node, then publishes its slot with a release
 * store. A full shard publishes a larger copy. A reader of the old copy may miss a newer node,
 * which is why {@link #intern} probes again under the lock.
 */
final class NodeTable {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);
  private static final VarHandle SEGMENT = MethodHandles.arrayElementVarHandle(Segment[].class);
  private static final int MAX_NODES_IN_SHARD = 1 << 27;

  /** A shard's storage at one size. With twice as many slots as nodes, probes stay short. */
  private static final class Segment {
    final int[] slots;
    final Node[] nodes;

    Segment(Node[] nodes) {
      this.slots = new int[nodes.length * 2];
      this.nodes = nodes;
    }

    void publish(int position) {
      int mask = slots.length - 1;
      int hash = nodes[position].hash;
      int index = hash & mask;
      while (slots[index] != 0) {
        index = (index + 1) & mask;
      }
      SLOT.setRelease(slots, index, (hash & ~mask) | (position + 1));
    }
  }

  /** A shard's lock and what it guards, apart from the segment so that readers never touch it. */
  private static final class Writer {
    int size;
  }

  private final Segment[] segments;
  private final Writer[] writers;
  private final int shardShift;

  NodeTable() {
    this(16, 8);
  }

  /** Both arguments are powers of two. */
  NodeTable(int shards, int initialNodesInShard) {
    shardShift = Integer.SIZE - Integer.numberOfTrailingZeros(shards);
    segments = new Segment[shards];
    writers = new Writer[shards];
    Arrays.setAll(segments, shard -> new Segment(new Node[initialNodesInShard]));
    Arrays.setAll(writers, shard -> new Writer());
  }

  /**
   * Returns the first node with this hash, without locking or allocating. That is almost always the
   * node sought; a caller that finds otherwise goes on to {@link #intern}.
   */
  @Nullable Node firstWithHash(int hash) {
    return find(segmentOf(hash), hash, Node.class, null);
  }

  /** Returns the node that matches, if there is one. */
  <N extends Node> @Nullable N find(int hash, Class<N> type, Predicate<N> matches) {
    return find(segmentOf(hash), hash, type, matches);
  }

  /** Returns the node that matches, which is made and added if there is none. */
  <N extends Node> N intern(int hash, Class<N> type, Predicate<N> matches, Supplier<N> create) {
    N found = find(hash, type, matches);
    return found != null ? found : insert(hash, type, matches, create);
  }

  /**
   * Adds a node unless another has its hash, and returns whether it did. This is {@link #intern}
   * for a caller that has just missed, without the cost of describing the node.
   */
  boolean addIfHashIsNew(Node node) {
    int shard = shardOf(node.hash);
    synchronized (writers[shard]) {
      boolean isNew = find(segments[shard], node.hash, Node.class, null) == null;
      if (isNew) {
        append(shard, node);
      }
      return isNew;
    }
  }

  private <N extends Node> N insert(
      int hash, Class<N> type, Predicate<N> matches, Supplier<N> create) {
    int shard = shardOf(hash);
    synchronized (writers[shard]) {
      N node = find(segments[shard], hash, type, matches);
      if (node == null) {
        node = create.get();
        append(shard, node);
      }
      return node;
    }
  }

  private void append(int shard, Node node) {
    Writer writer = writers[shard];
    Segment segment = segments[shard];
    if (writer.size == segment.nodes.length) {
      segment = grown(segment);
      SEGMENT.setRelease(segments, shard, segment);
    }
    segment.nodes[writer.size] = node;
    segment.publish(writer.size);
    // Counted last: if the stack overflows in publish, a later resize must not revive the node.
    writer.size++;
  }

  private static <N extends Node> @Nullable N find(
      Segment segment, int hash, Class<N> type, @Nullable Predicate<N> matches) {
    int[] slots = segment.slots;
    int mask = slots.length - 1;
    for (int index = hash & mask; ; index = (index + 1) & mask) {
      int slot = (int) SLOT.getAcquire(slots, index);
      if (slot == 0) {
        return null;
      }
      if (((slot ^ hash) & ~mask) == 0) {
        Node node = segment.nodes[(slot & mask) - 1];
        if (node.hash == hash
            && type.isInstance(node)
            && (matches == null || matches.test(type.cast(node)))) {
          return type.cast(node);
        }
      }
    }
  }

  private static Segment grown(Segment full) {
    checkState(full.nodes.length < MAX_NODES_IN_SHARD, "the context is full");
    Segment larger = new Segment(Arrays.copyOf(full.nodes, full.nodes.length * 2));
    for (int position = 0; position < full.nodes.length; position++) {
      larger.publish(position);
    }
    return larger;
  }

  private Segment segmentOf(int hash) {
    return (Segment) SEGMENT.getAcquire(segments, shardOf(hash));
  }

  private int shardOf(int hash) {
    return (int) (Integer.toUnsignedLong(hash) >>> shardShift);
  }

  int size() {
    int size = 0;
    for (Writer writer : writers) {
      synchronized (writer) {
        size += writer.size;
      }
    }
    return size;
  }

  /** Returns how many slots a successful lookup reads, on average. No thread may be writing. */
  double meanProbeLength() {
    long probes = 0;
    for (Segment segment : segments) {
      int mask = segment.slots.length - 1;
      for (int index = 0; index <= mask; index++) {
        int slot = segment.slots[index];
        probes += slot == 0 ? 0 : 1 + ((index - segment.nodes[(slot & mask) - 1].hash) & mask);
      }
    }
    return (double) probes / size();
  }
}
