package org.constir.frontend.cast;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.testing.EachTargetTest;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.ConstantInt;
import org.constir.number.FloatFormat;

/** Holds every defined cast between two scalar types, at their edge values, against Clang. */
class ScalarCastsTest extends EachTargetTest {
  @Override
  protected Stream<Casts> experimentsOn(Target target) {
    return Stream.of(new Casts(target));
  }

  /** Returns C's scalar types, and appends the declarations that they need. */
  static List<CType> scalarTypes(Target target, StringBuilder declarations) {
    List<CType> types = new ArrayList<>(SampleTypes.integers(target, Language.C));
    types.addAll(SampleTypes.enums(target, Language.C, declarations));
    types.addAll(SampleTypes.floats(target));
    types.addAll(SampleTypes.fixedPoints(target));
    types.addAll(SampleTypes.complexes(target));
    types.addAll(
        List.of(
            target.voidType().pointer(),
            target.intType().pointer(),
            target.voidType().function().pointer(),
            target.nullptrType()));
    return types;
  }

  static final class Casts extends Initializers {
    private static final CastContext CAST = CastContext.explicit(Language.C);

    Casts(Target target) {
      super("scalars", target, Language.C, 150);
    }

    @Override
    void addCases() {
      List<CType> types = scalarTypes(target, prelude.append(EdgeValues.DECLARATIONS));
      for (CType from : types) {
        List<EdgeValues.Value> operands = new EdgeValues(folder).of(from);
        for (CType to : types) {
          if (CAST.classify(from, to) instanceof Conversion.Allowed) {
            String cast = "(" + to + ") ";
            operands.stream()
                .filter(value -> isDefined(value, from, to) && !evaluatorIsWrong(value, from, to))
                .filter(value -> !splitsOddly(from, to))
                .forEach(
                    value ->
                        add(
                            to,
                            cast + value.text(),
                            () -> lowering.cast(value.constant(), from, to)));
          }
        }
      }
    }

    /**
     * Clang's evaluator takes the largest unsigned value for a negative one when it saturates. Its
     * generated code does not, and {@link GeneratedCodeTest} has these cases.
     */
    private static boolean evaluatorIsWrong(EdgeValues.Value value, CType from, CType to) {
      boolean unsigned =
          (from instanceof CIntegral integer && !integer.isSigned())
              || (from instanceof CFixedPoint fixed && !fixed.isSigned());
      return unsigned
          && to instanceof CFixedPoint goal
          && goal.isSaturating()
          && ((ConstantInt) value.constant()).value().isAllOnes();
    }

    /** Clang gives the same sum, but as two doubles of which the first is not the nearest. */
    private static boolean splitsOddly(CType from, CType to) {
      return from instanceof CFixedPoint fixed
          && fixed.width() == Long.SIZE
          && to instanceof CFloat real
          && real.format() == FloatFormat.PPC_FP128;
    }

    /** Decides by exact arithmetic whether C defines the result, and as a constant. */
    private static boolean isDefined(EdgeValues.Value value, CType from, CType to) {
      if (value.isAddress()) {
        return to.isBool()
            || to instanceof CPointer
            || (to instanceof CIntegral integer
                && integer.width() == from.size() * 8
                && !integer.underlying().isBitPrecise());
      }
      CType source = from instanceof CComplex complex ? complex.elementType() : from;
      CType goal = to instanceof CComplex complex ? complex.elementType() : to;
      boolean finite = value.exact().size() == (from instanceof CComplex ? 2 : 1);
      if (goal instanceof CFixedPoint fixed) {
        if (fixed.isSaturating()) {
          return !value.text().contains("nan");
        }
        int magnitude = fixed.width() - fixed.scale() - (fixed.isSigned() ? 1 : 0);
        BigDecimal limit = BigDecimal.valueOf(1L << magnitude);
        return finite
            && isWithin(
                value.exact().get(0), fixed.isSigned() ? limit.negate() : BigDecimal.ZERO, limit);
      }
      if (goal instanceof CIntegral integer
          && !goal.isBool()
          && (source instanceof CFloat || source instanceof CFixedPoint)) {
        BigDecimal below = new BigDecimal(integer.minValue().subtract(BigInteger.ONE));
        BigDecimal above = new BigDecimal(integer.maxValue().add(BigInteger.ONE));
        return finite
            && value.exact().stream()
                .allMatch(x -> isWithin(x, below, above) && x.compareTo(below) != 0);
      }
      return true;
    }

    private static boolean isWithin(BigDecimal x, BigDecimal inclusive, BigDecimal exclusive) {
      return x.compareTo(inclusive) >= 0 && x.compareTo(exclusive) < 0;
    }
  }
}
