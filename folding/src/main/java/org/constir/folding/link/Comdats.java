package org.constir.folding.link;

import static java.util.Objects.requireNonNull;
import static org.constir.ir.Comdat.Selection.ANY;
import static org.constir.ir.Comdat.Selection.LARGEST;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.ir.Comdat;
import org.constir.ir.Constant;
import org.constir.ir.GlobalVariable;
import org.constir.layout.DataLayout;

/** Chooses, for each name of a comdat, the module whose group is kept. */
final class Comdats {
  private record Group(Comdat comdat, Input input) {}

  private final DataLayout layout;
  private final Map<String, Group> chosen = new HashMap<>();
  private final Map<String, List<Runnable>> ifReplaced = new HashMap<>();

  Comdats(DataLayout layout) {
    this.layout = layout;
  }

  /** Sets the groups of one more module against those chosen so far. */
  void choose(Input input) {
    Set<Comdat> comdats = new LinkedHashSet<>();
    input.module.globals().forEach(global -> global.attributes().comdat().ifPresent(comdats::add));
    for (Comdat comdat : comdats) {
      Group group = new Group(comdat, input);
      Group earlier = chosen.putIfAbsent(comdat.name(), group);
      if (earlier != null && replaces(group, earlier)) {
        chosen.put(comdat.name(), group);
        ifReplaced.getOrDefault(comdat.name(), List.of()).forEach(Runnable::run);
        ifReplaced.remove(comdat.name());
      }
    }
  }

  /** Registers what must happen if a later module's group takes the place of this one. */
  void whenReplaced(Comdat comdat, Runnable discard) {
    ifReplaced.computeIfAbsent(comdat.name(), name -> new ArrayList<>(2)).add(discard);
  }

  boolean isDiscarded(Input input, Comdat comdat) {
    return comdat.selection() != Comdat.Selection.NO_DEDUPLICATE && group(comdat).input != input;
  }

  /** Returns the comdat of this name in the linked module. */
  Comdat linked(Comdat comdat) {
    return group(comdat).comdat;
  }

  private Group group(Comdat comdat) {
    return requireNonNull(chosen.get(comdat.name()));
  }

  private boolean replaces(Group later, Group earlier) {
    Set<Comdat.Selection> kinds = EnumSet.of(earlier.comdat.selection(), later.comdat.selection());
    if (kinds.size() > 1 && !kinds.equals(EnumSet.of(ANY, LARGEST))) {
      throw conflict(earlier, later, "clashes with " + later.comdat);
    }
    Comdat.Selection kind = kinds.size() == 1 ? later.comdat.selection() : LARGEST;
    if (kind == ANY || kind == Comdat.Selection.NO_DEDUPLICATE) {
      return false;
    }
    Constant first = leader(earlier, earlier, later);
    Constant second = leader(later, earlier, later);
    long growth = layout.allocSize(second.type()) - layout.allocSize(first.type());
    if (kind == Comdat.Selection.EXACT_MATCH && Constant.ORDER.compare(first, second) != 0) {
      throw conflict(earlier, later, "has two values");
    } else if (kind != LARGEST && growth != 0) {
      throw conflict(earlier, later, "has two sizes");
    }
    return growth > 0;
  }

  /** Returns the initializer of the variable that has a group's name. */
  private static Constant leader(Group group, Group earlier, Group later) {
    Input input = group.input;
    return input
        .module
        .global(group.comdat.name())
        .flatMap(global -> input.bases.of(global).tryAs(GlobalVariable.class))
        .flatMap(input.module::definition)
        .orElseThrow(
            () -> conflict(earlier, later, "needs a variable of its name in " + input.name));
  }

  private static IllegalArgumentException conflict(Group earlier, Group later, String problem) {
    return earlier.input.conflict(later.input, earlier.comdat + " " + problem);
  }
}
