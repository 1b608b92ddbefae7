package org.constir.folding.rules;

import org.constir.folding.engine.Rules;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Hands each operation to its family of rules. */
public final class RuleBook implements Rules.Book {
  /** The rules for some operations. */
  public interface Family {
    @Nullable Constant fold(Rules rules, ConstantExprKeyType key);
  }

  /** Leaves every call that reads memory. */
  public static final RuleBook INSTANCE = new RuleBook((rules, call) -> null);

  private final Family memoryCalls;

  /** The rules for calls that read memory are written on these, so they are passed in. */
  public RuleBook(Family memoryCalls) {
    this.memoryCalls = memoryCalls;
  }

  @Override
  public @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    if (key.opcode() instanceof BinaryOpcode opcode) {
      return binary(rules, opcode, key.flags(), key.operand(0), key.operand(1));
    } else if (key.opcode() instanceof CastOpcode opcode) {
      return cast(rules, opcode, key.flags(), key.operand(0), key.type());
    }
    Constant poison = checksFlags(rules, key.flags()) ? FlagRules.poisonIfBroken(rules, key) : null;
    if (poison != null) {
      return poison;
    }
    Constant folded = byKind(rules, key);
    return folded == null && key.opcode() instanceof Intrinsic
        ? memoryCalls.fold(rules, key)
        : folded;
  }

  private static @Nullable Constant byKind(Rules rules, ConstantExprKeyType key) {
    return switch (key.kind()) {
      case FNEG -> FloatRules.negate(rules, key);
      case COMPARE -> CompareRules.fold(rules, key);
      case SELECT -> SelectRules.fold(rules, key);
      case GET_ELEMENT_PTR -> GepRules.fold(rules, key);
      case EXTRACT_ELEMENT -> VectorRules.extract(rules, key.operand(0), key.operand(1));
      case INSERT_ELEMENT -> VectorRules.insert(rules, key);
      case SHUFFLE_VECTOR -> VectorRules.shuffle(rules, key);
      case EXTRACT_VALUE -> AggregateRules.extract(rules, key.operand(0), key.indices());
      case INSERT_VALUE ->
          AggregateRules.insert(rules, key.operand(0), key.operand(1), key.indices());
      default -> IntrinsicRules.fold(rules, key);
    };
  }

  @Override
  public @Nullable Constant binary(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    Constant poison =
        checksFlags(rules, flags)
            ? FlagRules.poisonIfBroken(
                rules, ConstantExprKeyType.binary(opcode, flags, left, right))
            : null;
    return poison != null ? poison : BinaryRules.fold(rules, opcode, flags, left, right);
  }

  @Override
  public @Nullable Constant cast(
      Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
    Constant poison =
        checksFlags(rules, flags)
            ? FlagRules.poisonIfBroken(rules, ConstantExprKeyType.cast(opcode, flags, value, to))
            : null;
    return poison != null ? poison : CastRules.fold(rules, opcode, flags, value, to);
  }

  private static boolean checksFlags(Rules rules, Flags flags) {
    return rules.isStrict() && flags != Flags.NONE;
  }
}
