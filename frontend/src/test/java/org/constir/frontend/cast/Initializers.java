package org.constir.frontend.cast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.MemoryImage;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;

/** An experiment whose cases are initializers of variables, and whose answers are IR constants. */
abstract class Initializers extends Experiment {
  private static final Pattern VARIABLE =
      Pattern.compile("^@v(\\d+) = .*?\\bglobal (.*), align \\d+$", Pattern.MULTILINE);

  final Context context = new Context();
  final Folder folder;
  final CastLowering lowering;
  final Representations values;
  final StringBuilder prelude = SampleTypes.prelude();
  private final Language language;
  private final List<Case> cases = new ArrayList<>();
  private final List<CType> types = new ArrayList<>();

  Initializers(String name, Target target, Language language, int sampleSize) {
    super(name, target, sampleSize);
    this.language = language;
    this.folder = Folder.of(context, target.layout());
    this.lowering = CastLowering.of(folder);
    this.values = Representations.of(folder);
  }

  /** Calls {@link #add} for each case. */
  abstract void addCases();

  final void add(CType type, String initializer, Supplier<Constant> ours) {
    types.add(type);
    cases.add(new Case(initializer, () -> values.toMemory(ours.get(), type).toString()));
  }

  @Override
  protected final List<Case> cases() {
    if (cases.isEmpty()) {
      addCases();
    }
    return cases;
  }

  /** Flags on addresses and the splitting of arrays are free, so the bytes decide. */
  @Override
  protected final boolean meanTheSame(String ours, String clangs) {
    return imageOf(clangs).isPresent() && imageOf(clangs).equals(imageOf(ours));
  }

  private Optional<String> imageOf(String constant) {
    if (constant.contains("poison") || constant.contains("undef")) {
      return Optional.empty();
    }
    // Mach-O marks a name that is given by an asm label.
    String text = constant.replace("\"\\01method\"", "method");
    IrModule.Builder scope = IrModule.builder(context, target.layout());
    Stream.of("cells", "routine", "object", "method")
        .flatMap(name -> context.global(name).stream())
        .forEach(scope::declare);
    return MemoryImage.of(new LlvmReader().readConstant(scope.build(), text), target.layout())
        .map(MemoryImage::toString);
  }

  /**
   * C++ is optimized twice, which turns initializers that run Clang's generated code into
   * constants.
   */
  @Override
  protected final List<String> askClang(List<Case> cases) {
    StringBuilder source =
        new StringBuilder(prelude).append(language == Language.C ? "" : "extern \"C\" {");
    for (int i = 0; i < cases.size(); i++) {
      source
          .append("\n__typeof__(")
          .append(types.get(i))
          .append(") v")
          .append(i)
          .append(" = ")
          .append(cases.get(i).question())
          .append(';');
    }
    source.append(language == Language.C ? "" : "}");
    String module =
        Clang.run(
                target,
                language,
                source.toString(),
                "-w",
                "-S",
                "-emit-llvm",
                "-fno-strict-aliasing",
                language == Language.C ? "-O0" : "-O1")
            .accepted();
    if (language == Language.CXX) {
      module =
          Clang.run(target, language, module, "-w", "-S", "-emit-llvm", "-O1", "-xir").accepted();
    }
    assertThat(module.lines().filter(line -> line.startsWith("  store ")).limit(10))
        .as("initializers left for run time")
        .isEmpty();
    String[] answers = new String[cases.size()];
    VARIABLE
        .matcher(module)
        .results()
        .forEach(m -> answers[Integer.parseInt(m.group(1))] = m.group(2));
    return List.of(answers);
  }
}
