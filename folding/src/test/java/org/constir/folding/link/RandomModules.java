package org.constir.folding.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Writes small modules that compete for a few names. Each definition has a value of its own. */
final class RandomModules {
  private static final List<String> NAMES = List.of("a", "b", "c", "d");

  private final Random random;

  /** llvm-link forgets the visibility of an alias in a group that it replaces, so none has both. */
  private final boolean hasAliases;

  private int lastValue;

  RandomModules(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    hasAliases = random.nextBoolean();
  }

  /** A table named {@code uses<index>} mentions every global, so llvm-link drops none. */
  String next(int index) {
    StringBuilder text = new StringBuilder("target datalayout = \"e-i64:64\"\n");
    String kind = hasAliases ? "any" : "largest";
    String group = pick("", "", "", kind, kind, kind, "nodeduplicate");
    if (!group.isEmpty()) {
      text.append("$key = comdat %s\n@key = weak global %s 0, comdat\n".formatted(group, type()));
    }
    StringJoiner uses = new StringJoiner(", ", "[", "]\n");
    List<String> objects = new ArrayList<>();
    for (String name : NAMES) {
      boolean grouped = !group.isEmpty() && random.nextBoolean();
      int form = grouped ? 0 : random.nextInt(10);
      if (form < 4) {
        text.append(definition(name, grouped));
        objects.add(name);
      } else if (form < 6 && hasAliases && !objects.isEmpty()) {
        String linkage = pick("", "weak", "linkonce_odr", "internal");
        String aliasee = pick(objects.toArray(String[]::new));
        text.append("@%s = %s alias i8, ptr @%s\n".formatted(name, linkage, aliasee));
      } else {
        text.append(tentative(name));
      }
      uses.add("ptr @" + name);
    }
    if (random.nextBoolean()) {
      text.append("@list = appending global [2 x i32] [i32 %s, i32 0]\n".formatted(++lastValue));
    }
    return text + "@uses" + index + " = global [" + NAMES.size() + " x ptr] " + uses;
  }

  private String definition(String name, boolean grouped) {
    String linkage =
        grouped
            ? pick("weak", "weak_odr", "linkonce", "linkonce_odr")
            : pick("", "weak", "weak_odr", "linkonce", "linkonce_odr", "internal", "private");
    boolean local = linkage.equals("internal") || linkage.equals("private");
    return "@%s = %s %s %s %s %s%s\n"
        .formatted(
            name,
            linkage,
            local ? "" : freedoms(),
            pick("global", "constant"),
            type(),
            ++lastValue,
            grouped ? ", comdat($key)" : "");
  }

  private String tentative(String name) {
    String start = "@" + name + " = ";
    return switch (random.nextInt(4)) {
      case 0 ->
          start
              + "common %s global %s 0%s\n"
                  .formatted(freedoms(), type(), pick("", ", align 2", ", align 16"));
      case 1 ->
          start
              + "available_externally %s global %s %s\n".formatted(freedoms(), type(), ++lastValue);
      default ->
          start
              + "%s %s %s %s\n"
                  .formatted(
                      pick("external", "extern_weak"),
                      freedoms(),
                      pick("global", "constant"),
                      type());
    };
  }

  private String freedoms() {
    return pick("", "", "", "hidden", "protected")
        + " "
        + pick("", "unnamed_addr", "unnamed_addr", "local_unnamed_addr");
  }

  private String type() {
    return pick("i16", "i32", "i64");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
