package org.constir.number;

/**
 * Schoolbook arithmetic on unsigned numbers held as arrays of 64-bit words, the lowest first. The
 * operands and the result have one length, and no operand is changed.
 */
final class Words {
  private Words() {}

  /** Returns the number of words up to the highest one that is not zero. */
  private static int significant(long[] a) {
    int length = a.length;
    while (length > 0 && a[length - 1] == 0) {
      length--;
    }
    return length;
  }

  /** Returns {@code a + b} if {@code sign} is 0, and {@code a - b} if it is -1. */
  static long[] add(long[] a, long[] b, long sign) {
    long[] sum = new long[a.length];
    long carry = -sign;
    for (int i = 0; i < sum.length; i++) {
      long x = a[i];
      long y = b[i] ^ sign;
      long word = x + y + carry;
      carry = ((x & y) | ((x | y) & ~word)) >>> 63;
      sum[i] = word;
    }
    return sum;
  }

  /** Returns the low words of the product. */
  static long[] multiply(long[] a, long[] b) {
    long[] product = new long[a.length];
    int length = significant(b);
    for (int i = 0; i < a.length; i++) {
      if (a[i] != 0) {
        int count = Math.min(length, a.length - i);
        long carry = addMultiple(product, i, b, count, a[i]);
        if (i + count < product.length) {
          product[i + count] = carry;
        }
      }
    }
    return product;
  }

  /** Adds {@code factor} times some words of {@code b} from an offset, and returns the carry. */
  private static long addMultiple(long[] sum, int offset, long[] b, int count, long factor) {
    long carry = 0;
    for (int j = 0; j < count; j++) {
      long low = factor * b[j];
      long old = sum[offset + j];
      long high = Int128.multiplyHigh(factor, b[j]) + Int128.carry(low, old);
      sum[offset + j] = low + old + carry;
      carry = high + Int128.carry(low + old, carry);
    }
    return carry;
  }

  /** Like {@link #addMultiple}, but subtracts, and returns the borrow. */
  private static long subtractMultiple(long[] rest, int offset, long[] b, int count, long factor) {
    long borrow = 0;
    for (int j = 0; j < count; j++) {
      long low = factor * b[j];
      long old = rest[offset + j];
      long high = Int128.multiplyHigh(factor, b[j]) + Int128.borrow(old, low);
      rest[offset + j] = old - low - borrow;
      borrow = high + Int128.borrow(old - low, borrow);
    }
    return borrow;
  }

  /** Returns the quotient or the remainder, by long division. The divisor is not zero. */
  static long[] divide(long[] a, long[] b, boolean remainder) {
    int length = significant(b);
    int top = significant(a);
    if (top < length) {
      return remainder ? a.clone() : new long[a.length];
    }
    // With the divisor's top bit set, a digit guessed from the top words is at most two too large.
    int shift = Long.numberOfLeadingZeros(b[length - 1]);
    long[] divisor = shiftedLeft(b, length, shift);
    long[] rest = shiftedLeft(a, top, shift);
    long[] result = new long[a.length];
    long leading = divisor[length - 1];
    for (int i = top - length; i >= 0; i--) {
      long head = rest[i + length];
      long digit = head == leading ? -1 : Int128.divide(head, rest[i + length - 1], leading);
      head -= subtractMultiple(rest, i, divisor, length, digit);
      for (; head != 0; digit--) {
        head += addMultiple(rest, i, divisor, length, 1);
      }
      rest[i + length] = 0;
      result[i] = remainder ? 0 : digit;
    }
    for (int i = 0; remainder && i < length; i++) {
      result[i] = Int128.shiftRightLow(rest[i + 1], rest[i], shift);
    }
    return result;
  }

  /** Returns some low words shifted left by 0 to 63 bits, in one word more. */
  private static long[] shiftedLeft(long[] a, int count, int shift) {
    long[] shifted = new long[count + 1];
    long below = 0;
    for (int i = 0; i < count; i++) {
      shifted[i] = Int128.shiftLeftHigh(a[i], below, shift);
      below = a[i];
    }
    shifted[count] = Int128.shiftLeftHigh(0, below, shift);
    return shifted;
  }

  /**
   * Returns some words from a bit position up. There are zeros below the number, and a fill, 0 or
   * -1, above its width.
   */
  static long[] window(long[] a, int width, int position, int length, long fill) {
    long[] result = new long[length];
    long top = a[a.length - 1] | (fill & ~(-1L >>> -width));
    long below = 0;
    // Each word of the result joins two of the number, so the first round only reads.
    for (int i = -1; i < length; i++) {
      int index = (position >> 6) + i + 1;
      long above = index < 0 ? 0 : index < a.length - 1 ? a[index] : index < a.length ? top : fill;
      if (i >= 0) {
        result[i] = Int128.shiftRightLow(above, below, position & 63);
      }
      below = above;
    }
    return result;
  }
}
