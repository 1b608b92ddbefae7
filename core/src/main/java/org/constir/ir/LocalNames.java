package org.constir.ir;

import com.google.common.collect.MapMaker;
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
  /** How many names a collecting context remembers. */
  private static final int MAX_REMEMBERED = 4096;

  /** What a local global and all its copies have in common. It keeps none of them alive. */
  private static final class Origin {}

  private final Context context;
  private final Set<String> given = new HashSet<>();
  private final Map<String, Integer> lastSuffixes = new HashMap<>();
  private final Map<Origin, GlobalValue> copies =
      new MapMaker().concurrencyLevel(1).weakValues().makeMap();
  private final Map<GlobalValue, Origin> origins =
      new MapMaker().concurrencyLevel(1).weakKeys().makeMap();
  private long lastNumber;

  LocalNames(Context context) {
    this.context = context;
  }

  /** Returns a name that no global has, and that has not been returned before. */
  synchronized String fresh(String stem) {
    // A name that ends in a number which is never used again need not be remembered.
    boolean counted = context.isCollecting() && given.size() >= MAX_REMEMBERED;
    String name = counted ? next(stem, true) : stem;
    while (GlobalNode.find(context, name) != null || given.contains(name)) {
      name = next(stem, counted);
    }
    if (!counted) {
      given.add(name);
    }
    return name;
  }

  private String next(String stem, boolean counted) {
    // An unnamed global stays unnamed: a name would give it a symbol.
    return Names.isNumber(stem)
        ? Long.toString(++lastNumber)
        : Names.withSuffix(
            stem, counted ? ++lastNumber : lastSuffixes.merge(stem, 1, Integer::sum));
  }

  /** Returns the one copy of a local global, which is declared under a fresh name if it is new. */
  GlobalValue copy(GlobalValue local, Function<String, GlobalValue> declare) {
    // Asked before this lock is taken, as two contexts may be copying from each other.
    Origin origin = local.context().localNames.originOf(local);
    synchronized (this) {
      GlobalValue copy = copies.get(origin);
      if (copy == null) {
        copy = declare.apply(fresh(local.name()));
        remember(copy, origin);
      }
      return copy;
    }
  }

  private synchronized Origin originOf(GlobalValue local) {
    Origin origin = origins.get(local);
    if (origin == null) {
      origin = new Origin();
      remember(local, origin);
    }
    return origin;
  }

  private void remember(GlobalValue local, Origin origin) {
    origins.put(local, origin);
    copies.put(origin, local);
  }
}
