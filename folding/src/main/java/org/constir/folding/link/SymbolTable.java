package org.constir.folding.link;

import static org.constir.ir.Comdat.Selection.NO_DEDUPLICATE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.constir.ir.Comdat;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Linkage;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Decides which globals the linked module has, and which module defines each. */
final class SymbolTable {
  private final DataLayout layout;
  private final UnaryOperator<Type> types;
  private final Comdats comdats;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<String, Slot> shared = new HashMap<>();
  private boolean allowsInterposition;

  SymbolTable(DataLayout layout, UnaryOperator<Type> types) {
    this.layout = layout;
    this.types = types;
    comdats = new Comdats(layout);
  }

  List<Slot> slots() {
    return slots;
  }

  /** Returns whether other modules may know a global by this name. */
  boolean isShared(String name) {
    return shared.containsKey(name);
  }

  /** Returns how a slot's global is declared, once every module has been added. */
  Symbol finished(Slot slot) {
    GlobalAttributes attributes = slot.symbol.attributes();
    attributes =
        attributes
            .withValueType(types.apply(attributes.valueType()))
            .withComdat(attributes.comdat().map(comdats::linked).orElse(null));
    // In text, interposition is a flag of the whole module.
    return slot.symbol.with(
        allowsInterposition && !attributes.bindsLocally()
            ? attributes.with(Trait.INTERPOSABLE)
            : attributes.without(Trait.INTERPOSABLE));
  }

  void add(Input input) {
    comdats.choose(input);
    for (GlobalValue global : input.module.globals()) {
      allowsInterposition |= global.attributes().has(Trait.INTERPOSABLE);
      boolean local = global.attributes().linkage().isLocal() || Naming.isNumber(global.name());
      input.slots.put(
          global, local ? newSlot(input, global, Symbol.of(global)) : resolve(input, global));
    }
    for (GlobalValue global : input.module.globals()) {
      if (Appending.appends(global.attributes()) && !isDiscarded(input, global)) {
        Appending.append(input.slot(global), input, global);
      }
    }
    keepAliasees(input);
  }

  private Slot newSlot(Input input, GlobalValue global, Symbol symbol) {
    Slot slot = new Slot(input, global, symbol);
    slots.add(slot);
    return slot;
  }

  private boolean isDiscarded(Input input, GlobalValue global) {
    Comdat comdat = input.bases.comdat(global).orElse(null);
    return comdat != null && comdats.isDiscarded(input, comdat);
  }

  private Slot resolve(Input input, GlobalValue global) {
    Slot slot = shared.get(global.name());
    Symbol symbol = Symbol.of(global);
    if (isDiscarded(input, global) && !fillsGap(slot, global)) {
      symbol = symbol.undefined();
    }
    if (slot == null) {
      slot = newSlot(input, global, symbol);
      shared.put(global.name(), slot);
    } else {
      contest(slot, new Slot(input, global, symbol));
    }
    Comdat comdat = input.bases.comdat(global).orElse(null);
    if (comdat != null) {
      comdats.whenReplaced(comdat, () -> input.slot(global).discard(input, global));
    }
    return slot;
  }

  /** A linkonce member of a discarded group still serves where the chosen group has no such one. */
  private static boolean fillsGap(@Nullable Slot slot, GlobalValue member) {
    return Strength.of(member.attributes()) == Strength.LINKONCE
        && (slot == null || Strength.of(slot.symbol.attributes()).compareTo(Strength.LINKONCE) < 0);
  }

  private void contest(Slot slot, Slot later) {
    if (slot.isDefined()
        && later.isDefined()
        && (Appending.appends(slot.symbol.attributes())
            || Appending.appends(later.symbol.attributes()))) {
      Appending.checkAlike(slot, later.input, later.original, types);
      return;
    }
    boolean yields = yields(slot, later);
    Slot winner = yields ? later : slot;
    Slot loser = yields ? slot : later;
    GlobalAttributes lost = loser.symbol.attributes();
    // Such a group keeps its contents, whichever definition gets the symbol.
    if (loser.original instanceof GlobalVariable
        && lost.comdat().filter(c -> c.selection() == NO_DEDUPLICATE).isPresent()) {
      newSlot(loser.input, loser.original, loser.symbol.with(lost.localized(Linkage.PRIVATE)));
    }
    Symbol merged = winner.symbol.merged(loser.symbol);
    if (merged.hidesDllStorage() && !winner.symbol.hidesDllStorage()) {
      throw slot.input.conflict(
          later.input,
          ConstantPrinter.printValue(slot.original)
              + " has DLL storage in one, and a visibility that forbids it in the other");
    }
    slot.symbol = merged;
    slot.input = winner.input;
    slot.original = winner.original;
  }

  private boolean yields(Slot slot, Slot later) {
    Strength held = Strength.of(slot.symbol.attributes());
    Strength claimed = Strength.of(later.symbol.attributes());
    if (held != claimed) {
      return held.compareTo(claimed) < 0;
    } else if (held == Strength.STRONG) {
      throw slot.input.conflict(
          later.input, "both define " + ConstantPrinter.printValue(slot.original));
    }
    return held == Strength.AVAILABLE_EXTERNALLY
        || (held == Strength.COMMON && size(later) > size(slot));
  }

  private long size(Slot slot) {
    return layout.allocSize(slot.symbol.attributes().valueType());
  }

  /**
   * An alias stands for its own module's definition, so one that lost its name stays as a local.
   */
  private void keepAliasees(Input input) {
    Deque<GlobalValue> kept = new ArrayDeque<>();
    input.module.globals().stream()
        .filter(global -> input.slot(global).isDefinedBy(input, global))
        .forEach(kept::add);
    Traversal<Constant> search =
        Traversal.of(
            (node, operands) -> {
              if (node instanceof GlobalValue target
                  && target.attributes().has(Trait.DEFINITION)
                  && !input.slot(target).isDefinedBy(input, target)) {
                GlobalAttributes local =
                    target.attributes().localized(Linkage.INTERNAL).withComdat(null);
                input.aliasees.put(
                    target, newSlot(input, target, new Symbol(target.kind(), local)));
                kept.add(target);
              }
              return node;
            });
    while (!kept.isEmpty()) {
      GlobalValue global = kept.remove();
      if (global.kind() != ConstantKind.VARIABLE) {
        input.module.definition(global).ifPresent(search::apply);
      }
    }
  }
}
