package org.constir.type;

import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Up to 1,024 types that were last asked for, which this keeps alive. Finding one here takes no
 * allocation, where the interner needs a whole type to look for. Races are harmless, because types
 * are immutable.
 */
final class RecentTypes {
  private static final int SLOT_BITS = 10;
  private static final @Nullable Type[] TYPES = new Type[1 << SLOT_BITS];

  private RecentTypes() {}

  /** Returns a type that may be the one sought. The key is any digest of its arguments. */
  static @Nullable Type get(long key) {
    return TYPES[slotOf(key)];
  }

  /** Interns a type that {@link #get} did not give. */
  @DontInline
  static <T extends Type> T intern(long key, T type) {
    T unique = Type.intern(type);
    TYPES[slotOf(key)] = unique;
    return unique;
  }

  private static int slotOf(long key) {
    return (int) (Hashes.mix(0, key) >>> -SLOT_BITS);
  }
}
