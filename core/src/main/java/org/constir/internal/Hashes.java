package org.constir.internal;

/**
 * Structural hashing: fold each field into a 64-bit state with {@link #mix}, then {@link #finish}.
 * Every bit of the result depends on every bit put in, so regular keys spread like random ones.
 */
public final class Hashes {
  private Hashes() {}

  /** Returns the state after one more field. The order of fields matters. */
  public static long mix(long state, long field) {
    long product = (state ^ field) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }

  /** Returns the hash for a state that has been through {@link #mix}. */
  public static int finish(long state) {
    return (int) ((state * 0xD6E8FEB86659FD93L) >>> 32);
  }

  /** Returns two hashes as one field. */
  public static long pair(int high, int low) {
    return ((long) high << 32) | Integer.toUnsignedLong(low);
  }

  /** Returns the state after each character; {@link String#hashCode} collides too readily. */
  public static long mixText(long state, String text) {
    for (int i = 0; i < text.length(); i++) {
      state = mix(state, text.charAt(i));
    }
    return state;
  }
}
