package org.constir.ir;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** How LLVM spells the parts of a call. */
final class CallSpelling {
  private CallSpelling() {}

  static String functionName(ConstantExprKeyType call) {
    Intrinsic intrinsic = (Intrinsic) call.opcode();
    if (intrinsic == Intrinsic.CALL) {
      return ((GlobalValue) call.operand(0)).name();
    }
    String stem = call.constraint().map(Constraint::mnemonic).orElse(intrinsic.mnemonic());
    return stem
        + overloads(call.unconstrained(), call).stream()
            .map(t -> "." + mangled(t))
            .collect(joining());
  }

  private static List<Type> overloads(ConstantExprKeyType plain, ConstantExprKeyType call) {
    // The exponent of a constrained powi is always an i32.
    if (plain.opcode() instanceof Intrinsic intrinsic
        && (plain == call || intrinsic != Intrinsic.POWI)) {
      return intrinsic.signature.overloads(plain.type(), plain.operands());
    }
    Type first = plain.operand(0).type();
    return plain.opcode() instanceof CastOpcode ? List.of(plain.type(), first) : List.of(first);
  }

  /** Returns the callee's calling convention with a space after it, if it states one. */
  static String convention(ConstantExprKeyType call) {
    return call.opcode() == Intrinsic.CALL
        ? ((GlobalValue) call.operand(0))
            .attributes()
            .callingConvention()
            .map(name -> name + " ")
            .orElse("")
        : "";
  }

  /** Returns what follows the arguments between the parentheses. */
  static String metadata(ConstantExprKeyType call) {
    return call.constraint().stream()
        .flatMap(constraint -> constraint.metadata().stream())
        .map(text -> ", metadata !\"" + text + "\"")
        .collect(joining());
  }

  private static String mangled(Type type) {
    if (type instanceof VectorType vector) {
      return (type.isScalable() ? "nxv" : "v") + vector.length() + mangled(vector.elementType());
    } else if (type instanceof FloatType real) {
      String family = real == FloatType.BFLOAT ? "bf" : real == FloatType.PPC_FP128 ? "ppcf" : "f";
      return family + real.width();
    } else if (type instanceof PointerType pointer) {
      return "p" + pointer.addressSpace();
    } else if (type instanceof ArrayType array) {
      return "a" + array.length() + mangled(array.elementType());
    } else if (type instanceof StructType struct) {
      return struct.name().map("s_"::concat).orElseGet(() -> "sl_" + mangled(struct.fields(), ""))
          + "s";
    } else if (type instanceof TargetExtensionType target) {
      String numbers = target.integerParameters().stream().map(n -> "_" + n).collect(joining());
      return "t" + target.name() + mangled(target.typeParameters(), "_") + numbers + "t";
    }
    return type.toLlvm();
  }

  private static String mangled(List<Type> types, String before) {
    return types.stream().map(type -> before + mangled(type)).collect(joining());
  }
}
