package org.constir.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Designator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.ExprBuilder;
import org.constir.frontend.ast.Function;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Predeclared;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.platform.ObjectFormat.Feature;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Reads {@code _Generic}, and the builtins, some of which take types or member names. */
record BuiltinParser(Parser p, Tokens in) {
  private static final String PREFIX = "__builtin_";

  /** Reads the rest of a builtin whose name has been read, or returns null if it is none. */
  @Nullable Expr read(Token name) {
    AstBuilder b = p.at(name);
    if (name.is("__func__") || name.is("__FUNCTION__") || name.is("__PRETTY_FUNCTION__")) {
      return b.functionName(p.function, name.is("__PRETTY_FUNCTION__"));
    } else if (!in.at("(")) {
      return null;
    } else if (ExprBuilder.isBuiltin(name.text())) {
      return b.builtin(name.text(), p.operands.arguments());
    }
    int start = in.index();
    in.next();
    Expr result = special(name, b);
    if (result != null) {
      in.expect(")");
      return result;
    }
    in.seek(start);
    // Any other builtin that has a function of the C library is that function.
    return name.text().startsWith(PREFIX)
            && p.scope.find(name.text().substring(PREFIX.length())) instanceof Symbol.Declared found
            && found.declaration() instanceof Function function
        ? b.name(function)
        : null;
  }

  private @Nullable Expr special(Token name, AstBuilder b) {
    return switch (name.text()) {
      case "__builtin_offsetof", "offsetof" -> b.offsetOf(typeAndComma(), memberPath());
      case "__builtin_types_compatible_p" -> {
        CType first = typeAndComma().unqualified();
        yield b.integer(first.isCompatibleWith(p.declarators.typeName().unqualified()) ? 1 : 0);
      }
      case "__builtin_bit_cast" -> b.bitCast(typeAndComma(), p.expressions.assignment());
      case "__builtin_convertvector" -> {
        Expr vector = operandAndComma();
        yield b.convertVector(p.declarators.typeName(), vector);
      }
      case "__builtin_va_arg" -> {
        operandAndComma();
        yield b.nonConstant(p.declarators.typeName(), "va_arg");
      }
      case "__builtin_vectorelements" ->
          b.laneCount(
              p.specifiers.isNext() ? p.declarators.typeName() : p.expressions.assignment().type());
      case "__builtin___CFStringMakeConstantString" ->
          p.unit.platform.has(Feature.CF_STRINGS)
              ? p.unit.cfStrings.address(b, name, p.expressions.assignment())
              : null;
      case "__builtin_FUNCTION" -> b.rvalue(b.functionName(p.function, false));
      default -> null;
    };
  }

  private CType typeAndComma() {
    CType type = p.declarators.typeName();
    in.expect(",");
    return type;
  }

  private Expr operandAndComma() {
    Expr operand = p.expressions.assignment();
    in.expect(",");
    return operand;
  }

  private List<Designator> memberPath() {
    List<Designator> path = new ArrayList<>(List.of(new Designator.Field(in.identifier().text())));
    while (in.at(".") || in.at("[")) {
      path.add(p.initializers.designator());
    }
    return path;
  }

  Expr genericSelection() {
    Token keyword = in.next();
    in.expect("(");
    CType controlling =
        p.specifiers.isNext()
            ? p.declarators.typeName()
            : p.at(keyword).rvalue(p.expressions.assignment()).type();
    Expr chosen = null;
    Expr fallback = null;
    while (in.accept(",")) {
      Token start = in.peek();
      CType type = in.accept("default") ? null : p.declarators.typeName();
      in.expect(":");
      Expr value = p.expressions.assignment();
      if (type == null) {
        if (fallback != null) {
          throw start.error("a second default in one _Generic");
        }
        fallback = value;
      } else if (type.isCompatibleWith(controlling)) {
        if (chosen != null && !Predeclared.isFloatAlias(start.text())) {
          throw start.error("a second association for '" + controlling + "'");
        }
        chosen = chosen == null ? value : chosen;
      }
    }
    in.expect(")");
    chosen = chosen == null ? fallback : chosen;
    if (chosen == null) {
      throw keyword.error("_Generic has no association for '" + controlling + "'");
    }
    return chosen;
  }
}
