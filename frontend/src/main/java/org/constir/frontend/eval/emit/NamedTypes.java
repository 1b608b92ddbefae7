package org.constir.frontend.eval.emit;

import com.google.common.collect.MapMaker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.ir.Context;
import org.constir.type.ArrayType;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Gives source types their IR types with the structs named as Clang names them. */
final class NamedTypes {
  private static final Map<Context, Claims> CLAIMS = new MapMaker().weakKeys().makeMap();

  /** Hands out each name once, with a number after one that is taken. */
  private static final class Names {
    private final Set<String> taken = new HashSet<>();
    private int suffix;

    String unused(String stem) {
      String name = stem;
      while (!taken.add(name)) {
        name = stem + "." + suffix++;
      }
      return name;
    }
  }

  /** The names in use in one context. A module may mix its units, and a name has one body there. */
  private static final class Claims {
    private final Map<StructType, StructType> granted = new HashMap<>();
    private final Names names = new Names();

    synchronized StructType claim(String wanted, StructType body) {
      return granted.computeIfAbsent(body.named(wanted), key -> body.named(names.unused(wanted)));
    }
  }

  private final Claims claims;
  private final Map<CType, StructType> structs = new HashMap<>();
  private final Names names = new Names();

  NamedTypes(Context context) {
    claims = CLAIMS.computeIfAbsent(context, unused -> new Claims());
  }

  /** Returns the memory type of an object, or the type of a function: literal without names. */
  static Type irType(@Nullable NamedTypes names, CType type) {
    if (names != null) {
      return names.of(type);
    }
    return type instanceof CFunction ? type.irType() : type.memoryType();
  }

  private Type of(CType type) {
    if (type instanceof CRecord record) {
      return struct(record);
    } else if (type instanceof CArray array) {
      return ArrayType.of(of(array.elementType()), array.length().orElse(0));
    } else if (type instanceof CFunction function) {
      return signature(function);
    } else if (!(type instanceof CAtomic atomic)) {
      return type.memoryType();
    } else if (atomic.size() == atomic.value().size()) {
      return of(atomic.value());
    } else {
      return StructType.packed(List.of(of(atomic.value()), atomic.memoryType().parts().get(1)));
    }
  }

  private FunctionType signature(CFunction function) {
    FunctionType literal = function.irType();
    List<Type> parameters = new ArrayList<>();
    for (CType parameter : function.parameterTypes()) {
      parameters.add(passed(parameter, literal.parameterTypes().get(parameters.size())));
    }
    Type result = passed(function.resultType(), literal.resultType());
    return literal.isVariadic()
        ? FunctionType.variadic(result, parameters)
        : FunctionType.of(result, parameters);
  }

  private Type passed(CType type, Type literal) {
    return Types.plain(type) instanceof CRecord record && record.isComplete()
        ? struct(record)
        : literal;
  }

  private StructType struct(CRecord record) {
    StructType named = structs.get(record.unqualified());
    if (named == null) {
      // A record takes its name before those within it do.
      String name = unusedName(record);
      List<Type> elements = new ArrayList<>(record.irType().fields());
      for (CField field : record.fields()) {
        record.irIndex(field).ifPresent(index -> elements.set(index, of(field.type())));
      }
      named =
          claims.claim(
              name,
              record.irType().isPacked() ? StructType.packed(elements) : StructType.of(elements));
      structs.put(record.unqualified(), named);
    }
    return named;
  }

  private String unusedName(CRecord record) {
    String own = record.tag().isEmpty() ? record.typedefName() : record.tag();
    return names.unused((record.isUnion() ? "union." : "struct.") + (own.isEmpty() ? "anon" : own));
  }
}
