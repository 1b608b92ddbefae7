package org.constir.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Refuses aliases that stand for themselves, so that following an alias always ends. */
final class AliasCycles {
  private record Visit(Constant node, Iterator<Constant> remaining) {}

  private AliasCycles() {}

  /** A depth-first search in which an alias leads to its aliasee. */
  static void check(Definitions definitions) {
    Set<Constant> entered = new HashSet<>();
    Set<Constant> finished = new HashSet<>();
    Deque<Visit> path = new ArrayDeque<>();
    for (GlobalValue root : definitions.globals()) {
      if (root instanceof GlobalAlias && entered.add(root)) {
        path.push(visit(root, definitions));
      }
      while (!path.isEmpty()) {
        if (!path.element().remaining.hasNext()) {
          finished.add(path.pop().node);
          continue;
        }
        Constant next = path.element().remaining.next();
        if (entered.add(next)) {
          path.push(visit(next, definitions));
        } else if (!finished.contains(next)) {
          throw new IllegalArgumentException(
              ConstantPrinter.printValue(root) + " leads into a cycle of aliases");
        }
      }
    }
  }

  private static Visit visit(Constant node, Definitions definitions) {
    Constant aliasee = node instanceof GlobalAlias alias ? definitions.get(alias) : null;
    return new Visit(node, (aliasee != null ? List.of(aliasee) : node.operands()).iterator());
  }
}
