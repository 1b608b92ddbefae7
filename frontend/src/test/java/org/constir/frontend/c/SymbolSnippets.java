package org.constir.frontend.c;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;

/** Snippets whose answer is also what the linker is told of each global. */
final class SymbolSnippets extends Snippets {
  SymbolSnippets(Target target, int sampleSize, List<String> lines) {
    super("c-symbols", target, sampleSize, lines, Language.C);
  }

  @Override
  Optional<String> describe(IrModule module, GlobalValue global) {
    GlobalAttributes attributes = global.attributes();
    StringJoiner words = new StringJoiner(" ");
    words.add(global.getClass().getSimpleName()).add(attributes.linkage().keyword());
    Stream.of(Trait.HIDDEN, Trait.PROTECTED, Trait.THREAD_LOCAL, Trait.DLL_IMPORT, Trait.DLL_EXPORT)
        .filter(attributes::has)
        .forEach(trait -> words.add(trait.name()));
    attributes.callingConvention().ifPresent(words::add);
    attributes.comdat().ifPresent(comdat -> words.add(comdat.toString()));
    attributes.section().ifPresent(section -> words.add("in " + section));
    // Clang states no alignment for the target of a weakref.
    if (!(global instanceof GlobalFunction) && attributes.linkage() != Linkage.EXTERN_WEAK) {
      words.add("align " + attributes.alignment());
    }
    if (module.definition(global).isPresent()) {
      words.add(image(module, global));
    }
    return Optional.of(words.toString());
  }
}
