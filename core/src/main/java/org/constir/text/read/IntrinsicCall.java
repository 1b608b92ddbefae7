package org.constir.text.read;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Constraint;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Makes the operation for a call of an intrinsic, in today's form or one that LLVM upgrades. */
final class IntrinsicCall {
  private static final String SPLICE = "llvm.vector.splice.";
  private static final Pattern ONCE_EXPERIMENTAL =
      Pattern.compile(
          "llvm\\.experimental\\.(?=stepvector|vector\\.(reduce|insert|extract|reverse|splice|(de)?interleave2))(?!vector\\.extract\\.last)");

  private IntrinsicCall() {}

  /**
   * Returns null for a function that has no node.
   *
   * @param metadata the strings that were passed as metadata
   * @throws IllegalArgumentException if the intrinsic cannot be called so
   */
  static @Nullable ConstantExprKeyType key(
      Context context,
      String function,
      Type result,
      List<Constant> written,
      List<String> metadata) {
    String name = modernName(function);
    List<Constant> arguments = new ArrayList<>(written);
    Intrinsic intrinsic = Intrinsic.forFunction(name).orElse(null);
    if (intrinsic == null) {
      return (name + ".").startsWith(SPLICE) ? splice(context, result, arguments) : null;
    } else if (intrinsic.arity() < 0) {
      return Constraint.forCall(name, metadata)
          .map(constraint -> ConstantExprKeyType.call(constraint, result, arguments))
          .orElse(null);
    } else if ((intrinsic == Intrinsic.CTLZ || intrinsic == Intrinsic.CTTZ)
        && arguments.size() == 1) {
      arguments.add(context.bool(false)); // These two once had no flag.
    } else if (intrinsic == Intrinsic.MASKED_LOAD && arguments.size() == 4) {
      arguments.remove(1); // The alignment is now an attribute.
    }
    return ConstantExprKeyType.call(intrinsic, result, arguments);
  }

  private static String modernName(String name) {
    return name.startsWith("llvm.experimental.")
        ? ONCE_EXPERIMENTAL.matcher(name).replaceFirst("llvm.").replace(".reduce.v2.", ".reduce.")
        : name;
  }

  /** The sign of the offset once gave the direction. */
  private static @Nullable ConstantExprKeyType splice(
      Context context, Type result, List<Constant> arguments) {
    if (arguments.size() != 3 || !(arguments.get(2) instanceof ConstantInt offset)) {
      return null;
    }
    arguments.set(2, context.integer(offset.value().abs()));
    return ConstantExprKeyType.call(
        offset.value().isNegative() ? Intrinsic.VECTOR_SPLICE_RIGHT : Intrinsic.VECTOR_SPLICE_LEFT,
        result,
        arguments);
  }
}
