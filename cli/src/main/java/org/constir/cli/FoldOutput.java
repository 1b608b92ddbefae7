package org.constir.cli;

import java.io.IOException;
import java.io.PrintWriter;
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

/** The forms in which {@code fold} prints its results. */
final class FoldOutput {
  private final Terminal terminal;
  private final Folder folder;
  private final List<Subject> subjects;

  FoldOutput(Terminal terminal, Folder folder, List<Subject> subjects) {
    this.terminal = terminal;
    this.folder = folder;
    this.subjects = subjects;
  }

  void printValues(boolean explain) throws IOException {
    // A step that several nodes share, or that the folder takes twice, is shown once.
    Set<FoldStep> steps = new LinkedHashSet<>();
    Folder spelled = folder.keepingMemberSpelling();
    Folder chosen = explain ? spelled.explaining(steps::add) : spelled;
    for (Subject subject : subjects) {
      Constant value = subject.fold(chosen).orElse(null);
      if (value != null && LlvmWriter.fitsOneLine(value)) {
        ConstantPrinter.print(value, startLine(subject));
terminal.out.append('\n');
      } else if (value != null) {
        terminal.out.print(LlvmWriter.toFunction(subject.name(), value));
      } else if (explain || subject instanceof Subject.Expression) {
        terminal.out.print("; " + subject.label() + " is not known until run time\n");
      }
      steps.forEach(step -> terminal.out.print("  ; " + step + "\n"));
      steps.clear();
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
        Constant value = subject.fold(folder).orElseThrow(() -> unknown(subject));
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

  private static IllegalArgumentException unknown(Subject subject) {
    return new IllegalArgumentException(subject.label() + " is not known until run time");
  }

  void printGraph() {
    Folder spelled = folder.keepingMemberSpelling();
    Map<String, Constant> roots = new LinkedHashMap<>();
    for (Subject subject : subjects) {
      Optional<Constant> value = subject.fold(spelled);
      value.ifPresent(known -> roots.put(subject.label(), known));
      if (value.isEmpty() && subject instanceof Subject.Expression) {
        terminal.warn(subject.label() + " is not known until run time");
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
