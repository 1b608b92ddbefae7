package org.constir.folding.link;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.Fact;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.ir.Omission;

/** Keeps the globals of a module that given roots reach. */
public final class Reachability {
  private final IrModule module;
  private final Map<GlobalFunction, ? extends Collection<? extends Constant>> uses;
  private final ListMultimap<String, GlobalValue> unreachedComdats = ArrayListMultimap.create();
  private final Set<Constant> reached = new HashSet<>();
  private final Deque<Constant> pending = new ArrayDeque<>();

  private Reachability(
      IrModule module, Map<GlobalFunction, ? extends Collection<? extends Constant>> uses) {
    this.module = module;
    this.uses = uses;
  }

  /** Like {@link #keep(IrModule, Collection, Map)}, with no word on what any code uses. */
  public static IrModule keep(IrModule module, Collection<? extends Constant> roots) {
    return keep(module, roots, Map.of());
  }

  /**
   * Returns the module, in its own context, with only the globals that the roots reach. An {@code
   * appending} variable such as {@code llvm.used} is a root too, and a comdat stays or goes as a
   * whole. It takes linear time.
   *
   * <p>A module knows all that a function uses only if it has its {@linkplain IrModule#body body},
   * without effects or unknown steps. If any other definition of a function is reached and is not
   * in {@code uses}, it may use anything, so every global stays.
   *
   * @param uses for any function, all the constants that its code mentions
   */
  public static IrModule keep(
      IrModule module,
      Collection<? extends Constant> roots,
      Map<GlobalFunction, ? extends Collection<? extends Constant>> uses) {
    Reachability search = new Reachability(module, uses);
    return search.run(roots) ? search.pruned() : module;
  }

  /** Returns false if it meets code that may use anything. */
  private boolean run(Collection<? extends Constant> roots) {
    roots.forEach(this::reach);
    BaseObjects bases = new BaseObjects(module);
    for (GlobalValue global : module.globals()) {
      bases.comdat(global).ifPresent(comdat -> unreachedComdats.put(comdat.name(), global));
      if (global.attributes().linkage() == Linkage.APPENDING) {
        reach(global);
      }
    }
    while (!pending.isEmpty()) {
      Constant node = pending.pop();
      node.operands().forEach(this::reach);
      if (node instanceof GlobalValue global) {
        module.definition(global).ifPresent(this::reach);
        global
            .attributes()
            .comdat()
            .ifPresent(comdat -> unreachedComdats.removeAll(comdat.name()).forEach(this::reach));
      }
      if (node instanceof GlobalFunction function) {
        if (!uses.containsKey(function) && hasUnknownCode(function)) {
          return false;
        }
        reachCode(function);
      }
    }
    return true;
  }

  private boolean hasUnknownCode(GlobalFunction function) {
    FunctionBody body = module.fullBody(function).orElse(null);
    if (body == null) {
      return function.attributes().has(Trait.DEFINITION);
    }
    // A function's personality, say, is a use that no body shows.
    return module.omissions().contains(Omission.FUNCTION_DATA)
        || module.traits(function).contains(BodyTrait.EFFECTS)
        || body.steps().stream().anyMatch(FunctionBody.Unknown.class::isInstance);
  }

  private void reachCode(GlobalFunction function) {
    Collection<? extends Constant> stated = uses.get(function);
    if (stated != null) {
      stated.forEach(this::reach);
    }
    codeOf(module, function).forEach(this::reach);
  }

  /** Returns the roots of all that a module holds of a function's code. */
  static Stream<Constant> codeOf(IrModule module, GlobalFunction function) {
    return Stream.concat(
        module.facts(function).stream().map(Fact::subject),
        module.fullBody(function).stream().mapMulti(Reachability::forEachRoot));
  }

  private static void forEachRoot(FunctionBody body, Consumer<Constant> action) {
    action.accept(body.result());
    for (FunctionBody.Step step : body.steps()) {
      if (step instanceof FunctionBody.Load load) {
        action.accept(load.pointer());
      } else if (step instanceof FunctionBody.Freeze freeze) {
        action.accept(freeze.operand());
      }
    }
  }

  private void reach(Constant constant) {
    module.context().checkOwns(constant);
    if (reached.add(constant)) {
      pending.push(constant);
    }
  }

  private IrModule pruned() {
    ModuleCopier copier =
        new ModuleCopier(module, module.context(), global -> global, UnaryOperator.identity());
    IrModule.Builder builder = copier.emptyModule();
    for (GlobalValue global : module.globals()) {
      if (reached.contains(global)) {
        copier.copyDefinition(global, global, builder.declare(global));
      }
    }
    return builder.build();
  }
}
