package org.constir.miniopt;

import java.util.List;
import java.util.Set;
import org.constir.folding.Folder;
import org.constir.folding.link.GlobalEdits;
import org.constir.folding.link.Linker;
import org.constir.folding.link.Reachability;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.text.LlvmReader;
import org.constir.text.SourceText;

/** Optimises a whole program, of which only some symbols are used from outside. */
final class Optimiser {
  private final Set<String> exports;

  Optimiser(Set<String> exports) {
    this.exports = exports;
  }

  /** The context is collecting, so the nodes of one step are freed while the next one runs. */
  IrModule optimise(List<SourceText> sources) {
    Linker linker = new Linker();
    sources.forEach(source -> linker.add(source.name(), new LlvmReader().readModule(source)));
    IrModule module = linker.linkIn(Context.collecting()).module();
    module = internalise(module);
    // A simplifying folder takes each function's facts from its attributes.
    module = Saturate.withLaws(Folder.of(module).simplifying()).reduce(module);
    module = Saturate.withLowering(Folder.of(module).simplifying()).reduce(module);
    return Reachability.keep(module, roots(module));
  }

  /** No other module can replace a variable that is not exported, so loads from it may fold. */
  private IrModule internalise(IrModule module) {
    GlobalEdits edits = GlobalEdits.of(module);
    for (GlobalValue global : module.globals()) {
      GlobalAttributes attributes = global.attributes();
      if (global instanceof GlobalVariable
          && attributes.has(Trait.DEFINITION)
          && attributes.linkage() != Linkage.APPENDING
          && !exports.contains(global.name())) {
        edits.redeclare(global, attributes.localized(Linkage.INTERNAL));
      }
    }
    return edits.apply().module();
  }

  private List<GlobalValue> roots(IrModule module) {
    return exports.stream()
        .map(
            name ->
                module
                    .global(name)
                    .orElseThrow(() -> new IllegalArgumentException("no module has @" + name)))
        .toList();
  }
}
