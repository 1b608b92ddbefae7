package org.constir.jmh;

import static com.google.common.base.Preconditions.checkState;
import static org.constir.type.IntegerType.I64;

import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;

/** A fresh context with the operands of a million distinct sums of an address and a number. */
public final class Sums {
  private static final int SIDE = 1000;

  final Context context;
  private final Folder folder;
  private final Constant[] addresses;
  private final Constant[] addends;

  /** Starts in a default context. */
  public Sums() {
    this(new Context());
  }

  Sums(Context context) {
    this.context = context;
    folder = Folder.of(context, DataLayout.X86_64_LINUX);
    addresses = Workloads.column(SIDE, i -> context.ptrToInt(context.variable("g" + i, I64), I64));
    addends = Workloads.column(SIDE, i -> context.integer(I64, i + 1L));
  }

  Constant address(int sum) {
    return addresses[sum % SIDE];
  }

  Constant addend(int sum) {
    return addends[sum / SIDE];
  }

  /** Builds the first sums through a folder, and returns the context that holds them. */
  public Context build(int count) {
    int before = context.size();
    for (int sum = 0; sum < count; sum++) {
      folder.add(address(sum), addend(sum));
    }
    checkState(context.size() == before + count, "each sum must be one new node");
    return context;
  }
}
