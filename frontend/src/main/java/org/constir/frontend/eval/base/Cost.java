package org.constir.frontend.eval.base;

/**
 * What work costs, in the steps of {@code Limits.steps}. One step is about the time of adding two
 * integers, so that a limit on steps is a limit on time that gives the same answer on any machine.
 */
public final class Cost {
  // The units of the other costs.

  /** An instruction that takes the general path. */
  public static final int GENERAL = 16;

  /** An access outside the processor's caches. */
  public static final int CACHE_MISS = 16;

  private static final int JAVA_OBJECT = 3;
  private static final int CACHED_BYTES = 1 << 19;

  // What a fast path costs beyond its one step.

  public static final int FAST_DIVISION = 1;

  /** Processors are many times slower on subnormal numbers. */
  public static final int FAST_FLOAT = 1;

  public static final int FAST_SWITCH = 2;
  public static final int FAST_STORE = 1;
  public static final int FAST_STORE_POINTER = JAVA_OBJECT;
  public static final int FAST_LOAD_BITS = 2;
  public static final int FAST_STORE_BITS = 3;
  public static final int FAST_SUBOBJECT = JAVA_OBJECT;

  // Objects.

  public static final int ALLOCATE = GENERAL;
  public static final int NEW = 4 * GENERAL;
  public static final int BIT_FIELD = 2 * GENERAL;
  public static final int BASE_CONVERSION = 4 * GENERAL;

  /** Checking one union, mutable or volatile member on the way to an object. */
  public static final int MEMBER_CHECK = GENERAL / 2;

  public static final int ACTIVE_MEMBER = 2 * GENERAL;
  public static final int UNION_SEARCH = 4 * GENERAL;

  /** Moving to one subobject, in an initializer or a bit cast. */
  public static final int SUBOBJECT = GENERAL;

  /** The same in a table of literals, which runs once, so that its text bounds its work. */
  public static final int TABLE_SUBOBJECT = 1;

  // Calls, builtins and failures.

  public static final int SIGNATURE_CHECK = 4 * GENERAL;
  public static final int STRING_BYTE = 4;
  public static final int NAN_PAYLOAD = 400;
  public static final int FIXED_POINT_CAST = 400;
  public static final int TOLERATED_FAILURE = 4 * GENERAL;
  public static final int FAILED_PROBE = 1000;

  private Cost() {}

  public static long call(int slots, int objects) {
    return 4L + slots / 4 + objects / 2;
  }

  public static long warning(int earlierWarnings) {
    return 2L * GENERAL + earlierWarnings;
  }

  /** Making or using a value on the general path. */
  static long value(long bytes, long lanes) {
    return GENERAL / 2 + bytes + 2 * GENERAL * lanes;
  }

  public static long multiplication(int bits) {
    return (long) (bits / Long.SIZE) * (bits / Long.SIZE);
  }

  public static long checkedArithmetic(int bits) {
    return 50 + multiplication(bits);
  }

  public static long softFloat(int bits) {
    return 40L + bits / 2;
  }

  /** A function such as the sine. */
  public static long mathFunction(int precision) {
    return 500L + 10L * precision;
  }

  /** Taking the whole turns out of an angle below 2^exponent. */
  public static long angleReduction(int exponent) {
    return 2 * multiplication(Math.max(0, exponent));
  }

  public static long complex(long bytes, boolean divides) {
    return (divides ? 32 : 8) * bytes;
  }

  /** Allocating or copying plain bytes. */
  public static long bytes(long count) {
    return count / 16;
  }

  public static long fill(long bytes, boolean amongLinks) {
    return 1 + (amongLinks ? bytes / 4 : bytes(bytes));
  }

  public static long copy(long bytes, boolean amongLinks) {
    return amongLinks ? 2 * bytes : bytes(bytes);
  }

  public static long initializationCheck(long bytes) {
    return 1 + bytes;
  }

  public static long bitFieldCast(long bytes) {
    return 4 * GENERAL + bytes;
  }

  public static long stringOverlapCheck(long bytes) {
    return 4 * GENERAL + bytes;
  }

  public static long hostConstant(long bytes) {
    return 200 + 4 * bytes;
  }

  /** Reading a stored pointer, which leads through several Java objects. */
  public static long loadPointer(long liveBytes) {
    return liveBytes > 4 * CACHED_BYTES ? 4 * CACHE_MISS : 1;
  }

  /** Returns whether an object is small enough that no access to it costs a cache miss. */
  public static boolean fitsCache(int bytes) {
    return bytes <= CACHED_BYTES;
  }
}
