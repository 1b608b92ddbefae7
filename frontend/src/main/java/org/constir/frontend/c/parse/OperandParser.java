package org.constir.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.c.directive.FloatPragmas;
import org.constir.frontend.c.lex.NumberLiteral;
import org.constir.frontend.c.lex.TextLiterals;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Reads an operand: a literal, a name or parentheses, with its casts, prefixes and suffixes. */
record OperandParser(Parser p, Tokens in) {
  /** Bounds the look ahead at each parenthesis. */
  private static final int MAX_BUILTIN_PARENTHESES = 8;

  Expr operand() {
    p.descend();
    Token token = in.peek();
    UnaryOperator prefix = prefix(token);
    Expr result;
    if (prefix != null) {
      result = p.at(in.next()).unary(prefix, operand());
    } else if (atTypeName()) {
      result = cast();
    } else if (token.kind() == Token.Kind.KEYWORD || token.is("&&")) {
      result = keyword(token);
    } else {
      result = suffixes(token.is("(") ? parenthesized() : primary(token));
    }
    p.ascend();
    checkFloats(token, result);
    return result;
  }

  /** The operands below count as well, since a call converts its arguments. */
  private void checkFloats(Token start, Expr e) {
    p.checkFloats(
        start, () -> FloatPragmas.typesOf(Stream.concat(Stream.of(e), e.children().stream())));
  }

  private static @Nullable UnaryOperator prefix(Token token) {
    return switch (token.text()) {
      case "+" -> UnaryOperator.PLUS;
      case "-" -> UnaryOperator.NEGATE;
      case "~" -> UnaryOperator.COMPLEMENT;
      case "!" -> UnaryOperator.NOT;
      case "&" -> UnaryOperator.ADDRESS_OF;
      case "*" -> UnaryOperator.DEREFERENCE;
      case "++" -> UnaryOperator.PRE_INCREMENT;
      case "--" -> UnaryOperator.PRE_DECREMENT;
      case "__real__" -> UnaryOperator.REAL;
      case "__imag__" -> UnaryOperator.IMAGINARY;
      default -> null;
    };
  }

  private boolean atTypeName() {
    return in.at("(") && p.specifiers.isStart(in.peek(1));
  }

  /** Reads a cast, or a compound literal. */
  private Expr cast() {
    Token start = in.next();
    Specifiers specifiers = p.specifiers.read();
    CType type = p.declarators.typeName(specifiers);
    in.expect(")");
    return in.at("{") || !specifiers.storage.isEmpty()
        ? suffixes(p.initializers.compoundLiteral(specifiers, type))
        : p.at(start).cast(type, operand());
  }

  private Expr keyword(Token token) {
    switch (token.text()) {
      case "sizeof", "alignof", "__alignof__", "_Countof" -> {
        return measure(in.next());
      }
      case "__extension__" -> {
        in.next();
        return operand();
      }
      case "_Generic" -> {
        return suffixes(p.builtins.genericSelection());
      }
      case "&&" -> {
        in.next();
        in.identifier();
        return p.at(token).nonConstant(p.target.voidType().pointer(), "the address of a label");
      }
      default -> throw in.expected("an expression");
    }
  }

  private Expr measure(Token keyword) {
    AstBuilder b = p.at(keyword);
    if (!atTypeName()) {
      return measure(keyword, operand());
    }
    in.next();
    Specifiers specifiers = p.specifiers.read();
    CType type = p.declarators.typeName(specifiers);
    in.expect(")");
    if (in.at("{")) {
      return measure(keyword, suffixes(p.initializers.compoundLiteral(specifiers, type)));
    }
    return switch (keyword.text()) {
      case "sizeof" -> b.sizeOf(type);
      case "alignof" -> b.alignOf(type);
      case "_Countof" -> b.countOf(type);
      default -> b.preferredAlignOf(type);
    };
  }

  private Expr measure(Token keyword, Expr operand) {
    AstBuilder b = p.at(keyword);
    return switch (keyword.text()) {
      case "sizeof" -> b.sizeOf(operand);
      case "_Countof" -> b.countOf(operand.type());
      default -> b.alignOf(operand);
    };
  }

  private Expr parenthesized() {
    Expr builtin = parenthesizedBuiltin();
    if (builtin != null) {
      return builtin;
    }
    Token start = in.next();
    Expr inner =
        in.at("{")
            ? p.at(start).statementExpression(p.statements.blockItems())
            : p.expressions.expression();
    in.expect(")");
    return inner;
  }

  /** Reads a call such as {@code (__builtin_clz)(x)}, if one is here. */
  private @Nullable Expr parenthesizedBuiltin() {
    int depth = 1;
    while (depth < MAX_BUILTIN_PARENTHESES && in.peek(depth).is("(")) {
      depth++;
    }
    Token name = in.peek(depth);
    int end = 2 * depth + 1;
    if (!name.text().startsWith("__builtin_")
        || !IntStream.range(depth + 1, end).allMatch(i -> in.peek(i).is(")"))
        || !in.peek(end).is("(")) {
      return null;
    }
    int start = in.index();
    in.seek(start + end);
    Expr call = p.builtins.read(name);
    if (call == null) {
      in.seek(start);
    }
    return call;
  }

  private Expr primary(Token token) {
    return switch (token.kind()) {
      case NUMBER -> NumberLiteral.read(p.at(token), in.next(), p.unit.reports);
      case CHARACTER -> TextLiterals.character(p.at(token), in.next());
      case STRING -> TextLiterals.string(p.at(token), in);
      case IDENTIFIER -> name(token);
      default ->
          throw token.is("^") && p.target.has(AbiOption.BLOCKS)
              ? token.error("block literals are not supported")
              : in.expected("an expression");
    };
  }

  private Expr name(Token name) {
    Symbol symbol = p.scope.find(name.text());
    if (symbol instanceof Symbol.TypeName) {
      throw name.error("expected an expression, not the type " + name);
    }
    in.next();
    // Some headers declare the builtins that they use.
    Expr builtin =
        symbol == null || name.text().startsWith("__builtin_") ? p.builtins.read(name) : null;
    if (builtin != null) {
      return builtin;
    } else if (symbol instanceof Symbol.Value value) {
      return value.value();
    } else if (symbol instanceof Symbol.Declared declared) {
      p.unit.symbols.noteUse(declared.declaration());
      return p.at(name).name(declared.declaration());
    }
    throw unknown(
        name, name.text().startsWith("__builtin_") ? "unsupported builtin " : "unknown name ");
  }

  /** Returns the error for a name that cannot be used. */
  AstException unknown(Token name, String complaint) {
    return name.error(
        p.scope.find(name.text()) instanceof Symbol.Unusable unusable
            ? name + " " + unusable.reason()
            : complaint + name);
  }

  private Expr suffixes(Expr operand) {
    Expr result = operand;
    while (true) {
      Token token = in.peek();
      switch (token.text()) {
        case "[" -> {
          result = p.at(in.next()).subscript(result, p.expressions.expression());
          in.expect("]");
        }
        case "(" -> result = p.at(in.peek(-1)).call(result, arguments());
        case "." -> result = p.at(in.next()).member(result, in.identifier().text());
        case "->" -> result = p.at(in.next()).arrow(result, in.identifier().text());
        case "++" -> result = p.at(in.next()).unary(UnaryOperator.POST_INCREMENT, result);
        case "--" -> result = p.at(in.next()).unary(UnaryOperator.POST_DECREMENT, result);
        default -> {
          return result;
        }
      }
    }
  }

  /** Reads the arguments of a call, with their parentheses. */
  List<Expr> arguments() {
    in.expect("(");
    List<Expr> arguments = new ArrayList<>();
    if (!in.at(")")) {
      do {
        arguments.add(p.expressions.assignment());
      } while (in.accept(","));
    }
    in.expect(")");
    return arguments;
  }
}
