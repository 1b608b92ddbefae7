package org.constir.folding.address;

import com.google.common.base.Suppliers;
import com.google.common.collect.FluentIterable;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.constir.internal.DontInline;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.LibraryFunction;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.type.FunctionType;
import org.jspecify.annotations.Nullable;

/** What a module says of its globals that linking cannot change. It is thread-safe. */
public final class ModuleFacts {
  /** An alias, to be read through the GEPs that have these flags. */
  private record Query(GlobalAlias alias, Flags required, boolean forIdentity) {}

  private record Hop(Query query, Address aliasee) {}

  private final DataLayout layout;
  private final @Nullable IrModule module;
  private final Supplier<IdentityHashMap<FunctionBody, KnownBody>> knownBodies =
      Suppliers.memoize(this::findKnownBodies);
  private final Supplier<Triple> target = Suppliers.memoize(this::findTarget);

  // Without this, each alias of a long chain would walk the rest of it.
  private final Map<Query, Address> targets = new ConcurrentHashMap<>();

  private ModuleFacts(DataLayout layout, @Nullable IrModule module) {
    this.layout = layout;
    this.module = module;
  }

  public static ModuleFacts of(IrModule module) {
    return new ModuleFacts(module.layout(), module);
  }

  /** Returns the facts of a folder that has no module, and so knows no definition. */
  public static ModuleFacts none(DataLayout layout) {
    return new ModuleFacts(layout, null);
  }

  public DataLayout layout() {
    return layout;
  }

  /** Returns a global's initializer or aliasee, if it is known and the linker cannot replace it. */
  public @Nullable Constant finalDefinition(GlobalValue global) {
    return module == null || global.attributes().isInterposable()
        ? null
        : module.definition(global).orElse(null);
  }

  /** Reads a pointer through its GEPs and aliases, to a place that holds the same bytes. */
  public Address contentsAt(Constant pointer) {
    return resolve(pointer, Flags.NONE, /* forIdentity= */ false);
  }

  /**
   * Reads a pointer through the GEPs that have the required flags, and through aliases that are
   * certain to be the same address as their aliasees.
   */
  public Address identityOf(Constant pointer, Flags required) {
    return resolve(pointer, required, /* forIdentity= */ true);
  }

  private Address resolve(Constant pointer, Flags required, boolean forIdentity) {
    Address address = Address.of(layout, pointer, required);
    return address.base() instanceof GlobalAlias
        ? throughAliases(address, required, forIdentity)
        : address;
  }

  /**
   * An alias names this module's definition of its aliasee. If the linker gives either name to
   * another definition, even an equivalent one, the two are different addresses.
   */
  public @Nullable Constant sameAddress(GlobalAlias alias) {
    Constant aliasee = Globals.mayBeReplaced(alias) ? null : finalDefinition(alias);
    return aliasee == null || Symbols.globals(aliasee).stream().anyMatch(Globals::mayBeReplaced)
        ? null
        : aliasee;
  }

  @DontInline
  private Address throughAliases(Address start, Flags required, boolean forIdentity) {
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
      hops.push(new Hop(query, Address.of(layout, aliasee, required)));
      base = hops.element().aliasee.base();
    }
    for (Hop hop : hops) {
      target = target == null ? hop.aliasee : hop.aliasee.after(target);
      targets.put(hop.query, target);
    }
    return target == null ? start : start.after(target);
  }

  /** Returns the aliases that these lead to, each after those that its aliasee mentions. */
  public List<GlobalAlias> aliasesInDefinitionOrder(Collection<GlobalValue> roots) {
    Traverser<GlobalValue> aliasees =
        Traverser.forGraph(
            global -> {
              Constant aliasee = global instanceof GlobalAlias alias ? sameAddress(alias) : null;
              return aliasee == null ? Set.of() : Symbols.globals(aliasee);
            });
    return FluentIterable.from(aliasees.depthFirstPostOrder(roots))
        .filter(GlobalAlias.class)
        .toList();
  }

  public Set<BodyTrait> traitsOf(GlobalFunction function) {
    if (module == null) {
      throw new IllegalArgumentException(
          "this folder has no module that could describe " + function);
    }
    return module.traits(function);
  }

  /** Returns the function of the C library that a call names, and has the types of. */
  public @Nullable LibraryFunction libraryFunction(ConstantExprKeyType call) {
    GlobalValue callee = (GlobalValue) call.operand(0);
    return callee.attributes().valueType()
            == FunctionType.of(call.type(), Lists.transform(call.arguments(), Constant::type))
        ? LibraryFunction.of(callee, target.get()).orElse(null)
        : null;
  }

  private Triple findTarget() {
    return Triple.parse(module == null ? "" : module.triple().orElse(""));
  }

  public List<Fact> factsIn(GlobalFunction function) {
    return module == null ? List.of() : module.facts(function);
  }

  /** Returns what is known of the functions that have this very body, or null if none has. */
  public @Nullable KnownBody find(FunctionBody body) {
    return knownBodies.get().get(body);
  }

  private IdentityHashMap<FunctionBody, KnownBody> findKnownBodies() {
    return module == null ? new IdentityHashMap<>() : KnownBody.allIn(module);
  }
}
