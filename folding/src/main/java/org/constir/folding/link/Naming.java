package org.constir.folding.link;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.constir.ir.GlobalValue;

/** Finds free names for local globals, or for structs, with one counter as LLVM does. */
final class Naming {
  private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]*");

  private final Predicate<String> isTaken;
  private int nextSuffix;
  private int nextNumber;

  Naming(int firstSuffix, Predicate<String> isTaken) {
    this.nextSuffix = firstSuffix;
    this.isTaken = isTaken;
  }

  /** Returns whether the name is the number of something unnamed, which no other module knows. */
  static boolean isNumber(String name) {
    return name.charAt(0) <= '9' && NUMBER.matcher(name).matches();
  }

  /** Returns a name like the stem that is not taken: a number for a number, or else a suffix. */
  String another(String stem) {
    String name;
    do {
      name =
          isNumber(stem)
              ? Integer.toString(nextNumber++)
              : GlobalValue.nameOfSymbol(stem + "." + nextSuffix++);
    } while (isTaken.test(name));
    return name;
  }
}
