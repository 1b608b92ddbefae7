package org.constir.frontend.cast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.EachTargetTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Test;

/** Holds promotions and the usual arithmetic conversions against the types that Clang gives. */
class PromotionsTest extends EachTargetTest {
  @Override
  protected Stream<ResultTypes> experimentsOn(Target target) {
    return Stream.of(Language.values()).map(language -> new ResultTypes(target, language));
  }

  @Test
  void variadicArgumentsWidenFloatAndDecay() {
    Target target = Target.X86_64_LINUX;
    CType float16 = target.floating(CFloat.Kind.FLOAT16);
    assertThat(
            Stream.of(
                    target.floatType(),
                    target.floating(CFloat.Kind.FP16),
                    float16,
                    target.charType(),
                    target.intType().array(2))
                .map(type -> Promotions.promoteArgument(type, Language.C).toString()))
        .containsExactly("double", "double", "_Float16", "int", "int *");
  }

  static final class ResultTypes extends Experiment {
    private static final String REFUSED = "refused";
    private static final Pattern TYPEDEF =
        Pattern.compile("TypedefDecl .* R(\\d+) .*'([^']*)'$", Pattern.MULTILINE);

    private final Language language;
    private final StringBuilder prelude = SampleTypes.prelude();
    private final List<Case> cases = new ArrayList<>();

    ResultTypes(Target target, Language language) {
      super("promotions-" + language.name().toLowerCase(Locale.ROOT), target, 20);
      this.language = language;
      List<CType> integrals = new ArrayList<>(SampleTypes.integers(target, language));
      integrals.addAll(SampleTypes.enums(target, language, prelude));
      List<CType> types = new ArrayList<>(integrals);
      types.addAll(SampleTypes.floats(target));
      types.addAll(SampleTypes.complexes(target));
      List<CFixedPoint> fixedPoints = SampleTypes.fixedPoints(target);
      IntStream.of(0, 2, 7, 9, 14, 16, 22).mapToObj(fixedPoints::get).forEach(types::add);
      for (CType left : types) {
        for (CType right : types) {
          if (upsetsClang(left, right) || upsetsClang(right, left)) {
            continue;
          }
          cases.add(
              new Case(
                  "*(" + left + " *) 0 * *(" + right + " *) 0",
                  () ->
                      Promotions.commonType(left, right, language)
                          .map(CType::toString)
                          .orElse(REFUSED)));
        }
      }
      // Microsoft's layout has no rule for a unit of any other size, so such a field is refused.
      integrals.stream()
          .filter(CType::isArithmetic)
          .filter(type -> !target.has(AbiOption.MS_BITFIELDS) || Long.bitCount(type.size()) == 1)
          .forEach(type -> addBitFields((CIntegral) type));
    }

    /** Whether Clang makes up a type or never finishes, or C++ has no built-in operator to call. */
    private boolean upsetsClang(CType left, CType right) {
      boolean bitPrecise = right instanceof CInteger integer && integer.isBitPrecise();
      if (left instanceof CEnum && language == Language.CXX) {
        return bitPrecise
            || right instanceof CComplex
            || right instanceof CFixedPoint
            || (right instanceof CFloat && right.size() == 2);
      }
      return (left instanceof CComplex && (right instanceof CFixedPoint || bitPrecise))
          || (left instanceof CFixedPoint && bitPrecise);
    }

    private void addBitFields(CIntegral type) {
      for (int width :
          IntStream.of(1, 31, 32, 33).filter(width -> width <= type.width()).toArray()) {
        String tag = (type + " " + width).replaceAll("\\W+", "_");
        prelude
            .append("struct ")
            .append(tag)
            .append(" { ")
            .append(type)
            .append(" f : ")
            .append(width)
            .append("; }; ");
        CField field =
            target.declareStruct(tag).body().bitField("f", type, width).define().field("f");
        cases.add(
            new Case(
                "+((struct " + tag + " *) 0)->f",
                () -> Promotions.promote(field, language).toString()));
      }
    }

    @Override
    protected List<Case> cases() {
      return cases;
    }

    @Override
    protected List<String> askClang(List<Case> cases) {
      StringBuilder source = new StringBuilder(prelude);
      for (int i = 0; i < cases.size(); i++) {
        source
            .append("\ntypedef __typeof__(")
            .append(cases.get(i).question())
            .append(") R")
            .append(i)
            .append(';');
      }
      Clang.Output output =
          Clang.run(
              target, language, source.toString(), "-w", "-fsyntax-only", "-Xclang", "-ast-dump");
      Map<Integer, String> types = new HashMap<>();
      TYPEDEF
          .matcher(output.text())
          .results()
          .forEach(m -> types.put(Integer.valueOf(m.group(1)), m.group(2)));
      Set<Integer> refused = output.refusedLines();
      return IntStream.range(0, cases.size())
          .mapToObj(i -> refused.contains(i + 2) ? REFUSED : types.get(i))
          .toList();
    }
  }
}
