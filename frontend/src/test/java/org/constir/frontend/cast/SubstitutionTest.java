package org.constir.frontend.cast;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.constir.folding.Folder;
import org.constir.frontend.testing.Targets;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.Placeholder;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Lowering a placeholder and then substituting a value is the same as lowering that value. */
class SubstitutionTest {
  @Property(tries = 3000, seed = "5")
  void holdsForScalars(@ForAll("targets") Target target, @ForAll Random random) {
    Folder folder = Folder.of(new Context(), target.layout());
    List<CType> types = ScalarCastsTest.scalarTypes(target, new StringBuilder());
    CType from = pick(types, random);
    CType to = pick(types, random);
    CastContext cast =
        from.size() == to.size() && random.nextInt(4) == 0
            ? CastContext.bitCast(Language.C)
            : CastContext.explicit(Language.C);
    Assume.that(cast.classify(from, to) instanceof Conversion.Allowed);

    List<Constant> operands =
        new ArrayList<>(
            new EdgeValues(folder).of(from).stream().map(EdgeValues.Value::constant).toList());
    if (from.isArithmetic()) {
      operands.add(randomBits(folder.context(), from.irType(), random));
    }
    for (Constant operand : operands) {
      check(folder, operand, (lowering, x) -> lowering.convert(x, from, to, cast));
    }
  }

  @ParameterizedTest
  @MethodSource("org.constir.frontend.cast.KindExamples#all")
  void holdsForEveryKind(KindExamples.Example example) {
    check(
        example.folder(),
        example.operand(),
        (lowering, x) -> lowering.withMemory(KindExamples.MEMORY).lower(x, example.step()));
  }

  @Provide
  Arbitrary<Target> targets() {
    return Arbitraries.of(Targets.MAIN);
  }

  /** Checks the placeholder's operations both as the folder leaves them and wholly unfolded. */
  private static void check(
      Folder folder, Constant operand, BiFunction<CastLowering, Constant, Constant> conversion) {
    Constant direct = conversion.apply(CastLowering.of(folder), operand);
    Placeholder unknown = folder.context().placeholder("x", operand.type());
    for (ConstantBuilder builder : List.of(folder, folder.context())) {
      Constant operations = conversion.apply(CastLowering.of(builder), unknown);
      assertThat(folder.fold(folder.substitute(operations, Map.of(unknown, operand))))
          .as("%s for %s", operations, operand)
          .isSameAs(folder.fold(direct));
    }
  }

  private static Constant randomBits(Context context, Type type, Random random) {
    if (type instanceof StructType pair) {
      return context.aggregate(
          pair, pair.fields().stream().map(part -> randomBits(context, part, random)).toList());
    }
    if (type instanceof FloatType real) {
      return context.floating(real, Math.scalb(random.nextGaussian(), random.nextInt(80) - 20));
    }
    int width = ((IntegerType) type).width();
    return context.integer(ApInt.of(width, new BigInteger(width, random)));
  }

  private static CType pick(List<CType> types, Random random) {
    return types.get(random.nextInt(types.size()));
  }
}
