package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.fail;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.CastOpcode.FP_EXT;
import static org.constir.ir.CastOpcode.FP_TRUNC;
import static org.constir.ir.Intrinsic.CANONICALIZE;
import static org.constir.ir.Intrinsic.CEIL;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FREXP;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.Intrinsic.LOG;
import static org.constir.ir.Intrinsic.MAXIMUM;
import static org.constir.ir.Intrinsic.MINNUM;
import static org.constir.ir.Intrinsic.MODF;
import static org.constir.ir.Intrinsic.POWI;
import static org.constir.ir.Intrinsic.SINCOS;
import static org.constir.ir.Intrinsic.SQRT;
import static org.constir.ir.Intrinsic.TRUNC;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FloatPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the classes of each operation, for each class of its operands, against its values. */
class FloatClassesTest {
  private final Context context = new Context();
  private final Folder folder = Folder.of(context, DataLayout.DEFAULT);
  private final Constant x = context.placeholder("x", FloatType.HALF);
  private final Constant y = context.placeholder("y", FloatType.HALF);
  private final Constant z = context.placeholder("z", FloatType.HALF);

  private static FloatClass classOf(Constant number) {
    return ((ConstantFP) number).value().classify();
  }

  /** Each row has values for x, y and z, or for the first of them. */
  private void check(Constant expression, Rounding rounding, List<List<Constant>> rows) {
    Folder rounded = folder.withFloatEnvironment(FloatEnvironment.DEFAULT.withRounding(rounding));
    Map<List<FloatClass>, Set<FloatClass>> answers = new HashMap<>();
    for (List<Constant> row : rows) {
      Map<Placeholder, Constant> values = new HashMap<>();
      List<Fact> facts = new ArrayList<>();
      for (int i = 0; i < row.size(); i++) {
        Placeholder operand = context.placeholder(List.of("x", "y", "z").get(i), row.get(i).type());
        values.put(operand, row.get(i));
        facts.add(new Fact.FloatClasses(operand, Set.of(classOf(row.get(i)))));
      }
      Set<FloatClass> classes =
          answers.computeIfAbsent(
              row.stream().map(FloatClassesTest::classOf).toList(),
              key -> rounded.assuming(facts).floatClasses(expression));
      Constant result = rounded.substitute(expression, values);
      if (result instanceof ConstantFP
          ? !classes.contains(classOf(result))
          : !isCanonicalNaN(result)) {
        fail("%s of %s, rounding %s, is %s, not %s", expression, row, rounding, result, classes);
      }
    }
  }

  /** That depends on the target, so it is not folded. */
  private static boolean isCanonicalNaN(Constant result) {
    return Shapes.is(result, CANONICALIZE) && ((ConstantFP) result.operand(0)).value().isNaN();
  }

  private List<Constant> functionsOfX() {
    List<Constant> all = new ArrayList<>();
    FloatDice.UNARY.forEach(function -> all.add(context.call(function, x)));
    for (int index = 0; index < 2; index++) {
      all.add(context.extractValue(context.call(SINCOS, x), index));
      all.add(context.extractValue(context.call(MODF, x), index));
    }
    all.add(
        context.extractValue(
            context.call(FREXP, StructType.of(FloatType.HALF, IntegerType.I32), x), 0));
    for (int power : new int[] {-3, 0, 2, 9, 10}) {
      all.add(context.call(LDEXP, x, context.integer(IntegerType.I32, power)));
      all.add(context.call(POWI, x, context.integer(IntegerType.I32, power)));
    }
    all.add(context.fpExt(x, FloatType.FLOAT));
    all.add(context.fpTrunc(context.fpExt(x, FloatType.FLOAT), FloatType.BFLOAT));
    all.add(context.fpExt(x, FloatType.PPC_FP128));
    return all;
  }

  private List<List<Constant>> edges(int operands) {
    return Lists.cartesianProduct(Collections.nCopies(operands, FloatDice.edges(context)));
  }

  @Test
  void theEndsOfEachClassStayWithinTheAnswer() {
    functionsOfX().forEach(function -> check(function, Rounding.NEAREST_EVEN, edges(1)));
    for (Opcode opcode : FloatDice.BINARY) {
      for (Rounding rounding :
          opcode instanceof BinaryOpcode
              ? List.of(Rounding.values())
              : List.of(Rounding.NEAREST_EVEN)) {
        check(FloatDice.apply(context, opcode, List.of(x, y)), rounding, edges(2));
        check(FloatDice.apply(context, opcode, List.of(x, x)), rounding, edges(1));
      }
    }
  }

  @Test
  void soDoThoseOfTheOtherFormats() {
    for (FloatType type : FloatType.all()) {
      FloatFormat format = type.format();
      List<Constant> ends =
          Stream.of(
                  ApFloat.zero(format, false),
                  ApFloat.smallest(format, false),
                  ApFloat.smallestNormal(format, false),
                  ApFloat.fromSigned(format, ApInt.of(8, 3)),
                  ApFloat.largest(format, false),
                  ApFloat.infinity(format, false),
                  ApFloat.nan(format))
              .<Constant>flatMap(
                  end -> Stream.of(context.floating(end), context.floating(end.negate())))
              .toList();
      List<Constant> operands =
          List.of(context.placeholder("x", type), context.placeholder("y", type));
      for (Opcode opcode : List.of(FADD, FSUB, FMUL, FDIV, FREM, MINNUM, MAXIMUM)) {
        check(
            FloatDice.apply(context, opcode, operands),
            Rounding.NEAREST_EVEN,
            Lists.cartesianProduct(ends, ends));
      }
      for (Intrinsic function : List.of(SQRT, CEIL, TRUNC, FABS)) {
        check(
            context.call(function, operands.get(0)),
            Rounding.NEAREST_EVEN,
            Lists.partition(ends, 1));
      }
      for (FloatType other : FloatType.all()) {
        int growth = other.format().width() - format.width();
        if (growth != 0) {
          check(
              context.cast(growth > 0 ? FP_EXT : FP_TRUNC, operands.get(0), other),
              Rounding.NEAREST_EVEN,
              Lists.partition(ends, 1));
        }
      }
    }
  }

  @Test
  @Tag("exhaustive")
  void soDoesEveryHalfAndEachFusedSum() {
    List<List<Constant>> all =
        IntStream.range(0, 1 << 16)
            .mapToObj(bits -> List.of(FloatDice.half(context, bits)))
            .toList();
    functionsOfX().forEach(function -> check(function, Rounding.NEAREST_EVEN, all));
    for (Rounding rounding : Rounding.values()) {
      check(context.call(FMA, x, y, z), rounding, edges(3));
    }
  }

  @Test
  void conditionsFlagsAndLanesNarrowTheAnswer() {
    Constant zero = context.zero(FloatType.HALF);
    Constant positive = context.compare(FloatPredicate.OGT, x, zero);
    Constant logarithm = context.call(LOG, Flags.NINF, context.call(FABS, Flags.NNAN, x));
    Constant pair = context.aggregate(VectorType.of(FloatType.HALF, 2), List.of(x, zero));

    assertThat(folder.floatClasses(x)).containsExactly(FloatClass.values());
    assertThat(folder.floatClasses(context.select(positive, x, zero)))
        .containsExactly(
            FloatClass.POSITIVE_ZERO,
            FloatClass.POSITIVE_SUBNORMAL,
            FloatClass.POSITIVE_NORMAL,
            FloatClass.POSITIVE_INFINITY);
    assertThat(folder.floatClasses(logarithm))
        .doesNotContain(FloatClass.QUIET_NAN, FloatClass.NEGATIVE_INFINITY);
    assertThat(folder.assuming(new Fact.Holds(positive)).floatClasses(pair)).hasSize(4);
    assertThat(folder.floatClasses(context.poison(FloatType.HALF))).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.floatClasses(positive))
        .withMessage("i1 is not made of floats");
  }

  @Test
  void theWorkIsBoundedOnSharedOperands() {
    Constant sum = context.call(FABS, Flags.NNAN, x);
    Constant other = sum;
    for (int i = 0; i < 200; i++) {
      Constant next =
          context.select(
              context.compare(FloatPredicate.OLT, sum, other), context.fadd(sum, other), sum);
      other = sum;
      sum = next;
    }
    assertThat(folder.simplifying().floatClasses(context.call(FABS, sum)))
        .doesNotContain(FloatClass.NEGATIVE_NORMAL);
  }
}
