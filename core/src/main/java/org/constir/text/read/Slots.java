package org.constir.text.read;

import org.constir.internal.Names;

/** The numbers of unnamed things, which must rise through the text but may leave gaps. */
final class Slots {
  private final Tokens in;
  private int nextNumber;
  private int count;

  Slots(Tokens in) {
    this.in = in;
  }

  /** Returns the name for something new: the one in the text, or else the next number. */
  String claim(String written, int offset) {
    if (!written.isEmpty() && !Names.isNumber(written)) {
      return written;
    }
    int number = written.isEmpty() ? nextNumber : Integer.parseInt(written);
    if (number < nextNumber) {
      throw in.errorAboutName(offset, "is out of order: the next number is " + nextNumber);
    }
    nextNumber = number + 1;
    count++;
    return Integer.toString(number);
  }

  /** Returns how many numbers have been claimed. */
  int count() {
    return count;
  }
}
