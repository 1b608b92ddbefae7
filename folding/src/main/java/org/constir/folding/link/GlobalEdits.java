package org.constir.folding.link;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/**
 * Replaces, renames and redeclares any number of a module's globals at once, and folds their users:
 * the counterpart of LLVM's {@code replaceAllUsesWith}. Nodes never change, and a context declares
 * a name in only one way, so the result is a new module, normally in a new context.
 *
 * <p>Every argument is a constant of the old module's context, and all the edits apply to it too. A
 * later edit of one kind to a global overrides an earlier. Code that the module does not know is
 * the caller's to update, with {@link EditedModule#translate}. This class is not thread-safe.
 */
public final class GlobalEdits {
  /** The edits as they were when they were applied. */
  record Plan(
      IrModule module,
      Map<GlobalValue, Constant> replacements,
      Map<GlobalValue, String> names,
      Map<GlobalValue, GlobalAttributes> declarations,
      Map<GlobalValue, Constant> values) {}

  private final IrModule module;
  private final Map<GlobalValue, Constant> replacements = new LinkedHashMap<>();
  private final Map<GlobalValue, String> names = new HashMap<>();
  private final Map<GlobalValue, GlobalAttributes> declarations = new LinkedHashMap<>();
  private final Map<GlobalValue, Constant> values = new HashMap<>();
  private Function<IrModule, Folder> folders = Folder::of;

  private GlobalEdits(IrModule module) {
    this.module = module;
  }

  /** Starts with no edit of a module. */
  public static GlobalEdits of(IrModule module) {
    return new GlobalEdits(requireNonNull(module));
  }

  /**
   * Removes a global, and gives its users a constant of the same type instead. Its name becomes
   * free. The constant may mention other globals that are replaced, but not in a cycle.
   */
  public GlobalEdits replace(GlobalValue global, Constant replacement) {
    module.context().checkOwns(replacement);
    checkArgument(
        replacement.type() == global.type() && !replacement.hasPlaceholder(),
        "cannot replace %s with %s",
        global,
        replacement);
    replacements.put(checked(global), replacement);
    return this;
  }

  /** Gives a global a name that no other will have. {@link Context#freshName} can find one. */
  public GlobalEdits rename(GlobalValue global, String name) {
    names.put(checked(global), requireNonNull(name));
    return this;
  }

  /**
   * Gives a global other attributes. It keeps its definition, unless they are those of a
   * declaration. If its address space changes, its users see it through an {@code addrspacecast}.
   */
  public GlobalEdits redeclare(GlobalValue global, GlobalAttributes attributes) {
    declarations.put(checked(global), requireNonNull(attributes));
    values.remove(global);
    return this;
  }

  /** Gives a variable, an alias or an ifunc the attributes of a definition, and that definition. */
  public GlobalEdits redeclare(GlobalValue global, GlobalAttributes attributes, Constant value) {
    module.context().checkOwns(value);
    checkArgument(
        !(global instanceof GlobalFunction), "%s cannot be defined as a constant", global);
    checkArgument(attributes.has(Trait.DEFINITION), "%s would only be declared", global);
    redeclare(global, attributes);
    values.put(global, value);
    return this;
  }

  /** Sets how to get the folder for the new module, such as {@code m -> Folder.of(m).strict()}. */
  public GlobalEdits foldingWith(Function<IrModule, Folder> folderOfModule) {
    folders = requireNonNull(folderOfModule);
    return this;
  }

  /** Applies the edits in a new context, which is collecting if the module's is. */
  public EditedModule apply() {
    return applyIn(module.context().isCollecting() ? Context.collecting() : new Context());
  }

  /**
   * Copies the module into a context with the edits, and folds all its definitions and bodies, in
   * linear time. The module's own context will do if no name comes to be declared in another way.
   * In any other context, a local whose name is taken there gets a fresh one.
   *
   * @throws IllegalArgumentException if two globals would have one name, replacements form a cycle,
   *     a definition is missing or does not fit its attributes, a function with a {@code
   *     blockaddress} is replaced, or one that a node calls is replaced with what is no global
   */
  public EditedModule applyIn(Context context) {
    Plan plan =
        new Plan(
            module,
            ImmutableMap.copyOf(replacements),
            ImmutableMap.copyOf(names),
            ImmutableMap.copyOf(declarations),
            ImmutableMap.copyOf(values));
    return new EditedModule(plan, context, folders);
  }

  private GlobalValue checked(GlobalValue global) {
    module.context().checkOwns(global);
    checkArgument(module.global(global.name()).isPresent(), "%s is not in the module", global);
    return global;
  }
}
