package org.constir.text.read;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.constir.internal.Names;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** The values and blocks of one function, which share their names and their numbers. */
final class Locals {
  /** A name that is defined, or so far only used. Labels and metadata have no value. */
  private record Local(Type type, @Nullable Constant value, int offset) {}

  private final Tokens in;
  private final Context context;
  private final Map<String, Local> defined = new HashMap<>();
  private final Map<String, Local> awaited = new LinkedHashMap<>();
  private final Map<String, String> labels = new HashMap<>();
  private final Slots numbers;
  private int firstEarlyUse = -1;

  Locals(Tokens in, Context context) {
    this.in = in;
    this.context = context;
    this.numbers = new Slots(in);
  }

  String claim(String written, int offset) {
    return numbers.claim(written, offset);
  }

  void define(String name, Type type, @Nullable Constant value, int offset) {
    if (defined.put(name, new Local(type, value, offset)) != null) {
      throw in.errorAboutName(offset, "is defined twice");
    }
    Local use = awaited.remove(name);
    if (use != null) {
      checkType(type, use.type, use.offset);
    }
  }

  void defineBlock(String written, int offset) {
    String name = claim(written, offset);
    define(name, SpecialType.LABEL, null, offset);
    labels.put(name, Names.isNumber(name) ? Integer.toString(numbers.count() - 1) : name);
  }

  /** Returns, by each label in the text, the one that LLVM prints, which leaves no gaps. */
  Map<String, String> labels() {
    return labels;
  }

  /** Reads the name of a value. One that is defined later reads as poison. */
  Constant readValue(Type type) {
    int start = in.offset();
    Constant value = use(type).value;
    if (value != null) {
      return value;
    }
    firstEarlyUse = firstEarlyUse < 0 ? start : firstEarlyUse;
    return in.checked(start, () -> context.poison(type));
  }

  void readLabel() {
    use(SpecialType.LABEL);
  }

  private Local use(Type type) {
    int start = in.offset();
    String name = in.readName(Token.LOCAL);
    Local local = defined.get(name);
    if (local == null) {
      local = awaited.computeIfAbsent(name, key -> new Local(type, null, start));
    }
    checkType(local.type, type, start);
    return local;
  }

  private void checkType(Type actual, Type wanted, int use) {
    if (actual != wanted) {
      throw in.errorAboutName(use, "has type " + actual + ", not " + wanted);
    }
  }

  void checkAllDefined() {
    if (!awaited.isEmpty()) {
      throw in.errorAboutName(awaited.values().iterator().next().offset, "is not defined");
    }
  }

  /** Returns the offset of the first value that is used before its definition, or -1. */
  int firstEarlyUse() {
    return firstEarlyUse;
  }
}
