package org.constir.cli;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.constir.folding.FoldStep;
import org.constir.folding.Folder;
import org.constir.folding.MemoryImage;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.DotWriter;
import org.constir.text.LlvmWriter;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The forms in which {@code fold} prints its results. */
final class FoldOutput {
  private static final int MANY = 10_000;
  private static final int BATCH = 256;
  private static final int USUAL_LINE = 160;
  private static final int MOST_STEPS = 10_000;

  private final Terminal terminal;
  private final Folder folder;
  private final List<Subject> subjects;

  FoldOutput(Terminal terminal, Folder folder, List<Subject> subjects) {
    this.terminal = terminal;
    this.folder = folder;
    this.subjects = subjects;
  }

  void printValues() throws IOException {
    if (subjects.size() < MANY) {
      printValues(subjects, terminal.out);
    } else {
      // A folder is thread-safe, and no result depends on the order of folding.
      Lists.partition(subjects, BATCH).parallelStream()
          .map(this::textOfValues)
          .forEachOrdered(terminal::printAtOnce);
    }
  }

  private String textOfValues(List<Subject> batch) {
    StringBuilder text = new StringBuilder(BATCH * USUAL_LINE);
    try {
      printValues(batch, text);
    } catch (IOException e) {
      throw new AssertionError("a StringBuilder takes any text", e);
    }
    return text.toString();
  }

  private void printValues(List<Subject> batch, Appendable out) throws IOException {
    Folder spelled = folder.keepingMemberSpelling();
    for (Subject subject : batch) {
      Constant value = subject.fold(spelled).orElse(null);
      if (value != null || subject instanceof Subject.Expression) {
        printValue(subject, value, out);
      }
    }
  }

  void printExplanations() throws IOException {
    // A step that the folder takes twice is shown once.
    Set<FoldStep> steps = new LinkedHashSet<>();
    Folder explaining =
        folder
            .keepingMemberSpelling()
            .explaining(
                step -> {
                  if (steps.size() <= MOST_STEPS) {
                    steps.add(step);
                  }
                });
    for (Subject subject : subjects) {
      printValue(subject, subject.fold(explaining).orElse(null), terminal.out);
      steps.stream().limit(MOST_STEPS).forEach(step -> terminal.out.print("  ; " + step + "\n"));
      if (steps.size() > MOST_STEPS) {
        terminal.out.print("  ; only the first " + MOST_STEPS + " steps are shown\n");
      }
      steps.clear();
    }
  }

  private static void printValue(Subject subject, @Nullable Constant value, Appendable out)
      throws IOException {
    if (value == null) {
      out.append("; " + unknown(subject) + "\n");
    } else if (LlvmWriter.fitsOneLine(value)) {
      ConstantPrinter.print(value, out.append(lineStart(subject)));
      out.append('\n');
    } else {
      out.append(LlvmWriter.toFunction(subject.name(), value));
    }
  }

  void printBytes() {
    for (Subject subject : subjects) {
      if (subject instanceof Subject.OneBlock) {
        continue;
      }
      Constant value = subject.fold(folder).orElse(null);
      if (value != null && isTooLarge(value.type())) {
        terminal.warn(
            subject.label() + " is left out: it has over " + MemoryImage.MAX_SIZE + " bytes");
        continue;
      }
      Optional.ofNullable(value)
          .flatMap(known -> MemoryImage.of(known, folder.layout()))
          .ifPresentOrElse(
              image ->
                  terminal.out.append(lineStart(subject)).append(image.toString()).append('\n'),
              () ->
                  terminal.warn(subject.label() + " is left out: it is not bytes and relocations"));
    }
  }

  private boolean isTooLarge(Type type) {
    DataLayout layout = folder.layout();
    return layout.hasFixedSize(type)
        ? layout.allocSize(type) > MemoryImage.MAX_SIZE
        : type.isSized() && !type.isScalable();
  }

  /** Each expression becomes one more constant variable of the module. */
  void printModule(IrModule module, boolean withBodies) {
    IrModule.Builder result =
        (withBodies ? folder.reduce(module) : folder.fold(module)).toBuilder();
    for (Subject subject : subjects) {
      if (subject instanceof Subject.Expression) {
        Constant value =
            subject.fold(folder).orElseThrow(() -> new IllegalArgumentException(unknown(subject)));
        GlobalAttributes attributes =
            GlobalAttributes.definition(value.type()).with(Trait.CONSTANT);
        String name = subject.name();
        while (module.context().global(name).isPresent()) {
          name += "_";
        }
        result.define(module.context().variable(name, attributes), value);
      }
    }
    terminal.out.print(
        withBodies
            ? LlvmWriter.toTextWithBodies(result.build(), terminal::warn)
            : LlvmWriter.toText(result.build(), terminal::warn));
  }

  private static String unknown(Subject subject) {
    return subject.label().replace('\n', ' ') + " does not fold to a constant";
  }

  void printGraph() {
    Folder spelled = folder.keepingMemberSpelling();
    Map<String, Constant> roots = new LinkedHashMap<>();
    for (Subject subject : subjects) {
      Optional<Constant> value = subject.fold(spelled);
      value.ifPresent(known -> roots.put(subject.label(), known));
      if (value.isEmpty() && subject instanceof Subject.Expression) {
        terminal.warn(unknown(subject));
      }
    }
    DotWriter.write(roots, terminal.out::print);
  }

  private static String lineStart(Subject subject) {
    return subject instanceof Subject.Expression ? "" : subject.label() + " = ";
  }
}
