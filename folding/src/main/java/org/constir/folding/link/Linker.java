package org.constir.folding.link;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;

/**
 * Links modules as {@code llvm-link} does. A declaration takes its definition, a strong definition
 * beats a weak one, one group is kept of each comdat, {@code appending} arrays are joined, and
 * local globals and structs whose names clash are renamed.
 *
 * <p>The modules may belong to any contexts, and are not changed. Nothing is folded, and nothing is
 * dropped for being unused. A linker is not thread-safe.
 */
public final class Linker {
  private final List<Map.Entry<String, IrModule>> modules = new ArrayList<>();
  private Consumer<String> warnings = warning -> {};

  /** Makes a linker that has no modules yet, and drops warnings. */
  public Linker() {}

  /**
   * Adds a module. Of two weak definitions of a symbol, the earlier module's is kept.
   *
   * @param name what messages call the module, such as the name of its file
   */
  public Linker add(String name, IrModule module) {
    modules.add(Map.entry(name, module));
    return this;
  }

  /** Passes warnings to a consumer. There is one for each target triple that is not the first. */
  public Linker reportingTo(Consumer<String> consumer) {
    warnings = requireNonNull(consumer);
    return this;
  }

  /** Links into a new context, which is collecting if the first module's is. */
  public LinkedModule link() {
    boolean collecting = !modules.isEmpty() && modules.get(0).getValue().context().isCollecting();
    Context context = collecting ? Context.collecting() : new Context();
    return link(context, new Naming(1, name -> context.global(name).isPresent())::another);
  }

  /**
   * Links into a context, in time linear in the modules. A local whose name is taken there gets a
   * {@linkplain Context#freshName fresh} one. Many threads may link into one context.
   *
   * @throws IllegalArgumentException naming both modules, for two strong definitions of a symbol,
   *     two data layouts, or comdats or {@code appending} arrays that disagree; or if the context
   *     already declares a symbol in another way
   */
  public LinkedModule linkIn(Context context) {
    return link(context, context::freshName);
  }

  private LinkedModule link(Context context, UnaryOperator<String> otherNames) {
    checkArgument(!modules.isEmpty(), "there is no module to link");
    List<Input> inputs = modules.stream().map(m -> new Input(m.getKey(), m.getValue())).toList();
    DataLayout layout = commonLayout(inputs);
    IrModule.Builder module = IrModule.builder(context, layout);
    chooseTriple(inputs, module);
    StructMerger types =
        new StructMerger(inputs.stream().flatMap(input -> input.module.types().stream()).toList());
    SymbolTable symbols = new SymbolTable(layout, types);
    for (Input input : inputs) {
      input.module.types().forEach(type -> module.addType(types.apply(type)));
      input.module.omissions().forEach(module::omitted);
      symbols.add(input);
    }
    return new LinkedModule(inputs, symbols, types, context, otherNames, module);
  }

  /** A module that names no layout takes that of the others. */
  private static DataLayout commonLayout(List<Input> inputs) {
    List<Input> stating =
        inputs.stream().filter(input -> !input.module.layout().equals(DataLayout.DEFAULT)).toList();
    DataLayout layout = stating.isEmpty() ? DataLayout.DEFAULT : stating.get(0).module.layout();
    for (Input input : stating) {
      if (!input.module.layout().equals(layout)) {
        throw stating
            .get(0)
            .conflict(
                input,
                "their data layouts are \"" + layout + "\" and \"" + input.module.layout() + "\"");
      }
    }
    return layout;
  }

  private void chooseTriple(List<Input> inputs, IrModule.Builder module) {
    List<Input> stating =
        inputs.stream().filter(input -> input.module.triple().isPresent()).toList();
    for (Input input : stating) {
      Input first = stating.get(0);
      String chosen = first.module.triple().orElseThrow();
      String own = input.module.triple().orElseThrow();
      module.triple(chosen);
      if (!target(own).equals(target(chosen))) {
        warnings.accept(
            input.name + " is for " + own + ", but " + first.name + " is for " + chosen);
      }
    }
  }

  private static List<String> target(String text) {
    Triple triple = Triple.parse(text);
    return List.of(triple.architecture(), triple.system(), triple.environment());
  }
}
