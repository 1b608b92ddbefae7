package org.constir.ir;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.constir.internal.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The set of a context's nodes: sharded, insert-only, and lock-free for readers.
 *
 * <p>A shard appends its nodes to an array and finds them through linearly probed {@code int}
 * slots. A slot holds the node's position in its low bits and the node's hash in the rest, so a
 * probe touches no node but the likely match, and inserting writes references only in sequence,
 * which keeps the collector's card marking cheap.
 *
 * <p>A writer holds the shard's lock, stores the node, then its slot. A full shard is replaced by a
 * larger copy. Readers use plain loads: nodes and segments have only final fields, so whatever a
 * reader sees is whole. It may miss a node that is just being added, which is why {@link #intern}
 * probes again under the lock.
 *
 * <p>A collecting context leaves the shards empty, and keeps its nodes in a {@link WeakTable} that
 * each lookup falls through to. So a hit in any other context runs no code on its behalf.
 */
final class NodeTable {
  private static final int SHARDS = 16;
  private static final int MAX_NODES_IN_SHARD = 1 << 27;

  /** A shard's storage at one size. With twice as many slots as nodes, probes stay short. */
  private static final class Segment {
    final int[] slots;
    final @Nullable Node[] nodes;

    /** Makes room for a number of nodes, and takes in those of a full segment. */
    Segment(int capacity, @Nullable Node[] earlier) {
      slots = new int[capacity * 2];
      nodes = Arrays.copyOf(earlier, capacity);
      for (int position = 0; position < earlier.length; position++) {
        publish(position, requireNonNull(earlier[position]).hash);
      }
    }

    void publish(int position, int hash) {
      int mask = slots.length - 1;
      int index = hash & mask;
      while (slots[index] != 0) {
        index = (index + 1) & mask;
      }
      slots[index] = (hash & ~mask) | (position + 1);
    }
  }

  /** A shard's lock and what it guards, apart from the segment so that readers never touch it. */
  private static final class Writer {
    int size;
  }

  private final Segment[] segments;
  private final Writer[] writers;
  private final int shardShift;
  private final @Nullable WeakTable<Node> weak;

  NodeTable() {
    this(SHARDS, 8);
  }

  /** Both arguments are powers of two. */
  NodeTable(int shards, int initialNodesInShard) {
    this(shards, initialNodesInShard, null);
  }

  /** Makes a table that keeps its nodes in the weak one. */
  NodeTable(WeakTable<Node> weak) {
    this(1, 1, weak);
  }

  private NodeTable(int shards, int initialNodesInShard, @Nullable WeakTable<Node> weak) {
    this.weak = weak;
    shardShift = Integer.SIZE - Integer.numberOfTrailingZeros(shards);
    segments = new Segment[shards];
    writers = new Writer[shards];
    Arrays.setAll(segments, shard -> new Segment(initialNodesInShard, new Node[0]));
    Arrays.setAll(writers, shard -> new Writer());
  }

  static NodeTable collecting() {
    return new NodeTable(Janitor.tend(new WeakTable<>(SHARDS, Node::isTwinOf)));
  }

  /**
   * Returns the first node that may have this hash, without locking or allocating. That is almost
   * always the node sought; a caller that finds otherwise goes on to {@link #intern}.
   */
  @Nullable Node firstWithHash(int hash) {
    Segment segment = segments[shardOf(hash)];
    int[] slots = segment.slots;
    int mask = slots.length - 1;
    for (int index = hash & mask; ; index = (index + 1) & mask) {
      int slot = slots[index];
      if (slot == 0) {
        return weak == null ? null : weak.firstWithHash(hash);
      } else if (((slot ^ hash) & ~mask) == 0) {
        return segment.nodes[(slot & mask) - 1];
      }
    }
  }

  /** Returns the node of which this one is a {@linkplain Node#isTwinOf twin}, if there is one. */
  @DontInline
  @Nullable Node find(Node sample) {
    int hash = sample.hash;
    Segment segment = segments[shardOf(hash)];
    int mask = segment.slots.length - 1;
    for (int index = hash & mask; ; index = (index + 1) & mask) {
      int slot = segment.slots[index];
      if (slot == 0) {
        return weak == null ? null : weak.find(hash, sample);
      }
      Node node = ((slot ^ hash) & ~mask) == 0 ? segment.nodes[(slot & mask) - 1] : null;
      if (node != null && node.hash == hash && sample.isTwinOf(node)) {
        return node;
      }
    }
  }

  /** Adds a new node and returns it, unless the table has its twin: then it returns that. */
  @SuppressWarnings("unchecked") // A twin has the class that callers ask for.
  @DontInline
  <N extends Node> N intern(N candidate) {
    Node found = find(candidate);
    return (N) (found != null ? found : add(candidate));
  }

  private Node add(Node candidate) {
    if (weak != null) {
      return weak.add(candidate.hash, candidate);
    }
    int shard = shardOf(candidate.hash);
    synchronized (writers[shard]) {
      Node found = find(candidate);
      if (found != null) {
        return found;
      }
      append(shard, candidate);
      return candidate;
    }
  }

  private void append(int shard, Node node) {
    Writer writer = writers[shard];
    Segment segment = segments[shard];
    if (writer.size == segment.nodes.length) {
      checkState(writer.size < MAX_NODES_IN_SHARD, "the context is full");
      segment = new Segment(writer.size * 2, segment.nodes);
      segments[shard] = segment;
    }
    segment.nodes[writer.size] = node;
    segment.publish(writer.size, node.hash);
    // Counted last: if the stack overflows in publish, a later resize must not revive the node.
    writer.size++;
  }

  private int shardOf(int hash) {
    return (int) (Integer.toUnsignedLong(hash) >>> shardShift);
  }

  int size() {
    int size = weak == null ? 0 : weak.size();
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
        probes +=
            slot == 0
                ? 0
                : 1 + ((index - requireNonNull(segment.nodes[(slot & mask) - 1]).hash) & mask);
      }
    }
    return (double) probes / size();
  }
}
