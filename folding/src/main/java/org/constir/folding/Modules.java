package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.util.Map;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.pass.ModulePasses;
import org.constir.ir.Constant;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/** Chooses what a folder's passes may assume in the data and in the code of a whole module. */
record Modules(IrModule module, Settings settings, boolean keepsMembers) {
  IrModule fold() {
    Rules outside = Books.open(settings.inFunctionWith(FloatEnvironment.DEFAULT));
    return ModulePasses.definitions(module, new FoldingPass(outside, keepsMembers));
  }

  IrModule reduce() {
    Rules seeing = Books.open(settings.seeing(ModuleFacts.of(module)).withoutFacts());
    return ModulePasses.reduced(fold(), body -> Bodies.reduce(seeing, keepsMembers, body));
  }

  IrModule substitute(Map<? extends Constant, ? extends Constant> replacements) {
    // The module is changing, so what it says of its aliases may no longer hold.
    Settings blind = settings.seeing(ModuleFacts.none(module.layout()));
    var closed = Maps.filterKeys(replacements, from -> !from.hasPlaceholder());
    closed.forEach(
        (from, to) ->
            checkArgument(
                !to.hasPlaceholder(), "a function could capture a placeholder of %s", to));
    IrModule data =
        ModulePasses.definitions(module, dataPass(blind, keepsMembers).replacing(replacements));
    return ModulePasses.bodies(
        data, floats -> codePass(blind, floats, keepsMembers).replacing(closed));
  }

  IrModule bindAddresses(Map<? extends GlobalValue, Long> addresses) {
    Settings seeing = settings.seeing(ModuleFacts.of(module));
    IrModule data =
        ModulePasses.definitions(
            module, dataPass(seeing, false).binding(addresses, module.globals()));
    return ModulePasses.bodies(
        data, floats -> codePass(seeing, floats, false).binding(addresses, module.globals()));
  }

  private static FoldingPass dataPass(Settings settings, boolean keepsMembers) {
    return new FoldingPass(
        Books.open(settings.withValidNull(false).inFunctionWith(FloatEnvironment.DEFAULT)),
        keepsMembers);
  }

  /** One pass serves many functions, so it assumes no more than holds in any of them. */
  private static FoldingPass codePass(
      Settings settings, FloatEnvironment floats, boolean keepsMembers) {
    return new FoldingPass(
        Books.open(settings.withValidNull(true).inFunctionWith(floats).withoutFacts()),
        keepsMembers);
  }
}
