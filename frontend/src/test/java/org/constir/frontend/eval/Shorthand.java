package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;

/** Short names for the builder's methods, whose operands may be variables or Java numbers. */
class Shorthand {
  final Context context = new Context();
  final Target target;
  final Evaluator evaluator;
  final AstBuilder b;
  final CInteger intType;
  final CInteger longType;
  final CInteger charType;
  final CInteger unsignedType;
  final CFloat doubleType;
  final CFloat floatType;
  final CType voidType;
  private final Evaluator general;

  Shorthand(Target target, Language language, Mode mode, Limits limits) {
    this.target = target;
    evaluator = Evaluator.of(context, target, language, mode, limits);
    general = FastPathsTest.general(target, language, mode);
    b = evaluator.builder();
    intType = target.intType();
    longType = target.longType();
    charType = target.charType();
    unsignedType = intType.toUnsigned();
    doubleType = target.doubleType();
    floatType = target.floatType();
    voidType = target.voidType();
  }

  static Shorthand c() {
    return new Shorthand(Target.X86_64_LINUX, Language.C, Mode.INITIALIZER, Limits.DEFAULT);
  }

  Expr e(Object operand) {
    if (operand instanceof Integer number) {
      return b.integer(number);
    } else if (operand instanceof Long number) {
      return b.integer(target.integer(CInteger.Kind.LONG_LONG), number);
    } else if (operand instanceof Double number) {
      return b.floating(number);
    } else if (operand instanceof String text) {
      return b.string(text);
    }
    return operand instanceof Declaration declaration ? b.name(declaration) : (Expr) operand;
  }

  Expr[] all(Object... operands) {
    return Stream.of(operands).map(this::e).toArray(Expr[]::new);
  }

  /** Applies a binary or an assignment operator, by its token. */
  Expr op(Object left, String token, Object right) {
    for (BinaryOperator operator : BinaryOperator.values()) {
      if (operator.spelling().equals(token)) {
        return b.binary(operator, e(left), e(right));
      } else if (operator.hasAssignmentForm() && token.equals(operator.spelling() + "=")) {
        return b.assign(operator, e(left), e(right));
      }
    }
    assertThat(token).isEqualTo("=");
    return b.assign(e(left), e(right));
  }

  Expr unary(UnaryOperator operator, Object operand) {
    return b.unary(operator, e(operand));
  }

  Expr address(Object operand) {
    return unary(UnaryOperator.ADDRESS_OF, operand);
  }

  Expr star(Object operand) {
    return unary(UnaryOperator.DEREFERENCE, operand);
  }

  Expr increment(Object operand) {
    return unary(UnaryOperator.POST_INCREMENT, operand);
  }

  Expr cast(CType type, Object operand) {
    return b.cast(type, e(operand));
  }

  Expr at(Object base, Object index) {
    return b.subscript(e(base), e(index));
  }

  Expr dot(Object object, String name) {
    return b.member(e(object), name);
  }

  Expr list(CType type, Object... elements) {
    return b.list(type, all(elements));
  }

  Expr builtin(String name, Object... arguments) {
    return b.builtin("__builtin_" + name, all(arguments));
  }

  Expr call(Object callee, Object... arguments) {
    return b.call(e(callee), List.of(all(arguments)));
  }

  Expr imaginary(Object magnitude) {
    return b.imaginary(e(magnitude));
  }

  static CType constant(CType type) {
    return type.qualified(Qualifiers.CONST);
  }

  Variable global(String name, CType type, Object initializer) {
    Variable variable = b.global(name, type);
    b.define(variable, e(initializer));
    return variable;
  }

  /** Returns a local with an initializer, to be listed among statements. */
  Variable let(CType type, Object initializer) {
    Variable variable = b.local("x", type);
    b.define(variable, e(initializer));
    return variable;
  }

  /** A variable stands for its declaration, and an expression for its statement. */
  Stmt s(Object part) {
    if (part instanceof Variable variable) {
      return b.declare(variable);
    }
    return part instanceof Stmt statement ? statement : b.statement(e(part));
  }

  Stmt block(Object... parts) {
    return b.block(Stream.of(parts).map(this::s).toList());
  }

  Function function(String name, CType result, Variable... parameters) {
    Function function =
        b.function(
            name, result.function(Stream.of(parameters).map(Variable::type).toList(), false));
    function.add(Declaration.Trait.CONSTEXPR);
    return function;
  }

  /** Returns the call of a new function that runs some statements and returns {@code result}. */
  Expr after(List<?> statements, Object result) {
    Function function = function("f", b.rvalue(e(result)).type());
    Stmt last = b.returning(function, e(result));
    b.define(
        function, List.of(), block(Stream.concat(statements.stream(), Stream.of(last)).toArray()));
    return b.call(function);
  }

  /** Returns {@code for (counter; counter < end; counter++) body}. */
  Stmt upTo(Variable counter, Object end, Object... body) {
    return b.forLoop(List.of(s(counter)), op(counter, "<", end), increment(counter), block(body));
  }

  /** Evaluates an expression, and if that is short, checks it against the general path alone. */
  Evaluation evaluate(Object operand) {
    Expr expression = e(operand);
    Evaluation evaluation = evaluator.evaluate(expression);
    boolean limited =
        evaluation.failure().filter(why -> why.kind().name().endsWith("_LIMIT")).isPresent();
    if (!limited && evaluation.steps() < 100_000) {
      FastPathsTest.assertAlike(evaluation, general.evaluate(expression));
    }
    return evaluation;
  }

  EvalDiagnostic failure(Object operand) {
    Evaluation evaluation = evaluate(operand);
    return evaluation.failure().orElseThrow(() -> new AssertionError("it is " + evaluation));
  }
}
