package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.engine.Rules;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.GlobalNode;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.PoisonValue;
import org.constir.ir.Traversal;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Hands each intrinsic to its rules, and takes those that work lane by lane down to scalars. */
final class IntrinsicRules {
  private IntrinsicRules() {}

  @DontInline
  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Intrinsic intrinsic = (Intrinsic) key.opcode();
    if (!intrinsic.isLanewise()) {
      return acrossLanes(rules, intrinsic, key);
    }
    Type first = typeOf(key.operand(0));
    boolean explicit = true;
    for (int i = 0; i < key.operandCount(); i++) {
      if (key.operand(i) instanceof PoisonValue && first.scalarType() instanceof IntegerType) {
        return rules.context().poison(key.type());
      }
      explicit = explicit && first instanceof VectorType && Lanes.areExplicit(key.operand(i));
    }
    return first instanceof VectorType && !explicit ? null : lanewise(rules, intrinsic, key, first);
  }

  private static @Nullable Constant lanewise(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call, Type first) {
    if (first instanceof VectorType) {
      return call.type() instanceof VectorType
          ? Lanes.map(rules, call)
          : pairOfVectors(rules, intrinsic, call);
    }
    return switch (intrinsic) {
      case EXPERIMENTAL_CONSTRAINED, FPTRUNC_ROUND ->
          ConstrainedRules.fold(rules, call.constraint().orElseThrow(), call);
      case PTRMASK -> PointerIntrinsics.mask(rules, intrinsic, call);
      case CONVERT_FROM_FP16 -> FloatIntrinsics.rounded(rules, intrinsic, call);
      default ->
          first instanceof FloatType
              ? FloatIntrinsics.fold(rules, intrinsic, call)
              : IntegerIntrinsics.fold(rules, intrinsic, call);
    };
  }

  private static @Nullable Constant acrossLanes(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    return switch (intrinsic) {
      case VECTOR_REDUCE_ADD,
          VECTOR_REDUCE_MUL,
          VECTOR_REDUCE_AND,
          VECTOR_REDUCE_OR,
          VECTOR_REDUCE_XOR,
          VECTOR_REDUCE_SMIN,
          VECTOR_REDUCE_SMAX,
          VECTOR_REDUCE_UMIN,
          VECTOR_REDUCE_UMAX ->
          Reductions.ofIntegers(rules, intrinsic, call);
      case VECTOR_REDUCE_FADD,
          VECTOR_REDUCE_FMUL,
          VECTOR_REDUCE_FMIN,
          VECTOR_REDUCE_FMAX,
          VECTOR_REDUCE_FMINIMUM,
          VECTOR_REDUCE_FMAXIMUM ->
          Reductions.ofFloats(rules, intrinsic, call);
      case EXPERIMENTAL_CTTZ_ELTS -> Reductions.leadingZeroLanes(rules, intrinsic, call);
      case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP ->
          PointerIntrinsics.regroup(rules, call.operand(0));
      case IS_CONSTANT -> isManifest(call.operand(0)) ? rules.context().bool(true) : null;
      case CALL -> LibraryCalls.fold(rules, call);
      case VSCALE -> rules.decline("vscale is not known until run time");
      case MASKED_LOAD, LOAD_RELATIVE -> null;
      default -> VectorIntrinsics.fold(rules, intrinsic, call);
    };
  }

  /** Returns whether a value is made of literals alone. An undef may yet become anything. */
  private static boolean isManifest(Constant value) {
    return Traversal.<Boolean>withShortcut(
            node -> isOpen(node) ? Boolean.FALSE : null,
            (node, operands) -> !operands.contains(false))
        .apply(value);
  }

  private static boolean isOpen(Constant node) {
    return node.hasPlaceholder()
        || node.isUndefOrPoison()
        || node instanceof GlobalNode
        || node instanceof IntrinsicConstantExpr;
  }

  private static Constant call(
      Rules rules, Intrinsic intrinsic, Type result, List<Constant> lanes) {
    return rules.build(ConstantExprKeyType.call(intrinsic, result, lanes));
  }

  @DontInline
  private static @Nullable Constant pairOfVectors(
      Rules rules, Intrinsic intrinsic, ConstantExprKeyType call) {
    StructType pair = (StructType) call.type();
    Type scalarPair = StructType.of(pair.fields().stream().map(Type::scalarType).toList());
    List<Constant> fields = new ArrayList<>();
    for (Type field : pair.fields()) {
      int index = fields.size();
      Constant vector =
          Lanes.map(
              rules,
              (VectorType) field,
              call.operands(),
              lanes -> rules.extractValue(call(rules, intrinsic, scalarPair, lanes), index));
      if (vector == null) {
        return null;
      }
      fields.add(vector);
    }
    return rules.context().aggregate(pair, fields);
  }
}
