package org.constir.frontend.c.parse;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;

/** Collects keywords such as {@code long unsigned int}, in any order, and finds their type. */
final class BasicType {
  static final ImmutableSet<String> KEYWORDS =
      ImmutableSet.of(
          "void",
          "_Bool",
          "char",
          "short",
          "int",
          "long",
          "signed",
          "unsigned",
          "float",
          "double",
          "_BitInt",
          "_Float16",
          "__fp16",
          "__bf16",
          "__float128",
          "__int64",
          "__int128",
          "__wchar_t",
          "__ibm128",
          "_Imaginary",
          "_Decimal32",
          "_Decimal64",
          "_Decimal128",
          "_Accum",
          "_Fract",
          "_Sat");

  private final List<String> words = new ArrayList<>();
  int bitWidth;

  boolean isEmpty() {
    return words.isEmpty();
  }

  void add(Token keyword) {
    words.add(keyword.text());
  }

  CType resolve(Target target, Token start) {
    List<String> rest = new ArrayList<>(words);
    boolean unsigned = rest.removeAll(List.of("unsigned"));
    boolean signed = rest.removeAll(List.of("signed"));
    rest.sort(null);
    String name = String.join(" ", rest);
    CType type =
        switch (name) {
          case "char" -> signed ? target.integer(CInteger.Kind.SIGNED_CHAR) : target.charType();
          case "short", "int short" -> target.integer(CInteger.Kind.SHORT);
          case "", "int" -> target.intType();
          case "long", "int long" -> target.longType();
          case "long long", "int long long", "__int64", "__int64 int" ->
              target.integer(CInteger.Kind.LONG_LONG);
          case "__int128" -> target.integer(CInteger.Kind.INT128);
          case "_BitInt" -> unsigned ? target.unsignedBitInt(bitWidth) : target.bitInt(bitWidth);
          case "void" -> target.voidType();
          case "__wchar_t" -> target.integer(CInteger.Kind.WCHAR);
          case "_Bool" -> target.boolType();
          case "float" -> target.floatType();
          case "double" -> target.doubleType();
          case "double long" -> target.floating(CFloat.Kind.LONG_DOUBLE);
          case "_Float16" -> target.floating(CFloat.Kind.FLOAT16);
          case "__fp16" -> target.floating(CFloat.Kind.FP16);
          case "__bf16" -> target.floating(CFloat.Kind.BFLOAT16);
          case "__float128" -> target.floating(CFloat.Kind.FLOAT128);
          default -> null;
        };
    boolean takesSign =
        type instanceof CInteger
            && !type.isBool()
            && !name.equals("__wchar_t")
            && !(signed && unsigned);
    if (type == null || ((signed || unsigned) && !takesSign)) {
      List<String> shown = words.subList(0, Math.min(words.size(), 8));
      throw start.error("'" + String.join(" ", shown) + "' is not a supported type");
    }
    return unsigned ? ((CInteger) type).toUnsigned() : type;
  }
}
