package org.constir.frontend.type;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.EachTargetTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.testing.Targets;
import org.constir.layout.DataLayout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the layout of random records against Clang's, and their IR types against the layout. */
class RecordLayoutTest extends EachTargetTest {
  private static final int RECORDS = Integer.getInteger("constir.records", 1000);
  private static final int FEW_RECORDS = 60;
  private static final long SEED = Long.getLong("constir.seed", 1);

  @Override
  protected Stream<Layouts> experimentsOn(Target target) {
    return Stream.of(Language.values()).map(language -> new Layouts(target, language, RECORDS));
  }

  @Override
  protected Stream<Experiment> experiments() {
    return Stream.concat(
        super.experiments(),
        Targets.OTHERS.stream().map(target -> new Layouts(target, Language.C, FEW_RECORDS)));
  }

  @ParameterizedTest
  @MethodSource("experiments")
  void irTypesPutFieldsWhereTheAbiDoes(Layouts experiment) {
    for (RandomRecords.Sample sample : experiment.samples) {
      CRecord type = sample.type();
      DataLayout layout = type.target().layout();
      assertThat(layout.allocSize(type.irType())).as(sample.source()).isEqualTo(type.size());
      for (CField field : type.fields()) {
        if (!field.isBitField() && !type.isUnion()) {
          int index = type.irIndex(field).orElseThrow();
          assertThat(type.irType().fields().get(index)).isEqualTo(field.type().memoryType());
          assertThat(layout.fieldOffset(type.irType(), index))
              .as(sample.source())
              .isEqualTo(field.offset());
        }
      }
    }
  }

  static final class Layouts extends Experiment {
    private static final Pattern DUMP =
        Pattern.compile(
            "Type: (?:struct|union) (r\\d+)\\s+Layout: <ASTRecordLayout\\s+Size:(\\d+)[^>]*?\\sAlignment:(\\d+)"
                + "(?:\\s+BaseOffsets: \\[(.*?)\\])?[\\s\\S]*?FieldOffsets: \\[(.*?)\\]");

    private final Language language;
    private final RandomRecords generator;
    private final List<RandomRecords.Sample> samples;

    Layouts(Target target, Language language, int count) {
      super("records-" + language.name().toLowerCase(Locale.ROOT), target, 12);
      this.language = language;
      this.generator = new RandomRecords(target, language, SEED + target.triple().hashCode());
      this.samples = Stream.generate(generator::next).limit(count).toList();
    }

    @Override
    protected List<Case> cases() {
      return samples.stream()
          .map(sample -> new Case(sample.source(), () -> describe(sample.type())))
          .toList();
    }

    private static String describe(CRecord type) {
      return describe(
          type.size() * 8,
          type.alignment() * 8,
          type.bases().stream().map(base -> Long.toString(base.offset())).collect(joining(", ")),
          type.fields().stream()
              .map(field -> Long.toString(field.bitOffset()))
              .collect(joining(", ")));
    }

    private static String describe(Object size, Object alignment, String bases, String fields) {
      return "size "
          + size
          + ", alignment "
          + alignment
          + ", bases ["
          + bases
          + "], fields ["
          + fields
          + "]";
    }

    @Override
    protected List<String> askClang(List<Case> cases) {
      StringBuilder source = new StringBuilder(generator.prelude());
      samples.forEach(
          sample ->
              source
                  .append('\n')
                  .append(sample.source())
                  .append(" static_assert(sizeof(")
                  .append(sample.type())
                  .append(") + 1);"));
      String dump =
          Clang.run(
                  target,
                  language,
                  source.toString(),
                  "-w",
                  "-Wno-incompatible-ms-struct",
                  "-fsyntax-only",
                  "-Xclang",
                  "-fdump-record-layouts-simple")
              .accepted();
      Map<String, String> byTag = new HashMap<>();
      DUMP.matcher(dump)
          .results()
          .forEach(
              m ->
                  byTag.put(
                      m.group(1),
                      describe(
                          m.group(2), m.group(3), Objects.toString(m.group(4), ""), m.group(5))));
      return samples.stream().map(sample -> byTag.get(sample.type().tag())).toList();
    }
  }
}
