package org.constir.ir;

import static org.constir.type.IntegerType.I8;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/**
 * Explores interleavings of threads on a table that must act as a map from each key to the first
 * node offered for it. Shards start with room for one node and keys collide, so most inserts grow a
 * shard or probe past another key.
 */
@EnabledForJreRange(max = JRE.JAVA_21, disabledReason = "Lincheck cannot read newer class files")
public class NodeTableLincheckTest {
  /** Three equal hashes that wrap around the slots, a fourth in their slot, and another shard. */
  private static final int[] HASHES = {0xFF, 0xFF, 0xFF, 0x1FF, Integer.MIN_VALUE};

  private static final TypeInContext OWNER = new Context().owner(I8);

  /** The tag tells which call's node won. */
  private static final class Entry extends Node {
    final int key;
    final int tag;

    Entry(int key, int tag) {
      super(OWNER, HASHES[key], Head.of(ConstantKind.INTEGER), 0);
      this.key = key;
      this.tag = tag;
    }

    @Override
    boolean isTwinOf(Node other) {
      return ((Entry) other).key == key;
    }
  }

  /** The behaviour that the table must have. */
  public static final class Specification {
    private final Map<Integer, Integer> tags = new HashMap<>();

    public int intern(int key, int tag) {
      return tags.computeIfAbsent(key, absent -> tag);
    }

    public int find(int key) {
      return tags.getOrDefault(key, 0);
    }

    public void collect(int key) {
      tags.remove(key);
    }

    public void sweep() {}
  }

  /** The default context's table. */
  @Param(name = "key", gen = IntGen.class, conf = "0:4")
  @Param(name = "tag", gen = IntGen.class, conf = "1:1000")
  public static final class Keeping {
    private final NodeTable table = new NodeTable(2, 1);

    @Operation
    public int intern(@Param(name = "key") int key, @Param(name = "tag") int tag) {
      return table.intern(new Entry(key, tag)).tag;
    }

    @Operation
    public int find(@Param(name = "key") int key) {
      return tagOf(table, key);
    }
  }

  /** A collecting context's table, in which nodes die when the model checker says. */
  @Param(name = "key", gen = IntGen.class, conf = "0:4")
  @Param(name = "tag", gen = IntGen.class, conf = "1:1000")
  public static final class Collecting {
    private final WeakTable<Node> weak = new WeakTable<>(2, Node::isTwinOf);
    private final NodeTable table = new NodeTable(weak);

    /** Keeps the nodes from the real collector. */
    private final AtomicReference<List<Entry>> offered = new AtomicReference<>(List.of());

    @Operation
    public int intern(@Param(name = "key") int key, @Param(name = "tag") int tag) {
      Entry entry = new Entry(key, tag);
      offered.updateAndGet(earlier -> Lists.asList(entry, earlier.toArray(Entry[]::new)));
      return table.intern(entry).tag;
    }

    @Operation
    public int find(@Param(name = "key") int key) {
      return tagOf(table, key);
    }

    @Operation
    public void collect(@Param(name = "key") int key) {
      Node node = table.find(new Entry(key, 0));
      if (node != null) {
        weak.forget(node.hash, node);
      }
    }

    @Operation
    public void sweep() {
      var unused = table.size();
    }
  }

  private static int tagOf(NodeTable table, int key) {
    Entry entry = (Entry) table.find(new Entry(key, 0));
    return entry == null ? 0 : entry.tag;
  }

  @Test
  void isLinearizable() {
    check(Keeping.class);
  }

  @Test
  @Tag("exhaustive")
  void isLinearizableWhileNodesAreCollected() {
    check(Collecting.class);
  }

  private static void check(Class<?> table) {
    new ModelCheckingOptions()
        .sequentialSpecification(Specification.class)
        .minimizeFailedScenario(false)
        .threads(2)
        .actorsBefore(1)
        .actorsPerThread(3)
        .actorsAfter(2)
        .iterations(8)
        .invocationsPerIteration(40)
        .check(table);
  }
}
