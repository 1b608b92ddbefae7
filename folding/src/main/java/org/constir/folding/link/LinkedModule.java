package org.constir.folding.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.type.Type;

/**
 * What a {@link Linker} made, and the way there from each of its modules. It is thread-safe. It
 * keeps those modules alive, and its {@link #module} does not.
 */
public final class LinkedModule {
  private final Map<IrModule, Input> inputsByModule = new HashMap<>();
  private final Map<Slot, GlobalValue> globals = new HashMap<>();
  private final Map<Input, ModuleCopier> copiers = new HashMap<>();
  private final Map<Input, ModuleCopier> aliaseeCopiers = new HashMap<>();
  private final IrModule module;

  LinkedModule(
      List<Input> inputs,
      SymbolTable symbols,
      UnaryOperator<Type> types,
      Context context,
      UnaryOperator<String> otherNames,
      IrModule.Builder builder) {
    // Or two links could both find a name free, and so make one global of their two locals.
    synchronized (context) {
      declare(symbols, context, otherNames);
    }
    for (Input input : inputs) {
      inputsByModule.putIfAbsent(input.module, input);
      copiers.put(
          input,
          new ModuleCopier(input.module, context, global -> global(input.slot(global)), types)
              .withCodeIn(function -> codeHolder(input, function)));
      aliaseeCopiers.put(
          input,
          new ModuleCopier(
              input.module,
              context,
              target -> global(input.aliasees.getOrDefault(target, input.slot(target))),
              types));
    }
    symbols.slots().forEach(slot -> builder.declare(global(slot)));
    symbols.slots().stream().filter(Slot::isDefined).forEach(slot -> define(slot, builder));
    module = builder.build();
  }

  /** Returns the linked module. */
  public IrModule module() {
    return module;
  }

  /**
   * Returns what a constant of one of the linker's modules has become. For a local global, that
   * tells its new name.
   *
   * @throws IllegalArgumentException if that module was not linked, or lacks a global that the
   *     constant mentions
   */
  public synchronized Constant translate(IrModule source, Constant constant) {
    source.context().checkOwns(constant);
    Input input = inputsByModule.get(source);
    if (input == null) {
      throw new IllegalArgumentException("that module was not linked");
    }
    return copier(input).copy(constant);
  }

  /** All who can keep their names go first, so that a suffix never displaces a name. */
  private void declare(SymbolTable symbols, Context context, UnaryOperator<String> otherNames) {
    List<Slot> displaced = new ArrayList<>();
    for (Slot slot : symbols.slots()) {
      String name = slot.original.name();
      boolean local = slot.symbol.attributes().linkage().isLocal();
      if (Naming.isNumber(name)
          || (local && (symbols.isShared(name) || context.global(name).isPresent()))) {
        displaced.add(slot);
      } else {
        globals.put(slot, symbols.finished(slot).declare(context, name));
      }
    }
    for (Slot slot : displaced) {
      globals.put(
          slot, symbols.finished(slot).declare(context, otherNames.apply(slot.original.name())));
    }
  }

  private void define(Slot slot, IrModule.Builder builder) {
    GlobalValue global = global(slot);
    if (slot.parts.isEmpty()) {
      boolean indirect = !(global instanceof GlobalVariable || global instanceof GlobalFunction);
      try {
        requireNonNull((indirect ? aliaseeCopiers : copiers).get(slot.input))
            .copyDefinition(slot.original, global, builder);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "cannot link " + slot.input.name + ": " + e.getMessage(), e);
      }
      return;
    }
    List<Constant> elements = new ArrayList<>();
    for (Appending.Part part : slot.parts) {
      part.elements().forEach(element -> elements.add(copier(part.input()).copy(element)));
    }
    builder.define(
        (GlobalVariable) global,
        global.context().aggregate(global.attributes().valueType(), elements));
  }

  private Optional<GlobalValue> codeHolder(Input input, GlobalFunction function) {
    Slot slot = input.aliasees.getOrDefault(function, input.slot(function));
    return slot.isDefinedBy(input, function) ? Optional.of(global(slot)) : Optional.empty();
  }

  private GlobalValue global(Slot slot) {
    return requireNonNull(globals.get(slot));
  }

  private ModuleCopier copier(Input input) {
    return requireNonNull(copiers.get(input));
  }
}
