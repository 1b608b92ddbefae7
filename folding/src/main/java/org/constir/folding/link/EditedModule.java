package org.constir.folding.link;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/**
 * What {@link GlobalEdits} made, and the way there from the old module. It is thread-safe. It keeps
 * the old module alive, and its {@link #module} does not.
 */
public final class EditedModule {
  private final GlobalEdits.Plan plan;
  private final Context context;
  private final StructMerger types;
  private final ModuleCopier copier;

  /** What each old global has become. */
  private final Map<GlobalValue, Constant> successors = new HashMap<>();

  /** The old global of each new name. */
  private final Map<String, GlobalValue> holders = new HashMap<>();

  private final IrModule module;
  private final Folder folder;

  EditedModule(GlobalEdits.Plan plan, Context context, Function<IrModule, Folder> folders) {
    this.plan = plan;
    this.context = context;
    IrModule old = plan.module();
    // A new declaration may give an opaque struct its body.
    IrModule.Builder declared = IrModule.builder(context, old.layout());
    plan.declarations().values().forEach(attributes -> declared.addType(attributes.valueType()));
    types = new StructMerger(Iterables.concat(old.types(), declared.build().types()));
    copier = new ModuleCopier(old, context, this::successor, types).withCodeIn(this::codeHolder);
    IrModule.Builder builder = copier.emptyModule();
    List<GlobalValue> kept = old.globals().stream().filter(global -> !isReplaced(global)).toList();
    synchronized (context) {
      // Those that must have their names go first, so that no local takes one.
      kept.stream().filter(global -> !isDisplaced(global)).toList().forEach(this::successor);
      kept.forEach(global -> builder.declare((GlobalValue) successor(global)));
    }
    resolveReplacements();
    kept.forEach(global -> define(global, (GlobalValue) successor(global), builder));
    // Folded only now: what held of the old declarations may not hold of the new.
    IrModule copy = builder.build();
    module = folders.apply(copy).substitute(copy, Map.of());
    folder = folders.apply(module);
  }

  /** Returns the new module. */
  public IrModule module() {
    return module;
  }

  /** Returns a constant of the old module's context in the new one, edited and folded. */
  public synchronized Constant translate(Constant constant) {
    plan.module().context().checkOwns(constant);
    return folder.fold(copier.copy(constant));
  }

  private boolean isReplaced(GlobalValue global) {
    return plan.replacements().containsKey(global);
  }

  private Optional<Constant> codeHolder(GlobalFunction function) {
    checkArgument(
        !isReplaced(function), "%s has a blockaddress, so it cannot be replaced", function);
    return declaration(function).has(Trait.DEFINITION)
        ? Optional.of(successor(function))
        : Optional.empty();
  }

  private GlobalAttributes declaration(GlobalValue global) {
    return plan.declarations().getOrDefault(global, global.attributes());
  }

  /** A local is not the global that some other module has put in the context under its name. */
  private boolean isDisplaced(GlobalValue global) {
    return context != global.context()
        && (declaration(global).linkage().isLocal() || Naming.isNumber(global.name()))
        && !plan.names().containsKey(global)
        && context.global(global.name()).isPresent()
        && !holders.containsKey(global.name());
  }

  private Constant successor(GlobalValue global) {
    Constant successor = successors.get(global);
    if (successor == null) {
      checkArgument(!isReplaced(global), "%s would be replaced with itself", global);
      successor = declare(global);
      successors.put(global, successor);
    }
    return successor;
  }

  private GlobalValue declare(GlobalValue global) {
    String name =
        isDisplaced(global)
            ? context.freshName(global.name())
            : plan.names().getOrDefault(global, global.name());
    GlobalValue other =
        holders.putIfAbsent(context.global(name).map(GlobalValue::name).orElse(name), global);
    checkArgument(other == null, "%s and %s would have the same name", other, global);
    GlobalAttributes attributes = declaration(global);
    Symbol symbol =
        Symbol.of(global).with(attributes.withValueType(types.apply(attributes.valueType())));
    boolean indirect = global instanceof GlobalAlias || global instanceof GlobalIFunc;
    if (indirect && !attributes.has(Trait.DEFINITION)) {
      symbol = symbol.undefined().with(symbol.attributes());
    }
    GlobalValue copy = symbol.declare(context, name);
    holders.put(copy.name(), global);
    return copy;
  }

  /** Copies each replacement after those of the globals that it mentions, without recursion. */
  private void resolveReplacements() {
    Traverser<Constant> mentions =
        Traverser.forGraph(
            node ->
                node instanceof GlobalValue global && isReplaced(global)
                    ? List.of(requireNonNull(plan.replacements().get(global)))
                    : node.operands());
    for (Constant node : mentions.depthFirstPostOrder(plan.replacements().keySet())) {
      if (node instanceof GlobalValue global && isReplaced(global)) {
        successors.put(global, copier.copy(requireNonNull(plan.replacements().get(global))));
      }
    }
  }

  private void define(GlobalValue global, GlobalValue copy, IrModule.Builder builder) {
    Constant value = plan.values().get(global);
    if (value != null) {
      ModuleCopier.define(builder, copy, copier.copy(value));
    } else if (copy.attributes().has(Trait.DEFINITION)) {
      checkArgument(
          !(global instanceof GlobalFunction function && plan.module().body(function).isPresent())
              || copy.attributes().valueType() == types.apply(global.attributes().valueType()),
          "the body of %s does not fit %s",
          global,
          copy.attributes().valueType());
      copier.copyDefinition(global, copy, builder);
    }
  }
}
