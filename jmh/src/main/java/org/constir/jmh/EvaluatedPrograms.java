package org.constir.jmh;

import static org.constir.frontend.ast.BinaryOperator.ADD;
import static org.constir.frontend.ast.BinaryOperator.DIVIDE;
import static org.constir.frontend.ast.BinaryOperator.LESS;
import static org.constir.frontend.ast.BinaryOperator.MULTIPLY;
import static org.constir.frontend.ast.BinaryOperator.REMAINDER;
import static org.constir.frontend.ast.BinaryOperator.SUBTRACT;
import static org.constir.frontend.ast.BinaryOperator.XOR;

import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CInteger;

/** The programs of {@link Evaluating}. Each method defines a function, and returns a call of it. */
final class EvaluatedPrograms {
  private final AstBuilder b;
  private final CInteger intType;

  EvaluatedPrograms(AstBuilder builder) {
    this.b = builder;
    this.intType = builder.target().intType();
  }

  Expr fibonacci(int index) {
    Function f = b.function("fibonacci", intType.function(intType));
    Variable n = b.parameter("n", intType);
    Expr sum = b.binary(ADD, b.call(f, apply(n, SUBTRACT, 1)), b.call(f, apply(n, SUBTRACT, 2)));
    b.define(f, List.of(n), b.returning(f, b.conditional(apply(n, LESS, 2), b.name(n), sum)));
    return b.call(f, b.integer(index));
  }

  Expr primesBelow(int limit) {
    Variable crossed = local("crossed", b.zero(b.target().boolType().array(limit)));
    Variable count = local("count", b.integer(0));
    Variable n = local("n", b.integer(2));
    Variable multiple = local("multiple", b.binary(MULTIPLY, b.name(n), b.name(n)));
    Stmt cross =
        b.statement(b.assign(b.subscript(b.name(crossed), b.name(multiple)), b.bool(true)));
    Stmt sieve =
        upTo(
            n,
            limit,
            b.block(
                b.ifThen(b.subscript(b.name(crossed), b.name(n)), b.continueLoop()),
                b.statement(increment(count)),
                b.forLoop(
                    List.of(b.declare(multiple)),
                    apply(multiple, LESS, limit),
                    b.assign(ADD, b.name(multiple), b.name(n)),
                    cross)));
    return computing(count, b.block(b.declare(crossed), sieve));
  }

  Expr checksum(String text) {
    Variable hash = local("hash", b.integer(intType.toUnsigned(), 0));
    Variable p = local("p", b.rvalue(b.string(text)));
    Expr character = b.unary(UnaryOperator.DEREFERENCE, b.name(p));
    Stmt mix =
        b.statement(b.assign(b.name(hash), b.binary(XOR, apply(hash, MULTIPLY, 33), character)));
    return computing(hash, b.forLoop(List.of(b.declare(p)), character, increment(p), mix));
  }

  Expr congruential(int rounds) {
    Variable state = local("state", b.integer(b.target().longType(), 1));
    Variable i = local("i", b.integer(0));
    Expr next =
        b.binary(
            REMAINDER,
            b.binary(ADD, apply(state, MULTIPLY, 48271), b.name(i)),
            b.integer(Integer.MAX_VALUE));
    return computing(state, upTo(i, rounds, b.statement(b.assign(b.name(state), next))));
  }

  Expr harmonicSum(int terms) {
    Variable sum = local("sum", b.floating(0));
    Variable k = local("k", b.integer(0));
    Expr term = b.binary(DIVIDE, b.floating(1), apply(k, ADD, 1));
    return computing(sum, upTo(k, terms, b.statement(b.assign(ADD, b.name(sum), term))));
  }

  private Variable local(String name, Expr initializer) {
    Variable variable = b.local(name, initializer.type());
    b.define(variable, initializer);
    return variable;
  }

  private Expr apply(Variable left, BinaryOperator operator, int right) {
    return b.binary(operator, b.name(left), b.integer(right));
  }

  private Expr increment(Variable variable) {
    return b.unary(UnaryOperator.POST_INCREMENT, b.name(variable));
  }

  private Stmt upTo(Variable counter, int end, Stmt body) {
    return b.forLoop(
        List.of(b.declare(counter)), apply(counter, LESS, end), increment(counter), body);
  }

  private Expr computing(Variable result, Stmt work) {
    Function f = b.function(result.name(), result.type().function());
    b.define(f, List.of(), b.declare(result), work, b.returning(f, b.name(result)));
    return b.call(f);
  }
}
