package org.constir.frontend.c.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.constir.frontend.c.Reading;
import org.constir.frontend.c.attribute.KnownAttributes.Treatment;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.DifferentialTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Test;

/** The table of attributes has Clang's spellings, and the parser acts on each of its rows. */
class KnownAttributesTest extends DifferentialTest {
  private static final ImmutableMap<String, String> QUERIES =
      ImmutableMap.of(
          KnownAttributes.GNU,
          "__has_attribute(%s)",
          KnownAttributes.STANDARD,
          "__has_c_attribute(%s)",
          KnownAttributes.DECLSPEC,
          "__has_declspec_attribute(%s)",
          "gnu",
          "__has_c_attribute(gnu::%s)",
          "clang",
          "__has_c_attribute(clang::%s)",
          "msvc",
          "__has_c_attribute(msvc::%s)");

  @Override
  protected Stream<Experiment> experiments() {
    return Stream.of(new Spellings());
  }

  @Test
  void noAttributeIsAFaultOfTheReader() {
    for (String name : KnownAttributes.BY_NAME_AND_SPELLING.rowKeySet()) {
      Reading reading = Reading.of("int x __attribute__((" + name + ")); int y = 1;");
      assertThat(reading.values()).contains("int y = 1");
      Treatment treatment = KnownAttributes.find(name, KnownAttributes.GNU);
      if (treatment == Treatment.REFUSED) {
        assertThat(reading.errors()).singleElement().asString().contains(name, "not supported");
      } else if (treatment == Treatment.HARMLESS) {
        assertThat(reading.errors()).isEmpty();
      }
    }
  }

  private static final class Spellings extends Experiment {
    Spellings() {
      super("c-attributes", Target.X86_64_WINDOWS, 20);
    }

    @Override
    protected List<Case> cases() {
      return KnownAttributes.BY_NAME_AND_SPELLING.rowKeySet().stream()
          // The queries drop these underscores, which belong to the name.
          .filter(name -> !name.startsWith("__"))
          .map(name -> new Case(name, () -> spellings(name)))
          .toList();
    }

    private static String spellings(String name) {
      return QUERIES.keySet().stream()
          .filter(spelling -> KnownAttributes.find(name, spelling) != Treatment.UNKNOWN)
          .collect(Collectors.joining(" "));
    }

    @Override
    protected List<String> askClang(List<Case> cases) {
      StringBuilder source = new StringBuilder();
      for (Case each : cases) {
        QUERIES.forEach(
            (spelling, query) ->
                source.append(
                    "#if " + query.formatted(each.question()) + "\n" + spelling + "\n#endif\n"));
        source.append(";\n");
      }
      String answers = Clang.run(target, Language.C, source.toString(), "-E", "-P").accepted();
      return Splitter.on(';')
          .trimResults()
          .splitToList(answers.replaceAll("\\s+", " "))
          .subList(0, cases.size());
    }

    /** Clang has no spelling of an attribute of GCC's, or of another target. */
    @Override
    protected boolean meanTheSame(String ours, String clangs) {
      return clangs.isEmpty();
    }
  }
}
