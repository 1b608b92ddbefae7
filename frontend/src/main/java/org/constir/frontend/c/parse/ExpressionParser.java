package org.constir.frontend.c.parse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.type.CArray;
import org.jspecify.annotations.Nullable;

/** Reads the operators that stand between operands. A chain of them takes no stack. */
record ExpressionParser(Parser p, Tokens in) {
  private static final ImmutableMap<String, BinaryOperator> OPERATORS =
      Maps.uniqueIndex(Arrays.asList(BinaryOperator.values()), BinaryOperator::spelling);

  /** An operand and the operator after it, waiting for the right operand. */
  private record Pending(Expr left, Token token, BinaryOperator operator) {}

  /** {@code condition ? ifTrue :}, waiting for the last operand. */
  private record Choice(Expr condition, Token token, @Nullable Expr ifTrue) {}

  Expr expression() {
    Expr result = assignment();
    while (in.at(",")) {
      result = p.at(in.next()).binary(BinaryOperator.COMMA, result, assignment());
    }
    return result;
  }

  /** Reads an expression whose value is wanted. An array, or a variable's name, stays as it is. */
  Expr value() {
    Token start = in.peek();
    Expr e = expression();
    boolean whole = e.type().isComplete() && (e.type() instanceof CArray || e instanceof Expr.Name);
    return whole ? e : p.at(start).rvalue(e);
  }

  /** Reads an integer constant expression, and returns its value. */
  BigInteger constant() {
    return p.at(in.peek()).integerValue(conditional());
  }

  Expr assignment() {
    Expr target = conditional();
    Token token = in.peek();
    String text = token.text();
    if (token.kind() != Token.Kind.PUNCTUATOR || !text.endsWith("=")) {
      return target;
    }
    // The comparisons have been read, so this is = or a compound assignment.
    BinaryOperator operator = OPERATORS.get(text.substring(0, text.length() - 1));
    in.next();
    p.descend();
    Expr value = assignment();
    p.ascend();
    return operator == null
        ? p.at(token).assign(target, value)
        : p.at(token).assign(operator, target, value);
  }

  Expr conditional() {
    Expr result = binary();
    if (!in.at("?")) {
      return result;
    }
    p.descend();
    Deque<Choice> choices = new ArrayDeque<>();
    while (in.at("?")) {
      choices.push(new Choice(result, in.next(), in.at(":") ? null : expression()));
      in.expect(":");
      result = binary();
    }
    for (Choice choice : choices) {
      result =
          choice.ifTrue == null
              ? p.at(choice.token).elvis(choice.condition, result)
              : p.at(choice.token).conditional(choice.condition, choice.ifTrue, result);
    }
    p.ascend();
    return result;
  }

  private Expr binary() {
    Expr right = p.operands.operand();
    Deque<Pending> pending = new ArrayDeque<>(0);
    while (true) {
      BinaryOperator next = OPERATORS.get(in.peek().text());
      int strength = next == null ? 0 : precedence(next);
      while (!pending.isEmpty() && precedence(pending.element().operator) >= strength) {
        Pending last = pending.pop();
        right = p.at(last.token).binary(last.operator, last.left, right);
      }
      if (next == null || strength == 0) {
        return right;
      }
      pending.push(new Pending(right, in.next(), next));
      right = p.operands.operand();
    }
  }

  private static int precedence(BinaryOperator operator) {
    return switch (operator) {
      case COMMA -> 0;
      case LOGICAL_OR -> 1;
      case LOGICAL_AND -> 2;
      case OR -> 3;
      case XOR -> 4;
      case AND -> 5;
      case EQUAL, NOT_EQUAL -> 6;
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> 7;
      case SHIFT_LEFT, SHIFT_RIGHT -> 8;
      case ADD, SUBTRACT -> 9;
      case MULTIPLY, DIVIDE, REMAINDER -> 10;
    };
  }
}
