package org.constir.folding;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.jspecify.annotations.Nullable;

/** What a module says of its globals that linking cannot change. It is thread-safe. */
final class ModuleFacts {
  /** An alias, to be read through the GEPs that have these flags. */
  private record Query(GlobalAlias alias, Flags required) {}

  private record Hop(Query query, Address aliasee) {}

  private final IrModule module;

  // Without this, each alias of a long chain would walk the rest of it.
  private final Map<Query, Address> targets = new ConcurrentHashMap<>();

  ModuleFacts(IrModule module) {
    this.module = module;
  }

  @Nullable Constant finalDefinition(GlobalValue global) {
    return global.attributes().isInterposable() ? null : module.definition(global).orElse(null);
  }

  /** Takes in the aliases under the base, and the GEPs in them that have the required flags. */
  Address throughAliases(Address start, Flags required) {
    Deque<Hop> hops = new ArrayDeque<>();
    Address target = null;
    for (Constant base = start.base(); base instanceof GlobalAlias alias; ) {
      Query query = new Query(alias, required);
      Constant aliasee = finalDefinition(alias);
      target = targets.get(query);
      if (target != null || aliasee == null) {
        break;
      }
      hops.push(new Hop(query, Address.of(module.layout(), aliasee, required)));
      base = hops.element().aliasee.base();
    }
    for (Hop hop : hops) {
      target = target == null ? hop.aliasee : hop.aliasee.after(target);
      targets.put(hop.query, target);
    }
    return target == null ? start : start.after(target);
  }
}
