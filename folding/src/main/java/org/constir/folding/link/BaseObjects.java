package org.constir.folding.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.constir.ir.Comdat;
import org.constir.ir.Constant;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/** Finds what the pointers of a module point into, walking each chain of aliases once. */
final class BaseObjects {
  private final IrModule module;
  private final Map<Constant, Constant> bases = new HashMap<>();

  BaseObjects(IrModule module) {
    this.module = module;
  }

  /** Returns a global's comdat. An alias is in that of the object which it points into. */
  Optional<Comdat> comdat(GlobalValue global) {
    return of(global) instanceof GlobalValue object
        ? object.attributes().comdat()
        : Optional.empty();
  }

  /** Follows a pointer through aliases, offsets and casts. */
  Constant of(Constant pointer) {
    List<Constant> path = new ArrayList<>();
    Constant base = pointer;
    while (!bases.containsKey(base) && (base instanceof GlobalAlias || base.operandCount() > 0)) {
      path.add(base);
      base =
          base instanceof GlobalAlias alias
              ? module.definition(alias).orElseThrow()
              : base.operand(0);
    }
    Constant end = bases.getOrDefault(base, base);
    path.forEach(step -> bases.put(step, end));
    return end;
  }
}
