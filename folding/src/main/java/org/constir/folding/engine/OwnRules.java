package org.constir.folding.engine;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import java.util.List;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The rules that a folder's user gave it. It is immutable. */
public final class OwnRules {
  /** Returns the result, or null to decline. */
  public interface Rule {
    @Nullable Constant fold(Rules rules, ConstantExprKeyType operation);
  }

  /** A function is known by its name and type, so its rules outlive a new declaration. */
  private record Callee(String name, FunctionType type) {}

  public static final OwnRules NONE = new OwnRules(ImmutableListMultimap.of());

  /** The key is an opcode or a callee. */
  private final ImmutableListMultimap<Object, Rule> bySubject;

  private OwnRules(ImmutableListMultimap<Object, Rule> bySubject) {
    this.bySubject = bySubject;
  }

  public OwnRules with(Opcode opcode, Rule rule) {
    return adding(opcode, rule);
  }

  public OwnRules with(GlobalFunction function, Rule rule) {
    return adding(
        new Callee(function.name(), (FunctionType) function.attributes().valueType()), rule);
  }

  private OwnRules adding(Object subject, Rule rule) {
    return new OwnRules(
        ImmutableListMultimap.<Object, Rule>builder().putAll(bySubject).put(subject, rule).build());
  }

  /** Returns a book that tries these rules before another's. */
  public Rules.Book before(Rules.Book others) {
    return bySubject.isEmpty() ? others : new Book(others);
  }

  private @Nullable Constant fold(Rules rules, ConstantExprKeyType operation) {
    Constant result = null;
    if (operation.opcode() == Intrinsic.CALL) {
      Callee callee =
          new Callee(
              ((GlobalValue) operation.operand(0)).name(),
              FunctionType.of(
                  operation.type(), Lists.transform(operation.arguments(), Constant::type)));
      result = first(bySubject.get(callee), rules, operation);
    }
    return result != null ? result : first(bySubject.get(operation.opcode()), rules, operation);
  }

  private static @Nullable Constant first(
      List<Rule> candidates, Rules rules, ConstantExprKeyType operation) {
    for (Rule rule : candidates) {
      Constant result = rule.fold(rules, operation);
      if (result != null) {
        checkArgument(
            result.context() == rules.context(),
            "a rule for %s gave %s, which belongs to another context",
            operation,
            result);
        checkArgument(
            result.type() == operation.type(),
            "a rule for %s gave %s, which does not have type %s",
            operation,
            result,
            operation.type());
        rules.cite("a rule given to the folder");
        return result;
      }
    }
    return null;
  }

  private final class Book implements Rules.Book {
    private final Rules.Book others;

    Book(Rules.Book others) {
      this.others = others;
    }

    @Override
    public @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
      Constant result = OwnRules.this.fold(rules, key);
      return result != null ? result : others.fold(rules, key);
    }

    @Override
    public @Nullable Constant binary(
        Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
      return bySubject.containsKey(opcode)
          ? fold(rules, ConstantExprKeyType.binary(opcode, flags, left, right))
          : others.binary(rules, opcode, flags, left, right);
    }

    @Override
    public @Nullable Constant cast(
        Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to) {
      return bySubject.containsKey(opcode)
          ? fold(rules, ConstantExprKeyType.cast(opcode, flags, value, to))
          : others.cast(rules, opcode, flags, value, to);
    }
  }
}
