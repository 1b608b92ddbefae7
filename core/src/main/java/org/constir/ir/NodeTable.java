package org.constir.ir;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * The set of a context's nodes: sharded, insert-only, and lock-free for readers.
 *
 * <p>A shard has a segment for each kind of node. So the kinds that a program is busy with lie
 * close together, and stay in the processor's caches however many other nodes there are.
 *
 * <p>A segment appends its nodes to an array and finds them through linearly probed {@code int}
 * slots. A slot holds the node's position in its low bits and the node's hash in the rest, so a
 * probe touches no node but the likely match, and inserting writes references only in sequence,
 * which keeps the collector's card marking cheap.
 *
 * <p>A writer holds the shard's lock, stores the node, then its slot. A full segment is replaced by
 * a larger copy. Readers use plain loads: nodes and segments have only final fields, so whatever a
 * reader sees is whole. It may miss a node that is just being added, which is why {@link #intern}
 * probes again under the lock.
 *
 * <p>A collecting context leaves the shards empty, and keeps its nodes in a {@link WeakTable} that
 * each lookup falls through to. So a hit in any other context runs no code on its behalf.
 */
@SuppressWarnings("EnumOrdinal") // No ordinal leaves the table.
final class NodeTable {
  private static final int SHARDS = 16;
  private static final int MAX_NODES_IN_SEGMENT = 1 << 27;
  private static final int KINDS = ConstantKind.values().length;

  /** With twice as many slots as nodes, probes stay short. */
  private static final class Segment {
    static final Segment EMPTY = new Segment(0, new Node[0]);

    final int[] slots;
    final @Nullable Node[] nodes;

    /** Makes room for a number of nodes, and takes in those of a full segment. */
    Segment(int capacity, @Nullable Node[] earlier) {
      slots = new int[Math.max(1, capacity * 2)];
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

  /** A shard's lock and what it guards, apart from the segments so that readers never touch it. */
  private static final class Writer {
    final int[] sizes = new int[KINDS];
  }

  private final Segment[] segments;
  private final Writer[] writers;
  private final int shardBits;
  private final int firstCapacity;
  private final @Nullable WeakTable<Node> weak;

  NodeTable() {
    this(SHARDS, 8);
  }

  /** Both arguments are powers of two. */
  NodeTable(int shards, int firstCapacity) {
    this(shards, firstCapacity, null);
  }

  /** Makes a table that keeps its nodes in the weak one. */
  NodeTable(WeakTable<Node> weak) {
    this(1, 1, weak);
  }

  private NodeTable(int shards, int firstCapacity, @Nullable WeakTable<Node> weak) {
    this.weak = weak;
    this.firstCapacity = firstCapacity;
    shardBits = Integer.numberOfTrailingZeros(shards);
    segments = new Segment[KINDS * shards];
    writers = new Writer[shards];
    Arrays.fill(segments, Segment.EMPTY);
    Arrays.setAll(writers, shard -> new Writer());
  }

  static NodeTable collecting() {
    return new NodeTable(Janitor.tend(new WeakTable<>(SHARDS, Node::isTwinOf)));
  }

  /**
   * Returns the first node that may have this kind and hash, without locking or allocating. That is
   * almost always the node sought; a caller that finds otherwise goes on to {@link #intern}.
   */
  @Nullable Node firstWithHash(ConstantKind kind, int hash) {
    Segment segment = segments[segmentOf(kind, hash)];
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
    Segment segment = segments[segmentOf(kindOf(sample), hash)];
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
    Writer writer = writers[segmentOf(kindOf(candidate), candidate.hash) & (writers.length - 1)];
    synchronized (writer) {
      Node found = find(candidate);
      if (found != null) {
        return found;
      }
      append(writer, candidate);
      return candidate;
    }
  }

  private void append(Writer writer, Node node) {
    ConstantKind kind = kindOf(node);
    int size = writer.sizes[kind.ordinal()];
    Segment segment = segments[segmentOf(kind, node.hash)];
    if (size == segment.nodes.length) {
      checkState(size < MAX_NODES_IN_SEGMENT, "the context is full");
      segment = new Segment(Math.max(firstCapacity, size * 2), segment.nodes);
      segments[segmentOf(kind, node.hash)] = segment;
    }
    segment.nodes[size] = node;
    segment.publish(size, node.hash);
    // Counted last: if the stack overflows in publish, a later resize must not revive the node.
    writer.sizes[kind.ordinal()]++;
  }

  private static ConstantKind kindOf(Node node) {
    return node instanceof GlobalNode ? GlobalNode.KIND_IN_TABLE : node.kind();
  }

  /** The kind, and then the shard: the top bits of the hash. */
  private int segmentOf(ConstantKind kind, int hash) {
    return (int) (Hashes.pair(kind.ordinal(), hash) >>> (Integer.SIZE - shardBits));
  }

  int size() {
    int size = weak == null ? 0 : weak.size();
    for (Writer writer : writers) {
      synchronized (writer) {
        size += Arrays.stream(writer.sizes).sum();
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
