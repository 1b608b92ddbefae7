package org.constir.text.read;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.internal.Names;
import org.constir.type.StructType;
import org.constir.type.Type;

/** Finds the numbers that LLVM gives to unnamed structs: the order in which a module uses them. */
final class TypeOrder {
  private final Set<Type> seen = new HashSet<>();
  private final Map<String, String> changed = new HashMap<>();
  private int count;

  static boolean isUnnamed(Type type) {
    return type instanceof StructType struct && struct.name().filter(Names::isNumber).isPresent();
  }

  /** Numbers a type before its parts. A part waits its turn even if an earlier part holds it. */
  void use(Type root) {
    if (!seen.add(root)) {
      return;
    }
    Deque<Type> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Type type = waiting.pop();
      if (isUnnamed(type)) {
        String written = ((StructType) type).name().orElseThrow();
        String number = Integer.toString(count++);
        if (!number.equals(written)) {
          changed.put(written, number);
        }
      }
      Lists.reverse(type.parts()).stream().filter(seen::add).forEachOrdered(waiting::push);
    }
  }

  /** Returns the new number of each struct whose number in the text is another. */
  Map<String, String> changed() {
    return changed;
  }
}
