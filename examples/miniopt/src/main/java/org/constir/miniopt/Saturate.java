package org.constir.miniopt;

import static org.constir.type.IntegerType.I32;

import java.util.List;
import java.util.Optional;
import org.constir.folding.Folder;
import org.constir.folding.IntRange;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.GlobalFunction;
import org.constir.ir.Intrinsic;
import org.constir.match.Patterns;
import org.constir.number.ApInt;
import org.constir.type.FunctionType;

/** The optimiser's own operation: {@code saturate(x)} is the number from 0 to 255 nearest to x. */
final class Saturate {
  private static final int MAX = 255;
  private static final IntRange RESULTS = IntRange.of(ApInt.of(32, 0), ApInt.of(32, MAX + 1));

  private Saturate() {}

  /** Returns the folder with the laws of the operation. */
  static Folder withLaws(Folder folder) {
    return folder.withRule(operation(folder), Saturate::simplify);
  }

  /** Returns the folder with a rule that turns every call into operations that LLVM has. */
  static Folder withLowering(Folder folder) {
    return folder.withRule(
        operation(folder), (below, call) -> Optional.of(lower(below, call.arguments().get(0))));
  }

  private static GlobalFunction operation(Folder folder) {
    return folder.context().operation("saturate", FunctionType.of(I32, List.of(I32)));
  }

  private static Optional<Constant> simplify(Folder folder, ConstantExprKeyType call) {
    Constant x = call.arguments().get(0);
    if (x instanceof ConstantInt) {
      return Optional.of(lower(folder, x));
    }
    boolean saturated = Patterns.call(operation(folder), Patterns.any()).matches(x);
    return saturated || RESULTS.contains(folder.range(x)) ? Optional.of(x) : Optional.empty();
  }

  private static Constant lower(ConstantBuilder builder, Constant x) {
    Constant positive = builder.call(Intrinsic.SMAX, x, builder.context().zero(I32));
    return builder.call(Intrinsic.SMIN, positive, builder.context().integer(I32, MAX));
  }
}
