package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;

/** Makes random expressions over every real type of a target, each with its text in C. */
final class RandomScalars extends Shorthand {
  record Sample(Expr tree, String text) {}

  private static final long[] INTEGERS = {
    0,
    1,
    2,
    3,
    7,
    31,
    63,
    255,
    65535,
    -1,
    -128,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xffffffffL,
    Long.MAX_VALUE,
    Long.MIN_VALUE,
    9007199254740993L,
    0x8000008000000001L
  };
  private static final double[] REALS = {
    0, 0.1, 0.5, 1.5, 1e10, 1e-40, 1e300, 16777217, 0x1p31, 0x1p63, 0x1p64
  };

  private static final List<UnaryOperator> UNARY =
      List.of(
          UnaryOperator.PLUS, UnaryOperator.NEGATE, UnaryOperator.COMPLEMENT, UnaryOperator.NOT);
  private static final List<BinaryOperator> BINARY =
      List.copyOf(EnumSet.range(BinaryOperator.ADD, BinaryOperator.LOGICAL_OR));

  private final Random random;
  private final List<CType> types = new ArrayList<>();

  RandomScalars(Target target, Mode mode, long seed) {
    super(target, Language.C, mode, Limits.DEFAULT);
    random = new Random(seed);
    EnumSet.range(CInteger.Kind.BOOL, CInteger.Kind.UNSIGNED_INT128).stream()
        .filter(target::supports)
        .map(target::integer)
        .forEach(types::add);
    Stream.of(
            CFloat.Kind.FLOAT16,
            CFloat.Kind.FLOAT,
            CFloat.Kind.DOUBLE,
            CFloat.Kind.LONG_DOUBLE,
            CFloat.Kind.FLOAT128)
        .filter(target::supports)
        .map(target::floating)
        .forEach(types::add);
    types.addAll(
        List.of(
            target.bitInt(17),
            target.unsignedBitInt(33),
            target.unsignedBitInt(100),
            intType,
            doubleType));
  }

  /** Returns a well-typed expression. */
  Sample next(int depth) {
    while (true) {
      try {
        return depth == 0 ? converted(literal()) : operation(depth);
      } catch (AstException illTyped) {
        assertThat(illTyped).hasMessageContaining("invalid operand");
      }
    }
  }

  private Sample literal() {
    if (random.nextInt(4) == 0) {
      double value = REALS[random.nextInt(REALS.length)];
      return new Sample(e(value), Double.toHexString(value));
    }
    long value = INTEGERS[random.nextInt(INTEGERS.length)];
    return new Sample(e(value), "(long long)0x" + Long.toHexString(value) + "ull");
  }

  private Sample converted(Sample operand) {
    CType type = types.get(random.nextInt(types.size()));
    return new Sample(cast(type, operand.tree), "((" + type + ")" + operand.text + ")");
  }

  private Sample operation(int depth) {
    Sample x = next(random.nextInt(depth));
    int choice = random.nextInt(10);
    if (choice < 2) {
      return converted(x);
    } else if (choice < 4) {
      int which = random.nextInt(4);
      return new Sample(unary(UNARY.get(which), x.tree), "(" + "+-~!".charAt(which) + x.text + ")");
    }
    Sample y = next(random.nextInt(depth));
    if (choice == 4) {
      Sample z = next(0);
      return new Sample(
          b.conditional(x.tree, y.tree, z.tree),
          "(" + x.text + " ? " + y.text + " : " + z.text + ")");
    }
    BinaryOperator operator = BINARY.get(random.nextInt(random.nextBoolean() ? 7 : BINARY.size()));
    return new Sample(
        b.binary(operator, x.tree, y.tree),
        "(" + x.text + " " + operator.spelling() + " " + y.text + ")");
  }
}
