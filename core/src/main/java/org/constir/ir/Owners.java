package org.constir.ir;

import org.constir.internal.DontInline;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The one {@link TypeInContext} for each type of a context.
 *
 * <p>Nearly every rule of the folder comes here. A library's map would do, but the JIT would copy
 * it into each of them, along with the {@code equals} of every other key in the program.
 */
final class Owners {
  private final Context context;

  /** A collecting context has its owners here instead, where only their nodes keep them alive. */
  private final @Nullable WeakTable<TypeInContext> weak;

  // Linearly probed, and at most half full. A reader that misses a new entry finds it under the
  // lock.
  private @Nullable TypeInContext[] slots = new TypeInContext[16];
  private int size;

  Owners(Context context, boolean collecting) {
    this.context = context;
    this.weak =
        collecting ? Janitor.tend(new WeakTable<>(1, (a, b) -> a.type() == b.type())) : null;
  }

  boolean areWeak() {
    return weak != null;
  }

  TypeInContext of(Type type) {
    @Nullable TypeInContext[] table = slots;
    for (int slot = type.hashCode(); ; slot++) {
      TypeInContext owner = table[slot & (table.length - 1)];
      if (owner == null) {
        return weak != null ? weakly(weak, type) : add(type);
      } else if (owner.type() == type) {
        return owner;
      }
    }
  }

  @DontInline
  private TypeInContext weakly(WeakTable<TypeInContext> table, Type type) {
    TypeInContext first = table.firstWithHash(type.hashCode());
    return first != null && first.type() == type
        ? first
        : table.add(type.hashCode(), new TypeInContext(type, context));
  }

  @DontInline
  private synchronized TypeInContext add(Type type) {
    if (2 * size == slots.length) {
      @Nullable TypeInContext[] larger = new TypeInContext[2 * slots.length];
      for (TypeInContext owner : slots) {
        if (owner != null) {
          larger[slotFor(larger, owner.type())] = owner;
        }
      }
      slots = larger;
    }
    int slot = slotFor(slots, type);
    TypeInContext owner = slots[slot];
    if (owner == null) {
      owner = new TypeInContext(type, context);
      slots[slot] = owner;
      size++;
    }
    return owner;
  }

  private static int slotFor(@Nullable TypeInContext[] table, Type type) {
    for (int slot = type.hashCode(); ; slot++) {
      TypeInContext owner = table[slot & (table.length - 1)];
      if (owner == null || owner.type() == type) {
        return slot & (table.length - 1);
      }
    }
  }
}
