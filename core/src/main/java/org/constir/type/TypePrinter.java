package org.constir.type;

import java.util.List;
import org.constir.internal.Names;

/** Spells types as LLVM does. */
final class TypePrinter {
  private final StringBuilder out = new StringBuilder();
  private final int limit;

  private TypePrinter(int limit) {
    this.limit = limit;
  }

  static String print(Type type, int limit) {
    TypePrinter printer = new TypePrinter(limit);
    printer.type(type);
    return printer.out.length() > limit
        ? printer.out.substring(0, limit) + "..."
        : printer.out.toString();
  }

  private void type(Type type) {
    if (type instanceof IntegerType integer) {
      out.append('i').append(integer.width());
    } else if (type instanceof FloatType real) {
      out.append(real.keyword);
    } else if (type instanceof SpecialType special) {
      out.append(special.keyword);
    } else if (type instanceof PointerType pointer) {
      int space = pointer.addressSpace();
      out.append(space == 0 ? "ptr" : "ptr addrspace(" + space + ")");
    } else if (type instanceof ArrayType array) {
      list("[" + array.length() + " x ", array.parts(), "]");
    } else if (type instanceof VectorType vector) {
      list((vector.isScalable() ? "<vscale x " : "<") + vector.length() + " x ", type.parts(), ">");
    } else if (type instanceof StructType struct) {
      struct(struct);
    } else if (type instanceof FunctionType function) {
      function(function);
    } else {
      targetExtension((TargetExtensionType) type);
    }
  }

  private void struct(StructType struct) {
    if (struct.name().isPresent()) {
      out.append(Names.spell('%', struct.name().get()));
    } else if (struct.fields().isEmpty()) {
      out.append(struct.isPacked() ? "<{}>" : "{}");
    } else {
      list(struct.isPacked() ? "<{ " : "{ ", struct.fields(), struct.isPacked() ? " }>" : " }");
    }
  }

  private void function(FunctionType function) {
    type(function.resultType());
    String dots = function.parameterTypes().isEmpty() ? "...)" : ", ...)";
    list(" (", function.parameterTypes(), function.isVariadic() ? dots : ")");
  }

  private void targetExtension(TargetExtensionType type) {
    out.append("target(").append(Names.quote(type.name()));
    list(type.typeParameters().isEmpty() ? "" : ", ", type.typeParameters(), "");
    type.integerParameters().forEach(n -> out.append(", ").append(Integer.toUnsignedString(n)));
    out.append(')');
  }

  private void list(String open, List<Type> types, String close) {
    out.append(open);
    for (int i = 0; i < types.size() && out.length() <= limit; i++) {
      out.append(i == 0 ? "" : ", ");
      type(types.get(i));
    }
    out.append(close);
  }
}
