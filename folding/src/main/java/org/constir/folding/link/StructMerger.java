package org.constir.folding.link;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.constir.type.ArrayType;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;

/**
 * Maps the types of several modules to types that one module can hold. An opaque struct takes the
 * first body of its name, and a second body gets another name.
 */
final class StructMerger implements UnaryOperator<Type> {
  private final Set<String> written = new HashSet<>();
  private final Map<String, StructType> firstBodies = new HashMap<>();
  private final Map<String, StructType> given = new HashMap<>();
  private final Map<Type, Type> merged = new HashMap<>();
  private final Naming naming =
      new Naming(0, name -> written.contains(name) || given.containsKey(name));

  /** The types whose parts are being merged. */
  private final Set<Type> open = new HashSet<>();

  StructMerger(Iterable<StructType> structs) {
    for (StructType struct : structs) {
      String name = struct.name().orElseThrow();
      written.add(name);
      if (!struct.isOpaque() && !Naming.isNumber(name)) {
        firstBodies.putIfAbsent(name, struct);
      }
    }
  }

  @Override
  public Type apply(Type type) {
    Type result = merged.get(type);
    if (result == null) {
      open.add(type);
      result = merge(type);
      open.remove(type);
      merged.put(type, result);
    }
    return result;
  }

  private Type merge(Type type) {
    if (!(type instanceof StructType struct) || struct.name().isEmpty()) {
      return withMergedParts(type);
    }
    String name = struct.name().get();
    StructType body = struct.isOpaque() ? firstBodies.get(name) : null;
    // No struct can hold itself, or nest without limit, so such a one stays opaque.
    if (body != null && !open.contains(body) && open.size() < Type.MAX_DEPTH) {
      return apply(body);
    }
    StructType result =
        struct.isOpaque() ? struct : ((StructType) withMergedParts(struct)).named(name);
    if (body != null || given.getOrDefault(name, result) != result) {
      result = result.named(naming.another(name));
    }
    given.put(result.name().orElseThrow(), result);
    return result;
  }

  private Type withMergedParts(Type type) {
    List<Type> parts = type.parts().stream().map(this).toList();
    if (parts.equals(type.parts())) {
      return type;
    } else if (type instanceof ArrayType array) {
      return ArrayType.of(parts.get(0), array.length());
    } else if (type instanceof StructType struct) {
      return struct.isPacked() ? StructType.packed(parts) : StructType.of(parts);
    } else if (type instanceof TargetExtensionType target) {
      return TargetExtensionType.of(target.name(), parts, target.integerParameters());
    }
    List<Type> parameters = parts.subList(1, parts.size());
    return ((FunctionType) type).isVariadic()
        ? FunctionType.variadic(parts.get(0), parameters)
        : FunctionType.of(parts.get(0), parameters);
  }
}
