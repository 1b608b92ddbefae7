package org.constir.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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

  private final Terminal terminal;
  private final Folder folder;
  private final List<Subject> subjects;

  FoldOutput(Terminal terminal, Folder folder, List<Subject> subjects) {
    this.terminal = terminal;
    this.folder = folder;
    this.subjects = subjects;
  }

  void printValues() throws IOException {
    // A folder is thread-safe, and no result depends on the order of folding.
    Stream<Subject> all = subjects.size() < MANY ? subjects.stream() : subjects.parallelStream();
    Folder spelled = folder.keepingMemberSpelling();
    List<Optional<Constant>> values = all.map(subject -> subject.fold(spelled)).toList();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).isPresent() || subjects.get(i) instanceof Subject.Expression) {
        printValue(subjects.get(i), values.get(i).orElse(null));
      }
    }
  }

  void printExplanations() throws IOException {
    // A step that the folder takes twice is shown once.
    Set<FoldStep> steps = new LinkedHashSet<>();
    Folder explaining = folder.keepingMemberSpelling().explaining(steps::add);
    for (Subject subject : subjects) {
      printValue(subject, subject.fold(explaining).orElse(null));
      steps.forEach(step -> terminal.out.print("  ; " + step + "\n"));
      steps.clear();
    }
  }

  private void printValue(Subject subject, @Nullable Constant value) throws IOException {
    if (value == null) {
      terminal.out.print("; " + unknown(subject) + "\n");
    } else if (LlvmWriter.fitsOneLine(value)) {
      ConstantPrinter.print(value, startLine(subject));
      terminal.out.append('\n');
    } else {
      terminal.out.print(LlvmWriter.toFunction(subject.name(), value));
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
              image -> startLine(subject).append(image.toString()).append('\n'),
              () ->
                  terminal.warn(subject.label() + " is left out: it is not bytes and relocations"));
    }
  }

  private boolean isTooLarge(Type type) {
    DataLayout layout = folder.layout();
    return layout.hasFixedSize(type) && layout.allocSize(type) > MemoryImage.MAX_SIZE;
  }

  /** Each expression becomes one more constant variable of the module. */
  void printModule(IrModule module) {
    IrModule.Builder result = folder.fold(module).toBuilder();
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
    terminal.out.print(LlvmWriter.toText(result.build()));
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
    terminal.out.print(DotWriter.toDot(roots));
  }

  private PrintWriter startLine(Subject subject) {
    if (!(subject instanceof Subject.Expression)) {
      terminal.out.append(subject.label()).append(" = ");
    }
    return terminal.out;
  }
}
