package org.constir.frontend.c.parse;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.c.directive.FloatPragmas;
import org.constir.frontend.c.directive.TokenizedText;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.InvalidTypeException;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file, an expression or a function body. Its parts share one place in the tokens, and
 * reach each other through it.
 */
public final class Parser {
  public static final int MAX_NESTING = 4096;

  final UnitState unit;
  final TokenizedText source;
  final Tokens in;
  final Target target;
  final @Nullable Function function;

  final AttributeParser attributes;
  final SpecifierParser specifiers;
  final DeclaratorParser declarators;
  final RecordParser records;
  final EnumParser enums;
  final ExpressionParser expressions;
  final OperandParser operands;
  final BuiltinParser builtins;
  final InitializerParser initializers;
  final StatementParser statements;
  final DeclarationParser declarations;
  final FunctionParser functions;
  final Definitions definitions;

  Scope scope;

  // The parts only keep this reference while they are made.
  @SuppressWarnings("NullAway")
  Parser(
      UnitState unit, TokenizedText source, int index, Scope scope, @Nullable Function function) {
    this.unit = unit;
    this.source = source;
    this.in = new Tokens(source.tokens, index);
    this.target = unit.builder.target();
    this.function = function;
    this.scope = scope;
    attributes = new AttributeParser(this, in);
    specifiers = new SpecifierParser(this, in);
    declarators = new DeclaratorParser(this, in);
    records = new RecordParser(this, in);
    enums = new EnumParser(this, in);
    expressions = new ExpressionParser(this, in);
    operands = new OperandParser(this, in);
    builtins = new BuiltinParser(this, in);
    initializers = new InitializerParser(this, in);
    statements = new StatementParser(this, in);
    declarations = new DeclarationParser(this, in);
    functions = new FunctionParser(this, in);
    definitions = new Definitions(this);
  }

  /** Adds a file's declarations to a unit, and reports those that fail. */
  public static void file(UnitState unit, TokenizedText source) {
    unit.outline.startText(source.pragmas.macros);
    Parser parser = new Parser(unit, source, 0, unit.fileScope, null);
    DeepStack.run(
        unit,
        source.tokens.size(),
        () -> {
          parser.declarations.file();
          return parser;
        });
  }

  /** Parses a text that is one expression, or reports why not and returns null. */
  public static @Nullable Expr expression(UnitState unit, TokenizedText source) {
    return whole(unit, source, parser -> parser.expressions.value());
  }

  /** Like {@link #expression}, but any object other than a string literal is read or decays. */
  public static @Nullable Expr macro(UnitState unit, TokenizedText source) {
    return whole(
        unit,
        source,
        parser -> {
          Token start = parser.in.peek();
          Expr e = parser.expressions.expression();
          return e instanceof Expr.StringLiteral ? e : parser.at(start).rvalue(e);
        });
  }

  /** Parses a text that is one type name, or reports why not and returns null. */
  public static @Nullable CType typeName(UnitState unit, TokenizedText source) {
    return whole(unit, source, parser -> parser.declarators.typeName());
  }

  private static <T> @Nullable T whole(
      UnitState unit, TokenizedText source, java.util.function.Function<Parser, T> rule) {
    Parser parser = new Parser(unit, source, 0, new Scope(Scope.Kind.BLOCK, unit.fileScope), null);
    try {
      T result =
          DeepStack.run(unit, source.tokens.size(), () -> parser.guarded(() -> rule.apply(parser)));
      if (!parser.in.atEnd()) {
        throw parser.in.expected("the end of the text");
      }
      return result;
    } catch (AstException e) {
      unit.reports.error(e);
      return null;
    }
  }

  /** Returns the builder of nodes that stand at a token. */
  AstBuilder at(Token token) {
    return unit.builder.at(token.position());
  }

  /** Refuses code that has floating operands where a refused pragma would decide their values. */
  void checkFloats(Token at, Supplier<Stream<CType>> types) {
    if (source.pragmas.floats.areRefusedAt(at) && types.get().anyMatch(FloatPragmas::isFloating)) {
      throw at.error("this floating-point value depends on a #pragma that was refused");
    }
  }

  void warn(Token token, String message) {
    unit.reports.warn(token.position(), message);
  }

  /** Counts a level of recursion, up to the matching {@link #ascend}. */
  void descend() {
    if (++unit.depth > MAX_NESTING) {
      throw in.peek().error("this is nested more than " + MAX_NESTING + " deep");
    }
  }

  void ascend() {
    unit.depth--;
  }

  /** Opens a scope, and returns the one to go back to. */
  Scope enter(Scope.Kind kind) {
    Scope outer = scope;
    scope = new Scope(kind, outer);
    return outer;
  }

  /**
   * Runs a parser, and leaves scope and depth as they were even if it fails.
   *
   * @throws AstException for any fault in the text; one that a type found is placed at the last
   *     token read
   */
  <T> T guarded(Supplier<T> parser) {
    Scope outer = scope;
    int depth = unit.depth;
    try {
      return parser.get();
    } catch (InvalidTypeException e) {
      throw in.peek(-1).error(e);
    } catch (AstException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      // Callers take that class for bad input.
      throw new IllegalStateException("the C reader failed near " + in.peek(-1).position(), e);
    } finally {
      scope = outer;
      unit.depth = depth;
    }
  }
}
