package org.constir.frontend.type;

import java.util.StringJoiner;

/** Writes a type as C declares it: from the name outwards to the specifiers. */
enum Spelling {
  CANONICAL,
  /** With typedefs, and with the names of parameters. */
  AS_WRITTEN;

  String of(CType type, String declarator) {
    CType.Typedef typedef = type.sugar.typedef();
    if (this == AS_WRITTEN && typedef != null) {
      Qualifiers added = type.qualifiers().without(typedef.type().qualifiers());
      return specified(added, typedef.name(), declarator);
    }
    if (type instanceof CPointer pointer) {
      String width = pointer.width().map(MicrosoftPointers::keywords).orElse("");
      return width.isEmpty()
          ? indirect(
              pointer.pointee(), pointer.isBlock() ? "^" : "*", type.qualifiers(), declarator)
          : indirect(
              MicrosoftPointers.inSpace(pointer.pointee(), 0),
              "*",
              type.qualifiers(),
              spaced(width, declarator));
    }
    if (type instanceof CReference reference) {
      return indirect(
          reference.referent(), reference.isRvalue() ? "&&" : "&", type.qualifiers(), declarator);
    }
    if (type instanceof CMemberPointer pointer) {
      return indirect(
          pointer.member(), tag(pointer.owner().tag()) + "::*", type.qualifiers(), declarator);
    }
    if (type instanceof CArray array) {
      String length =
          array.length().isPresent()
              ? Long.toString(array.length().orElseThrow())
              : array.hasVariableLength() ? "*" : "";
      return of(array.elementType(), declarator + "[" + length + "]");
    }
    if (type instanceof CFunction function) {
      return of(
          function.resultType(),
          declarator + spaced(parameters(function), function.convention().toString()));
    }
    return specified(type.qualifiers(), specifier(type), declarator);
  }

  private static String specified(Qualifiers qualifiers, String specifier, String declarator) {
    String specifiers = spaced(qualifiers.toString(), specifier);
    return declarator.startsWith("[") ? specifiers + declarator : spaced(specifiers, declarator);
  }

  private String indirect(CType inner, String operator, Qualifiers qualifiers, String declarator) {
    String prefixed = operator + spaced(qualifiers.toString(), declarator);
    boolean suffixBindsTighter =
        (inner instanceof CArray || inner instanceof CFunction)
            && (this == CANONICAL || inner.typedef().isEmpty());
    return of(inner, suffixBindsTighter ? "(" + prefixed + ")" : prefixed);
  }

  private String parameters(CFunction function) {
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    if (this == CANONICAL) {
      function.parameterTypes().forEach(parameter -> list.add(of(parameter, "")));
    } else {
      list.setEmptyValue(function.hasPrototype() ? "(void)" : "()");
      function.parameters().forEach(parameter -> list.add(of(parameter.type(), parameter.name())));
    }
    return (function.isVariadic() ? list.add("...") : list).toString();
  }

  private String specifier(CType type) {
    if (type instanceof CInteger integer) {
      return integer.kind().spelling()
          + (integer.isBitPrecise() ? "(" + integer.width() + ")" : "");
    }
    if (type instanceof CFloat real) {
      return real.kind().spelling();
    }
    if (type instanceof CFixedPoint fixed) {
      return (fixed.isSaturating() ? "_Sat " : "")
          + (fixed.isSigned() ? "" : "unsigned ")
          + fixed.kind().spelling();
    }
    if (type instanceof CEnum enumeration) {
      return enumeration.typedefName().isEmpty()
          ? "enum " + tag(enumeration.tag())
          : enumeration.typedefName();
    }
    if (type instanceof CRecord record) {
      return record.typedefName().isEmpty()
          ? (record.isUnion() ? "union " : "struct ") + tag(record.tag())
          : record.typedefName();
    }
    if (type instanceof CComplex complex) {
      return "_Complex " + complex.elementType();
    }
    if (type instanceof CAtomic atomic) {
      return "_Atomic(" + of(atomic.value(), "") + ")";
    }
    if (type instanceof CVector vector) {
      return vector.isExtended()
          ? attributed(vector.elementType(), "ext_vector_type", vector.length())
          : attributed(
              vector.elementType(), "vector_size", vector.length() * vector.elementType().size());
    }
    if (type instanceof CMatrix matrix) {
      return attributed(
          matrix.elementType(), "matrix_type", matrix.rows() + ", " + matrix.columns());
    }
    if (type instanceof COpaque opaque) {
      return opaque.name();
    }
    return type instanceof CNullptr ? "nullptr_t" : "void";
  }

  private String attributed(CType element, String attribute, Object arguments) {
    return of(element, "") + " __attribute__((" + attribute + "(" + arguments + ")))";
  }

  private static String tag(String tag) {
    return tag.isEmpty() ? "(unnamed)" : tag;
  }

  private static String spaced(String left, String right) {
    return left.isEmpty() || right.isEmpty() ? left + right : left + " " + right;
  }
}
