package org.constir.minilang;

import static org.constir.frontend.ast.BinaryOperator.ADD;
import static org.constir.frontend.ast.BinaryOperator.DIVIDE;
import static org.constir.frontend.ast.BinaryOperator.EQUAL;
import static org.constir.frontend.ast.BinaryOperator.GREATER;
import static org.constir.frontend.ast.BinaryOperator.GREATER_EQUAL;
import static org.constir.frontend.ast.BinaryOperator.LESS;
import static org.constir.frontend.ast.BinaryOperator.LESS_EQUAL;
import static org.constir.frontend.ast.BinaryOperator.MULTIPLY;
import static org.constir.frontend.ast.BinaryOperator.NOT_EQUAL;
import static org.constir.frontend.ast.BinaryOperator.REMAINDER;
import static org.constir.frontend.ast.BinaryOperator.SUBTRACT;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.Qualifiers;
import org.constir.minilang.Tokens.Token;

/** Parses expressions straight into constir's trees. The builder checks and converts operands. */
final class ExpressionParser {
  /** From the loosest to the tightest. */
  private static final List<List<BinaryOperator>> PRECEDENCE =
      List.of(
          List.of(EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL),
          List.of(ADD, SUBTRACT),
          List.of(MULTIPLY, DIVIDE, REMAINDER));

  private final Tokens tokens;
  private final AstBuilder builder;
  private final Scope<CRecord> structs;
  private final Scope<Declaration> scope;

  ExpressionParser(
      Tokens tokens, AstBuilder builder, Scope<CRecord> structs, Scope<Declaration> scope) {
    this.tokens = tokens;
    this.builder = builder;
    this.structs = structs;
    this.scope = scope;
  }

  /** Parses a value, or a table whose elements have the type of the first. */
  Expr initializer() {
    AstBuilder here = here();
    if (!tokens.accept("[")) {
      return here.rvalue(expression());
    }
    if (tokens.nextMatches("]")) {
      throw tokens.expected("an element");
    }
    List<Expr> elements = tokens.listUntil("]", () -> here.rvalue(expression()));
    return here.list(elements.get(0).type().array(elements.size()), elements);
  }

  private Expr expression() {
    AstBuilder here = here();
    if (!tokens.accept("if")) {
      return binary(0);
    }
    Expr condition = expression();
    tokens.expect("then");
    Expr ifTrue = expression();
    tokens.expect("else");
    return here.conditional(condition, ifTrue, expression());
  }

  private Expr binary(int level) {
    if (level == PRECEDENCE.size()) {
      return unary();
    }
    Expr left = binary(level + 1);
    while (true) {
      AstBuilder here = here();
      String next = tokens.peek().text();
      var operator =
          PRECEDENCE.get(level).stream().filter(o -> o.spelling().equals(next)).findAny();
      if (operator.isEmpty()) {
        return left;
      }
      tokens.next();
      left = here.binary(operator.get(), left, binary(level + 1));
    }
  }

  private Expr unary() {
    AstBuilder here = here();
    if (tokens.accept("-")) {
      return here.unary(UnaryOperator.NEGATE, unary());
    } else if (tokens.accept("&")) {
      return here.unary(UnaryOperator.ADDRESS_OF, unary());
    }
    return withSuffixes(primary());
  }

  private Expr withSuffixes(Expr base) {
    AstBuilder here = here();
    if (tokens.accept("(")) {
      return withSuffixes(here.call(base, tokens.listUntil(")", this::expression)));
    } else if (tokens.accept("[")) {
      Expr index = expression();
      tokens.expect("]");
      return withSuffixes(here.subscript(base, index));
    } else if (tokens.accept(".")) {
      String field = tokens.name().text();
      boolean indirect = base.type() instanceof CPointer;
      return withSuffixes(indirect ? here.arrow(base, field) : here.member(base, field));
    }
    return base;
  }

  private Expr primary() {
    AstBuilder here = here();
    if (tokens.nextMatches("\\d+")) {
      return number(tokens.next());
    } else if (tokens.nextMatches("\"[^\"]*\"")) {
      Expr characters = here.string(tokens.next().text().replace("\"", ""));
      return here.convert(
          here.target().charType().qualified(Qualifiers.CONST).pointer(), characters);
    } else if (tokens.accept("null")) {
      return here.nullptr();
    } else if (tokens.accept("(")) {
      Expr inner = expression();
      tokens.expect(")");
      return inner;
    }
    Token name = tokens.name();
    if (tokens.accept("{")) {
      return here.list(structs.find(name), tokens.listUntil("}", this::expression));
    }
    return here.name(scope.find(name));
  }

  private Expr number(Token digits) {
    CInteger type = builder.target().intType();
    BigInteger value = new BigInteger(digits.text());
    if (!type.canRepresent(value)) {
      throw digits.error(value + " does not fit in 'int'");
    }
    return builder.at(digits.position()).integer(type, value);
  }

  /** Returns a builder whose nodes and errors have the position of the next token. */
  private AstBuilder here() {
    return builder.at(tokens.peek().position());
  }
}
