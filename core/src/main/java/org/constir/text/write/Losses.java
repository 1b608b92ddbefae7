package org.constir.text.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.constir.ir.Comdat;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Omission;

/** Warns of what the text of a module lacks. */
final class Losses {
  private Losses() {}

  /**
   * The stubs are the functions that are defined without their code, and the whole ones have it.
   */
  static void report(
      IrModule module, Set<GlobalValue> stubs, Set<GlobalValue> whole, Consumer<String> warnings) {
    List<GlobalValue> globals = module.globals();
    for (GlobalValue global : globals) {
      if (stubs.contains(global)) {
        warnings.accept(
            ConstantPrinter.printValue(global)
                + " must be defined in this module, but its code is not kept: its body is"
                + " written as 'unreachable'");
      }
    }
    Predicate<GlobalValue> undefined =
        global ->
            global instanceof GlobalFunction
                && global.attributes().has(Trait.DEFINITION)
                && !stubs.contains(global)
                && !whole.contains(global);
    Set<Comdat> written =
        globals.stream()
            .filter(undefined.negate())
            .flatMap(global -> global.attributes().comdat().stream())
            .collect(toSet());
    warnOf(globals, undefined, "is only declared: its code is not kept", warnings);
    warnOf(
        globals,
        undefined.and(f -> f.attributes().comdat().filter(written::contains).isPresent()),
        "is missing from its comdat, which the linker may still choose",
        warnings);
    warnOf(
        globals,
        global -> !GlobalWriter.keepsConvention(global),
        "loses its calling convention, which needs attributes that are not kept",
        warnings);
    if (!module.omissions().isEmpty()) {
      warnings.accept(
          module.omissions().stream()
              .map(Omission::description)
              .collect(joining("; ", "left out of the module: ", "")));
    }
  }

  /** One line serves for all, since a module may have thousands. */
  private static void warnOf(
      List<GlobalValue> globals,
      Predicate<GlobalValue> test,
      String loss,
      Consumer<String> warnings) {
    List<GlobalValue> losers = globals.stream().filter(test).toList();
    if (!losers.isEmpty()) {
      String others = losers.size() == 1 ? "" : " (and " + (losers.size() - 1) + " more)";
      warnings.accept(ConstantPrinter.printValue(losers.get(0)) + others + " " + loss);
    }
  }
}
