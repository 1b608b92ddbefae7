package org.constir.folding;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.jspecify.annotations.Nullable;

/** What a module says of its globals that linking cannot change. It is thread-safe. */
final class ModuleFacts {
  /** An alias, to be read through the GEPs that have these flags. */
  private record Query(GlobalAlias alias, Flags required, boolean forIdentity) {}

  private record Hop(Query query, Address aliasee) {}

  private final IrModule module;
  private final Supplier<Set<FunctionBody>> bodiesWithValidNull =
      Suppliers.memoize(this::findBodiesWithValidNull);

  // Without this, each alias of a long chain would walk the rest of it.
  private final Map<Query, Address> targets = new ConcurrentHashMap<>();

  ModuleFacts(IrModule module) {
    this.module = module;
  }

  @Nullable Constant finalDefinition(GlobalValue global) {
    return global.attributes().isInterposable() ? null : module.definition(global).orElse(null);
  }

  /**
   * An alias names this module's definition of its aliasee. If the linker gives either name to
   * another definition, even an equivalent one, the two are different addresses.
   */
  @Nullable Constant sameAddress(GlobalAlias alias) {
    Constant aliasee = Globals.mayBeReplaced(alias) ? null : finalDefinition(alias);
    return aliasee == null || Symbols.globals(aliasee).stream().anyMatch(Globals::mayBeReplaced)
        ? null
        : aliasee;
  }

  /**
   * Takes in the aliases under the base, and the GEPs in them that have the required flags.
   *
   * @param forIdentity whether the result must be the same address, and not just hold the same
   */
  Address throughAliases(Address start, Flags required, boolean forIdentity) {
    Deque<Hop> hops = new ArrayDeque<>();
    Address target = null;
    for (Constant base = start.base(); base instanceof GlobalAlias alias; ) {
      Query query = new Query(alias, required, forIdentity);
      target = targets.get(query);
      if (target != null) {
        break;
      }
      Constant aliasee = forIdentity ? sameAddress(alias) : finalDefinition(alias);
      if (aliasee == null) {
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

  boolean isNullValidIn(GlobalFunction function) {
    return module.traits(function).contains(BodyTrait.NULL_POINTER_IS_VALID);
  }

  boolean isNullValidIn(FunctionBody body) {
    return bodiesWithValidNull.get().contains(body);
  }

  private Set<FunctionBody> findBodiesWithValidNull() {
    // By identity, since another function may have an equal body and not the trait.
    Set<FunctionBody> bodies = Sets.newIdentityHashSet();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && isNullValidIn(function)) {
        module.body(function).ifPresent(bodies::add);
      }
    }
    return bodies;
  }
}
