package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.Folder;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.cast.CastLowering;
import org.constir.frontend.cast.CastStep;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.eval.RandomScalars.Sample;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.Targets;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random scalar expressions have the values that the folder gives their IR, and Clang their text.
 */
final class RandomScalarsTest {
  private static final long SEED = Long.getLong("constir.seed", 1);

  static List<Target> targets() {
    return Targets.MAIN;
  }

  @ParameterizedTest
  @MethodSource("targets")
  void agreeWithCastLoweringAndTheFolder(Target target) {
    RandomScalars samples =
        new RandomScalars(target, Mode.STRICT, SEED + target.triple().hashCode());
    Lowering lowering = new Lowering(Folder.of(samples.context, target.layout()).strict());
    int constants = 0;
    for (int i = 0; i < 3000; i++) {
      Sample sample = samples.next(1 + i % 4);
      lowering.undefined = false;
      Constant folded = lowering.lower(sample.tree());
      Evaluation evaluation = samples.evaluate(sample.tree());
      if (evaluation.isConstant()) {
        assertThat(evaluation.constant()).as(sample.text()).isSameAs(folded);
        assertThat(lowering.undefined).as(sample.text()).isFalse();
        constants++;
      } else {
        assertThat(lowering.undefined).as("%s: %s", sample.text(), evaluation).isTrue();
      }
    }
    assertThat(constants).isGreaterThan(1500);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void haveClangsTypesAndBytesEvenWhenUndefined(Target target) {
    Clang.require();
    RandomScalars samples =
        new RandomScalars(target, Mode.INITIALIZER, SEED - target.triple().hashCode());
    List<Variable> variables = new ArrayList<>();
    StringBuilder source = new StringBuilder();
    for (int i = 0; i < 1500; i++) {
      Sample sample = samples.next(1 + i % 3);
      CType type = sample.tree().type();
      Variable variable = samples.global("v" + i, type, sample.tree());
      source.append("_Static_assert(_Generic(" + sample.text() + ", " + type + ": 1));");
      Evaluation value = samples.evaluator.evaluate(variable);
      if (value.isConstant()) {
        source.append(variable + " = " + sample.text() + ";");
        variables.add(variable);
      } else {
        assertThat(value.failure().orElseThrow().kind()).isEqualTo(Kind.DIVISION_BY_ZERO);
      }
      source.append('\n');
    }
    CompiledBytes.assertSameAsClang(samples, variables, source.toString());
  }

  /** Emits an expression as a code generator would, and notes whether C leaves it undefined. */
  private static final class Lowering {
    private final Folder folder;
    private final CastLowering casts;
    boolean undefined;

    Lowering(Folder folder) {
      this.folder = folder;
      this.casts = CastLowering.of(folder);
    }

    Constant lower(Expr e) {
      Constant result = emit(e);
      undefined |= result.isUndefOrPoison();
      return result;
    }

    private Constant emit(Expr e) {
      if (e instanceof Expr.IntegerLiteral literal) {
        return folder.context().integer(literal.value());
      } else if (e instanceof Expr.FloatLiteral literal) {
        return folder.context().floating(literal.value());
      }
      Constant x = lower(e.operand(0));
      CType type = e.operand(0).type();
      if (e instanceof Expr.Cast cast) {
        return casts.lower(x, new CastStep(cast.kind(), type, e.type()));
      } else if (e instanceof Expr.Conditional) {
        return lower(e.operand(x.isZero() ? 2 : 1));
      } else if (e instanceof Expr.Unary unary) {
        return switch (unary.operator()) {
          case NOT -> folder.zext(folder.not(x), e.type().irType());
          case COMPLEMENT -> folder.not(x);
          default ->
              type instanceof CFloat
                  ? folder.fneg(x)
                  : integer(
                      BinaryOperator.SUBTRACT,
                      folder.context().zero(x.type()),
                      x,
                      Types.isSigned(type));
        };
      }
      BinaryOperator operator = ((Expr.Binary) e).operator();
      if (operator == BinaryOperator.LOGICAL_AND || operator == BinaryOperator.LOGICAL_OR) {
        return folder.zext(
            x.isZero() == (operator == BinaryOperator.LOGICAL_AND) ? x : lower(e.operand(1)),
            e.type().irType());
      }
      Constant y = lower(e.operand(1));
      if (operator.isComparison()) {
        return folder.zext(folder.compare(predicate(operator, type), x, y), e.type().irType());
      } else if (operator.isShift()) {
        undefined |=
            y instanceof ConstantInt count
                && (!count.value().fitsUnsigned(Math.min(8, count.value().width()))
                    || (Types.isSigned(e.operand(1).type()) && count.value().isNegative()));
        y = folder.zextOrTrunc(y, x.type());
      }
      return type instanceof CFloat
          ? real(operator, x, y)
          : integer(operator, x, y, Types.isSigned(type));
    }

    private Constant real(BinaryOperator operator, Constant x, Constant y) {
      Constant result =
          switch (operator) {
            case ADD -> folder.fadd(x, y);
            case SUBTRACT -> folder.fsub(x, y);
            case MULTIPLY -> folder.fmul(x, y);
            default -> folder.fdiv(x, y);
          };
      undefined |= result instanceof ConstantFP real && real.value().isNaN();
      undefined |=
          operator == BinaryOperator.DIVIDE
              && y instanceof ConstantFP real
              && real.value().isZero();
      return result;
    }

    private Constant integer(BinaryOperator operator, Constant x, Constant y, boolean signed) {
      Flags flags = signed ? Flags.NSW : Flags.NONE;
      undefined |=
          operator == BinaryOperator.SHIFT_LEFT
              && signed
              && x instanceof ConstantInt value
              && value.value().isNegative();
      return switch (operator) {
        case ADD -> folder.binary(BinaryOpcode.ADD, flags, x, y);
        case SUBTRACT -> folder.binary(BinaryOpcode.SUB, flags, x, y);
        case MULTIPLY -> folder.binary(BinaryOpcode.MUL, flags, x, y);
        case DIVIDE -> signed ? folder.sdiv(x, y) : folder.udiv(x, y);
        case REMAINDER -> signed ? folder.srem(x, y) : folder.urem(x, y);
        case SHIFT_LEFT -> folder.binary(BinaryOpcode.SHL, flags, x, y);
        case SHIFT_RIGHT -> signed ? folder.ashr(x, y) : folder.lshr(x, y);
        case AND -> folder.and(x, y);
        case OR -> folder.or(x, y);
        default -> folder.xor(x, y);
      };
    }

    private static ComparePredicate predicate(BinaryOperator operator, CType type) {
      String order =
          switch (operator) {
            case LESS -> "LT";
            case LESS_EQUAL -> "LE";
            case GREATER -> "GT";
            case GREATER_EQUAL -> "GE";
            case EQUAL -> "EQ";
            default -> "NE";
          };
      return type instanceof CFloat
          ? FloatPredicate.valueOf((operator == BinaryOperator.NOT_EQUAL ? "U" : "O") + order)
          : IntPredicate.valueOf(
              (operator.isEquality() ? "" : Types.isSigned(type) ? "S" : "U") + order);
    }
  }
}
