package org.constir.folding.link;

import java.util.HashMap;
import java.util.Map;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;

/** One module in one link, and what becomes of its globals. */
final class Input {
  final String name;
  final IrModule module;
  final BaseObjects bases;

  /** What each global stands for in the linked module. */
  final Map<GlobalValue, Slot> slots = new HashMap<>();

  /** The definitions that lost their names, and that this module's aliases still stand for. */
  final Map<GlobalValue, Slot> aliasees = new HashMap<>();

  Input(String name, IrModule module) {
    this.name = name;
    this.module = module;
    bases = new BaseObjects(module);
  }

  Slot slot(GlobalValue global) {
    Slot slot = slots.get(global);
    if (slot == null) {
      throw new IllegalArgumentException(global + " is not in " + name);
    }
    return slot;
  }

  /** Returns the error for something on which this module and a later one disagree. */
  IllegalArgumentException conflict(Input later, String problem) {
    return new IllegalArgumentException(
        "cannot link " + name + " with " + later.name + ": " + problem);
  }
}
