package org.constir.folding.pass;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.folding.value.Members;
import org.constir.ir.Constant;
import org.jspecify.annotations.Nullable;

/**
 * An array, struct or vector with some members replaced, which is not interned until it is needed
 * whole. A change gives a new draft that shares nearly all of the old one, in logarithmic time.
 */
final class Draft {
  /** A persistent binary trie, on the bits of the index from the lowest up. */
  private record Changes(int index, Draft member, @Nullable Changes even, @Nullable Changes odd) {
    static Changes put(@Nullable Changes node, int index, Draft member, int bit) {
      if (node == null) {
        return new Changes(index, member, null, null);
      } else if (node.index == index) {
        return new Changes(index, member, node.even, node.odd);
      }
      return (index & bit) == 0
          ? new Changes(node.index, node.member, put(node.even, index, member, bit << 1), node.odd)
          : new Changes(node.index, node.member, node.even, put(node.odd, index, member, bit << 1));
    }

    static void finish(@Nullable Changes node, Map<Integer, Constant> members) {
      if (node != null) {
        members.put(node.index, node.member.finish());
        finish(node.even, members);
        finish(node.odd, members);
      }
    }
  }

  private final Constant base;
  private final @Nullable Changes changes;
  private @Nullable Constant finished;

  private Draft(Constant base, @Nullable Changes changes) {
    this.base = base;
    this.changes = changes;
  }

  static Draft of(Constant value) {
    return new Draft(value, null);
  }

  /** Returns the member at the end of a path, unless an expression or a placeholder hides it. */
  @Nullable Draft get(List<Integer> path) {
    Draft value = this;
    for (int i = 0; value != null && i < path.size(); i++) {
      value = value.member(path.get(i));
    }
    return value;
  }

  /** Returns the draft with one more change, unless that member is hidden or has too many peers. */
  @Nullable Draft with(List<Integer> path, Draft element) {
    if (path.isEmpty()) {
      return element;
    }
    int index = path.get(0);
    Draft old = Members.fit(base.type()) ? member(index) : null;
    Draft member = old == null ? null : old.with(path.subList(1, path.size()), element);
    return member == null ? null : new Draft(base, Changes.put(changes, index, member, 1));
  }

  private @Nullable Draft member(int index) {
    Changes node = changes;
    for (int bit = 1; node != null && node.index != index; bit <<= 1) {
      node = (index & bit) == 0 ? node.even : node.odd;
    }
    return node != null ? node.member : base.elementAt(index).map(Draft::of).orElse(null);
  }

  boolean hasChanges() {
    return changes != null;
  }

  Constant finish() {
    if (changes == null) {
      return base;
    } else if (finished == null) {
      Map<Integer, Constant> members = new HashMap<>();
      Changes.finish(changes, members);
      finished = Members.replace(base, members::get);
    }
    return finished;
  }
}
