package org.constir.frontend.ast;

import static java.util.Objects.checkIndex;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.constir.frontend.ast.InitRun.Entry;

/** The operands of an initializer list, as an immutable view of its runs. */
final class InitRuns extends AbstractList<AstNode> {
  final List<InitRun> runs;

  /** For each run, the index of the operand after it. */
  private final int[] ends;

  InitRuns(List<InitRun> runs) {
    this.runs = List.copyOf(runs);
    this.ends = new int[runs.size()];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = Math.addExact(i == 0 ? 0 : ends[i - 1], runs.get(i).size());
    }
  }

  Entry entry(int index) {
    int found = Arrays.binarySearch(ends, checkIndex(index, size()));
    int run = found >= 0 ? found + 1 : -found - 1;
    return runs.get(run).entries().get(run == 0 ? index : index - ends[run - 1]);
  }

  @Override
  public Expr get(int index) {
    return entry(index).value();
  }

  @Override
  public int size() {
    return ends[ends.length - 1];
  }

  /** Unpacks each run once. */
  @Override
  public Iterator<AstNode> iterator() {
    return Iterators.transform(
        Iterables.concat(Iterables.transform(runs, InitRun::entries)).iterator(), Entry::value);
  }

  /** Gathers entries into runs, and packs those of literals as they come. */
  static final class Builder {
    private static final int RUN_NODES = 512;

    /** Fewer nodes than this take little more room than a run of their own. */
    private static final int FEWEST_PACKED = 32;

    private final List<InitRun> runs = new ArrayList<>();

    /** The entries after the runs. The last {@link #literals} of them can be packed. */
    private final List<Entry> pending = new ArrayList<>();

    private int literals;
    private int literalNodes;
    private int count;

    void add(Entry entry, boolean mayPack) {
      int nodes = mayPack ? PackedRun.nodes(entry.value(), RUN_NODES) : 0;
      if (nodes == 0) {
        packLiterals();
      }
      pending.add(entry);
      count++;
      literals += Integer.signum(nodes);
      literalNodes += nodes;
      if (literalNodes >= RUN_NODES) {
        packLiterals();
      }
    }

    int size() {
      return count;
    }

    /** Returns the operands. A short list of literals may leave its packing to the outer list. */
    InitRuns build(boolean nested) {
      if (!nested || literals < count) {
        packLiterals();
      }
      endRun(pending.size());
      literals = 0;
      literalNodes = 0;
      return new InitRuns(runs);
    }

    private void packLiterals() {
      if (literalNodes >= FEWEST_PACKED) {
        endRun(pending.size() - literals);
        runs.add(new PackedRun(pending));
        pending.clear();
      }
      literals = 0;
      literalNodes = 0;
    }

    private void endRun(int length) {
      if (length > 0) {
        runs.add(InitRun.of(pending.subList(0, length)));
        pending.subList(0, length).clear();
      }
    }
  }
}
