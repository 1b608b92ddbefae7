package org.constir.folding.memory;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.LibraryFunction;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** The C library's functions that measure and compare strings. */
final class StringCalls {
  /** A few words of text can declare more zeros than anyone could compare. */
  private static final long LONGEST_COMPARISON = 1 << 26;

  private StringCalls() {}

  static @Nullable Constant fold(Rules rules, ConstantExprKeyType call) {
    LibraryFunction function = rules.module().libraryFunction(call);
    if (function == null || !function.readsMemory()) {
      return null;
    } else if (function == LibraryFunction.STRLEN) {
      byte[] text = Strings.cString(rules, call.operand(1));
      return text == null ? null : number(rules, call, text.length);
    }
    long limit = Long.MAX_VALUE;
    if (function != LibraryFunction.STRCMP) {
      if (!(call.operand(3) instanceof ConstantInt count)) {
        return null;
      }
      limit = Literals.isBelow(count.value(), limit) ? count.lowBits() : limit;
    }
    boolean stopsAtZero = function == LibraryFunction.STRCMP || function == LibraryFunction.STRNCMP;
    return compare(rules, call, limit, stopsAtZero);
  }

  /** C fixes only the sign of the result. */
  private static @Nullable Constant compare(
      Rules rules, ConstantExprKeyType call, long limit, boolean stopsAtZero) {
    KnownBytes left = KnownBytes.at(rules, call.operand(1));
    KnownBytes right = KnownBytes.at(rules, call.operand(2));
    for (long i = 0; i < limit; i++) {
      int a = left.next();
      int b = right.next();
      if (i == LONGEST_COMPARISON) {
        return rules.decline("it compares more than %s bytes", LONGEST_COMPARISON);
      } else if (a == KnownBytes.UNKNOWN || b == KnownBytes.UNKNOWN) {
        return rules.decline("byte %s is not known", i);
      } else if (a != b || (a == 0 && stopsAtZero)) {
        return number(rules, call, Integer.signum(a - b));
      }
    }
    return number(rules, call, 0);
  }

  private static Constant number(Rules rules, ConstantExprKeyType call, int value) {
    return rules.context().integer(ApInt.of(Literals.width(call.type()), value));
  }
}
