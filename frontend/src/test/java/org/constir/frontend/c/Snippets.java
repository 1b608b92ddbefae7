package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.constir.folding.MemoryImage;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.text.Diagnostic;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;

/**
 * Asks whether each line of C is valid, and if so for the bytes of its external variables. In a
 * line, {@code $} becomes a suffix that keeps its names apart and {@code ¶} a line break.
 */
class Snippets extends Experiment {
  static final String REFUSED = "refused";
  private static final Pattern SUFFIX = Pattern.compile("_n(\\d+)");
  private static final Pattern SYMBOL = Pattern.compile("@(\"[^\"]*\"|[\\w.]+)");

  private final List<String> lines;
  private final Language clangsLanguage;

  Snippets(
      String name, Target target, int sampleSize, List<String> lines, Language clangsLanguage) {
    super(name, target, sampleSize);
    this.lines = lines;
    this.clangsLanguage = clangsLanguage;
  }

  @Override
  protected List<Case> cases() {
    return lines.stream().map(line -> new Case(line, () -> answer(line))).toList();
  }

  private String answer(String line) {
    TranslationUnit unit = CReader.of(target).read(text(line, 1).replace("PURE", "static"));
    if (unit.diagnostics().stream().anyMatch(each -> each.severity() == Diagnostic.Severity.ERROR)
        || !unit.values().stream().allMatch(CValue::isConstant)) {
      return REFUSED;
    }
    return images(LlvmWriter.toText(unit.module())).getOrDefault(1, Map.of()).toString();
  }

  @Override
  protected List<String> askClang(List<Case> cases) {
    Set<Integer> refused = new HashSet<>();
    while (true) {
      StringBuilder source = new StringBuilder();
      for (int number = 1; number <= cases.size(); number++) {
        source.append(
            refused.contains(number) ? "" : text(cases.get(number - 1).question(), number));
      }
      List<String> flags = new ArrayList<>(List.of("-S", "-emit-llvm", "-fno-fixed-point"));
      flags.add("-Wno-parentheses");
      if (clangsLanguage == Language.CXX) {
        flags.addAll(List.of("-std=gnu++23", "-DPURE=constexpr"));
      }
      Clang.Output output =
          Clang.run(target, clangsLanguage, source.toString(), flags.toArray(String[]::new));
      if (output.refusedLines().isEmpty()) {
        Map<Integer, Map<String, String>> images = images(output.accepted());
        return IntStream.rangeClosed(1, cases.size())
            .mapToObj(
                n -> refused.contains(n) ? REFUSED : images.getOrDefault(n, Map.of()).toString())
            .toList();
      }
      assertThat(refused.addAll(output.refusedLines())).as(output.diagnostics()).isTrue();
    }
  }

  private static String text(String line, int number) {
    return ("¶" + line).replace("$", "_n" + number).replace("¶", "\n#line " + number + "\n");
  }

  /** Returns what is compared of the globals, by the number of their line, and by name. */
  private Map<Integer, Map<String, String>> images(String llvm) {
    IrModule module = new LlvmReader().readModule(llvm);
    Map<Integer, Map<String, String>> images = new TreeMap<>();
    for (GlobalValue global : module.globals()) {
      Matcher suffix = SUFFIX.matcher(global.name());
      if (suffix.find()) {
        describe(module, global)
            .ifPresent(
                description ->
                    images
                        .computeIfAbsent(
                            Integer.valueOf(suffix.group(1)), number -> new TreeMap<>())
                        .put(plain(global.name()), plain(description)));
      }
    }
    return images;
  }

  /** Returns the image of an external variable, and nothing for any other global. */
  Optional<String> describe(IrModule module, GlobalValue global) {
    return !global.attributes().linkage().isLocal() && module.definition(global).isPresent()
        ? Optional.of(image(module, global))
        : Optional.empty();
  }

  /** An unnamed object is spelled by its own image. */
  static String image(IrModule module, GlobalValue global) {
    MemoryImage image =
        MemoryImage.of(module.definition(global).orElseThrow(), module.layout()).orElseThrow();
    return SYMBOL
        .matcher(image.toString())
        .replaceAll(
            symbol ->
                Matcher.quoteReplacement(
                    SUFFIX.matcher(symbol.group()).find()
                            || module.definition(named(module, symbol.group(1))).isEmpty()
                        ? symbol.group()
                        : "(" + image(module, named(module, symbol.group(1))) + ")"));
  }

  private static GlobalValue named(IrModule module, String quoted) {
    return module.context().global(quoted.replace("\"", "")).orElseThrow();
  }

  /** Takes away the suffixes, and what Microsoft's C++ adds to the name of a variable. */
  private static String plain(String text) {
    return SUFFIX.matcher(text.replaceAll("^\\?(\\w+)@@.*", "$1")).replaceAll("");
  }
}
