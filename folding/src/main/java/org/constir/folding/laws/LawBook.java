package org.constir.folding.laws;

import org.constir.folding.engine.Rules;
import org.constir.folding.facts.Knowledge;
import org.constir.folding.value.Literals;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.number.ApInt;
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
  public @Nullable Constant fold(Rules rules, ConstantExprKeyType operation) {
    if (!rules.usesLayout()) {
      return plain.fold(rules, operation);
    } else if (!Literals.anyOperand(operation, Constant::hasPlaceholder)) {
      // What the default folder can answer keeps its answer, in LLVM's spelling.
      Constant folded = plain.fold(rules, operation);
      return folded != null ? folded : byLaw(rules, operation);
    }
    Constant simpler = byLaw(rules, operation);
    if (simpler == null) {
      simpler = plain.fold(rules, operation);
      simpler = simpler == null || Growth.grows(operation, simpler) ? null : simpler;
    }
    return simpler != null ? simpler : byFact(rules, operation);
  }

  private static @Nullable Constant byLaw(Rules rules, ConstantExprKeyType written) {
    ConstantExprKeyType operation = Spelling.inOrder(written);
    Scope scope = new Scope(rules);
    for (Law law : Laws.about(operation.opcode())) {
      Constant result = law.body().apply(scope, operation);
      if (result != null) {
        rules.cite(law.statement());
        return result;
      }
    }
    return Spelling.respell(rules, written, operation);
  }

  /** Facts are about nodes, so they can speak of an operation only once it has one. */
  private static @Nullable Constant byFact(Rules rules, ConstantExprKeyType operation) {
    Knowledge knowledge = rules.settings().knowledge();
    if (knowledge.isEmpty() || !(operation.type().scalarType() instanceof IntegerType)) {
      return null;
    }
    Constant node = rules.context().build(operation);
    Scope scope = new Scope(rules);
    ApInt value = knowledge.about(node).isEmpty() ? null : scope.analysis().estimate(node).value();
    if (value == null) {
      return node;
    }
    rules.cite(GeneralLaws.ONE_VALUE);
    return scope.number(node.type(), value);
  }
}
