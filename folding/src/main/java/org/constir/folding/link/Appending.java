package org.constir.folding.link;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.Linkage;
import org.constir.type.ArrayType;
import org.constir.type.Type;

/** Joins the arrays of an {@code appending} variable. */
final class Appending {
  /** An array is joined element by element, even if it is written as {@code zeroinitializer}. */
  private static final int MAX_LENGTH = 1 << 24;

  private static final Set<String> STRUCTORS = Set.of("llvm.global_ctors", "llvm.global_dtors");
  private static final int KEY_FIELD = 2;

  /** What one module adds to the array. */
  record Part(Input input, List<Constant> elements) {}

  private Appending() {}

  static boolean appends(GlobalAttributes attributes) {
    return attributes.linkage() == Linkage.APPENDING;
  }

  /** Refuses a later definition that cannot be joined to the slot's. */
  static void checkAlike(Slot slot, Input input, GlobalValue later, UnaryOperator<Type> types) {
    GlobalAttributes first = slot.symbol.attributes();
    GlobalAttributes second = later.attributes();
    String problem;
    if (appends(first) != appends(second)) {
      problem = "is appending in only one";
    } else if (types.apply(typeOf(slot.input, slot.original).elementType())
        != types.apply(typeOf(input, later).elementType())) {
      problem = "has two types of element";
    } else if (!placement(first).equals(placement(second))) {
      problem = "is declared in two ways: " + first + "; and " + second;
    } else {
      return;
    }
    throw slot.input.conflict(input, ConstantPrinter.printValue(later) + " " + problem);
  }

  private static List<Object> placement(GlobalAttributes attributes) {
    return List.of(
        attributes.has(Trait.CONSTANT),
        attributes.has(Trait.HIDDEN),
        attributes.has(Trait.PROTECTED),
        attributes.has(Trait.UNNAMED_ADDR),
        attributes.alignment(),
        attributes.section(),
        attributes.addressSpace());
  }

  /** Adds a module's array to its slot, once all the module's other globals have theirs. */
  static void append(Slot slot, Input input, GlobalValue array) {
    ArrayType type = typeOf(input, array);
    long earlier =
        slot.parts.isEmpty() ? 0 : ((ArrayType) slot.symbol.attributes().valueType()).length();
    checkArgument(
        type.length() <= MAX_LENGTH - earlier,
        "%s: %s would have over %s elements",
        input.name,
        ConstantPrinter.printValue(array),
        MAX_LENGTH);
    Constant value = input.module.definition(array).orElseThrow();
    List<Constant> elements = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      int index = i;
      Constant element =
          value.elementAt(i).orElseGet(() -> value.context().extractValue(value, index));
      if (!STRUCTORS.contains(array.name()) || keepsItsKey(input, element)) {
        elements.add(element);
      }
    }
    slot.parts.add(new Part(input, elements));
    Type joined = ArrayType.of(type.elementType(), earlier + elements.size());
    slot.symbol = slot.symbol.with(slot.symbol.attributes().withValueType(joined));
  }

  /** A constructor runs only if the linker takes the data that it is for from the same module. */
  private static boolean keepsItsKey(Input input, Constant entry) {
    return entry
        .elementAt(KEY_FIELD)
        .map(key -> key instanceof GlobalValue ? key : input.bases.of(key))
        .flatMap(key -> key.tryAs(GlobalValue.class))
        .map(key -> input.slot(key).isDefinedBy(input, key))
        .orElse(true);
  }

  private static ArrayType typeOf(Input input, GlobalValue array) {
    Type type = array.attributes().valueType();
    checkArgument(
        type instanceof ArrayType,
        "%s: %s is appending, but is no array",
        input.name,
        ConstantPrinter.printValue(array));
    return (ArrayType) type;
  }
}
