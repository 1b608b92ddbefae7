package org.constir.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.constir.internal.Names;

/**
 * Keeps a context's local globals apart. A private or internal global is not identified by its
 * name: two modules may each have an {@code @.str}, and those are two objects.
 */
final class LocalNames {
  /**
   * Where a local global was first declared. It refers to that context's token and not to the
   * context, which must be free to be collected once its constants have been copied.
   */
  private record Origin(Object token, String name) {}

  private final Context context;
  private final Object token = new Object();
  private final Set<String> given = new HashSet<>();
  private final Map<String, Integer> lastSuffixes = new HashMap<>();
  private final Map<Origin, GlobalValue> copies = new HashMap<>();
  private final Map<GlobalValue, Origin> origins = new HashMap<>();
  private int lastNumber;

  LocalNames(Context context) {
    this.context = context;
  }

  /** Returns a name that no global has, and that has not been returned before. */
  synchronized String fresh(String stem) {
    String name = stem;
    while (GlobalNode.find(context, name) != null || !given.add(name)) {
      // An unnamed global stays unnamed: a name would give it a symbol.
      name =
          Names.isNumber(stem)
              ? Integer.toString(++lastNumber)
              : Names.withSuffix(stem, lastSuffixes.merge(stem, 1, Integer::sum));
    }
    return name;
  }

  /** Returns the one copy of a local global, which is declared under a fresh name if it is new. */
  GlobalValue copy(GlobalValue local, Function<String, GlobalValue> declare) {
    // Asked before this lock is taken, as two contexts may be copying from each other.
    Origin origin = local.context().localNames.originOf(local);
    synchronized (this) {
      GlobalValue copy =
          origin.token == token ? GlobalNode.find(context, origin.name) : copies.get(origin);
      if (copy == null) {
        copy = declare.apply(fresh(local.name()));
        origins.put(copy, origin);
        copies.put(origin, copy);
      }
      return copy;
    }
  }

  private synchronized Origin originOf(GlobalValue local) {
    return origins.getOrDefault(local, new Origin(token, local.name()));
  }
}
