package org.constir.jmh;

import static org.constir.type.IntegerType.I64;

import org.constir.ir.Constant;
import org.constir.ir.Context;

/** A fresh context with the operands of a million distinct sums of an address and a number. */
public final class Sums {
  private static final int SIDE = 1000;

  final Context context = new Context();
  private final Constant[] addresses =
      Workloads.column(SIDE, i -> context.ptrToInt(context.variable("g" + i, I64), I64));
  private final Constant[] addends = Workloads.column(SIDE, i -> context.integer(I64, i + 1L));

  Constant address(int sum) {
    return addresses[sum % SIDE];
  }

  Constant addend(int sum) {
    return addends[sum / SIDE];
  }

  /** Builds the first sums, and returns the context that holds them. */
  public Context build(int count) {
    for (int sum = 0; sum < count; sum++) {
      context.add(address(sum), addend(sum));
    }
    return context;
  }
}
