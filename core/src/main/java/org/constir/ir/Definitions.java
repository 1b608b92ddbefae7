package org.constir.ir;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.constir.internal.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * A module's globals in order, each perhaps with a definition. It is flat, so it copies quickly.
 */
final class Definitions {
  private final List<GlobalValue> globals;
  private final List<@Nullable Constant> values;

  /**
   * Only for the globals that are not at their likely position. A module that was read has none.
   */
  private final Object2IntOpenHashMap<GlobalValue> positions;

  Definitions() {
    globals = new ArrayList<>();
    values = new ArrayList<>();
    positions = new Object2IntOpenHashMap<>();
  }

  Definitions(Definitions original) {
    globals = new ArrayList<>(original.globals);
    values = new ArrayList<>(original.values);
    positions = original.positions.clone();
  }

  /** Returns the position of a global, which is added if it is new. */
  @DontInline
  int add(GlobalValue global) {
    int position = positionOf(global);
    if (position < 0) {
      position = globals.size();
      if (position != ((GlobalNode) global).likelyPosition) {
        positions.put(global, position);
      }
      globals.add(global);
      values.add(null);
    }
    return position;
  }

  private int positionOf(GlobalValue global) {
    int likely = ((GlobalNode) global).likelyPosition;
    return likely < globals.size() && globals.get(likely) == global
        ? likely
        : positions.getOrDefault(global, -1);
  }

  boolean contains(GlobalValue global) {
    return positionOf(global) >= 0;
  }

  void put(GlobalValue global, Constant value) {
    values.set(add(global), value);
  }

  @Nullable Constant get(GlobalValue global) {
    int position = positionOf(global);
    return position < 0 ? null : values.get(position);
  }

  List<GlobalValue> globals() {
    return globals;
  }

  List<GlobalValue> undefined() {
    List<GlobalValue> undefined = new ArrayList<>();
    for (int position = 0; position < values.size(); position++) {
      if (values.get(position) == null) {
        undefined.add(globals.get(position));
      }
    }
    return undefined;
  }
}
