package org.constir.folding.rules;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.engine.Rules;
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
  private interface Laws {
    @Nullable Constant fold(Rules rules, Intrinsic intrinsic, ConstantExprKeyType call);
  }

  private IntrinsicRules() {}

  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Intrinsic intrinsic = (Intrinsic) key.opcode();
    if (!intrinsic.isLanewise()) {
      return lawsFor(intrinsic).fold(rules, intrinsic, key);
    }
    Type first = key.operand(0).type();
    boolean explicit = true;
    for (int i = 0; i < key.operandCount(); i++) {
      if (key.operand(i) instanceof PoisonValue && first.scalarType() instanceof IntegerType) {
        return rules.context().poison(key.type());
      }
      explicit = explicit && first instanceof VectorType && Lanes.areExplicit(key.operand(i));
    }
    return first instanceof VectorType && !explicit
        ? null
        : lawsFor(intrinsic, first, key.type()).fold(rules, intrinsic, key);
  }

  private static Laws lawsFor(Intrinsic intrinsic, Type first, Type result) {
    if (first instanceof VectorType) {
      return result instanceof VectorType
          ? (rules, same, call) -> Lanes.map(rules, call)
          : IntrinsicRules::pairOfVectors;
    }
    return switch (intrinsic) {
      case EXPERIMENTAL_CONSTRAINED, FPTRUNC_ROUND ->
          (rules, same, call) ->
              ConstrainedRules.fold(rules, call.constraint().orElseThrow(), call);
      case PTRMASK -> PointerIntrinsics::mask;
      case CONVERT_FROM_FP16 -> FloatIntrinsics::rounded;
      default -> first instanceof FloatType ? FloatIntrinsics::fold : IntegerIntrinsics::fold;
    };
  }

  private static Laws lawsFor(Intrinsic acrossLanes) {
    return switch (acrossLanes) {
      case VECTOR_REDUCE_ADD,
          VECTOR_REDUCE_MUL,
          VECTOR_REDUCE_AND,
          VECTOR_REDUCE_OR,
          VECTOR_REDUCE_XOR,
          VECTOR_REDUCE_SMIN,
          VECTOR_REDUCE_SMAX,
          VECTOR_REDUCE_UMIN,
          VECTOR_REDUCE_UMAX ->
          Reductions::ofIntegers;
      case VECTOR_REDUCE_FADD,
          VECTOR_REDUCE_FMUL,
          VECTOR_REDUCE_FMIN,
          VECTOR_REDUCE_FMAX,
          VECTOR_REDUCE_FMINIMUM,
          VECTOR_REDUCE_FMAXIMUM ->
          Reductions::ofFloats;
      case EXPERIMENTAL_CTTZ_ELTS -> Reductions::leadingZeroLanes;
      case LAUNDER_INVARIANT_GROUP, STRIP_INVARIANT_GROUP ->
          (rules, same, call) -> PointerIntrinsics.regroup(rules, call.operand(0));
      case IS_CONSTANT ->
          (rules, same, call) -> isManifest(call.operand(0)) ? rules.context().bool(true) : null;
      case CALL -> (rules, same, call) -> LibraryCalls.fold(rules, call);
      case VSCALE -> (rules, same, call) -> rules.decline("vscale is not known until run time");
      case MASKED_LOAD, LOAD_RELATIVE -> (rules, same, call) -> null;
      default -> VectorIntrinsics::fold;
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
