package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.SUB;

import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Nodes;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The rules of the simplifying folder: the laws, around the rules of the default folder. */
public final class LawBook implements Rules.Book {
  private final Rules.Book plain;

  public LawBook(Rules.Book plain) {
    this.plain = plain;
  }

  @Override
  public @Nullable Constant binary(
      Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return Literals.isNumber(left) && Literals.isNumber(right)
        ? plain.binary(rules, opcode, flags, left, right)
        : fold(rules, ConstantExprKeyType.binary(opcode, flags, left, right));
  }

  @Override
  public @Nullable Constant cast(
      Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
    return fold(rules, ConstantExprKeyType.cast(opcode, flags, value, to));
  }

  @Override
  public @Nullable Constant fold(Rules rules, ConstantExprKeyType written) {
    if (!rules.usesLayout()) {
      return plain.fold(rules, written);
    }
    return Literals.anyOperand(written, Nodes::hasPlaceholder)
        ? withPlaceholders(new Scope(rules), written)
        : withoutPlaceholders(rules, written);
  }

  /** What the default folder can answer keeps its answer, in LLVM's spelling. */
  @DontInline
  private @Nullable Constant withoutPlaceholders(Rules rules, ConstantExprKeyType written) {
    Constant folded = plain.fold(rules, written);
    if (folded != null) {
      return folded;
    }
    ConstantExprKeyType operation = Spelling.inOrder(written);
    if (operation != written) {
      rules.cite(Spelling.COMMUTED);
      return rules.build(operation);
    }
    Scope scope = new Scope(rules);
    return operation.opcode() == Intrinsic.VSCALE
        ? byFact(scope, rules.context().build(operation))
        : Laws.INDEX.apply(scope, operation);
  }

  private @Nullable Constant withPlaceholders(Scope scope, ConstantExprKeyType written) {
    Rules rules = scope.rules();
    ConstantExprKeyType operation = Spelling.inOrder(written);
    Constant result = Laws.INDEX.apply(scope, operation);
    if (result != null) {
      return result;
    } else if (operation != written) {
      rules.cite(Spelling.COMMUTED);
    }
    result = Spelling.INDEX.apply(scope, operation);
    if (result == null && !isCoveredByLaws(operation)) {
      result = plain.fold(rules, operation);
      result = result == null || Growth.grows(operation, result) ? null : result;
    }
    boolean needsNode = operation != written || !rules.settings().knowledge().isEmpty();
    return result == null && needsNode ? byFact(scope, rules.context().build(operation)) : result;
  }

  /** For these, the default rules know nothing that the laws do not. */
  private static boolean isCoveredByLaws(ConstantExprKeyType operation) {
    return operation.opcode() instanceof BinaryOpcode opcode
        && opcode != SUB
        && operation.type() instanceof IntegerType type
        && type.width() > 1
        && !Literals.anyOperand(operation, Shapes::isUndefOrPoison);
  }

  /** Facts are about nodes, so they can speak of an operation only once it has one. */
  private static Constant byFact(Scope scope, Constant node) {
    Constant value = scope.notedValue(node);
    if (value == null) {
      return node;
    }
    scope.rules().cite(GeneralLaws.ONE_VALUE);
    return value;
  }
}
