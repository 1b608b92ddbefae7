package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.function.Consumer;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.number.ApInt;

/** The place that nodes are being built for, and the rules in force there. */
record Site(
    Target target,
    Language language,
    IntegerEvaluator integers,
    Consumer<AstWarning> warnings,
    SourcePosition position) {

  Site at(SourcePosition other) {
    return new Site(target, language, integers, warnings, other);
  }

  boolean isCxx() {
    return language == Language.CXX;
  }

  /** Returns the type of comparisons and logical operators. */
  CInteger truthType() {
    return isCxx() ? target.boolType() : target.intType();
  }

  AstException error(String message) {
    return new AstException(position, message);
  }

  void warn(String message) {
    warnings.accept(new AstWarning(position, message));
  }

  <T extends CType> T own(T type) {
    if (type.target() != target) {
      throw error("'" + type + "' belongs to " + type.target() + ", not to " + target);
    }
    return type;
  }

  <T extends CType> T complete(T type) {
    if (!own(type).isComplete()) {
      throw error("'" + type + "' is an incomplete type");
    }
    return type;
  }

  Expr integer(CIntegral type, BigInteger value) {
    int width = complete(type).width();
    ApInt bits =
        type.underlying().isBool()
            ? ApInt.of(width, Math.abs(value.signum()))
            : ApInt.of(width, value);
    return new Expr.IntegerLiteral(position, type.unqualified(), bits);
  }

  Expr integer(CIntegral type, long value) {
    return integer(type, BigInteger.valueOf(value));
  }

  BigInteger constant(Expr expression) {
    Expr value = Conversions.rvalue(this, expression);
    if (!(value.type() instanceof CIntegral)) {
      throw error("an integer constant is needed, not a '" + value.type() + "'");
    }
    return integers.evaluate(value);
  }
}
