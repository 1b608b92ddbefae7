package org.constir.frontend.c;

import java.math.BigInteger;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.Attributes.Flag;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;

/** Reads attributes in the GNU, C23 and Microsoft forms, and keeps those that bear on a value. */
final class AttributeParser {
  private final Parser p;
  private final Tokens in;

  AttributeParser(Parser p, Tokens in) {
    this.p = p;
    this.in = in;
  }

  boolean isNext() {
    return in.at("__attribute__") || in.at("__declspec") || in.at("__cdecl") || atStandard();
  }

  private boolean atStandard() {
    return in.at("[") && in.peek(1).is("[");
  }

  /** Reads any attributes that stand here. */
  void read(Attributes into) {
    while (isNext()) {
      if (atStandard()) {
        standard(into);
      } else if (in.accept("__declspec")) {
        microsoft(into);
      } else if (!in.accept("__cdecl")) {
        readGnu(into);
      }
    }
  }

  /** Reads only GNU's, which after a closing brace belong to the struct or enum. */
  void readGnu(Attributes into) {
    while (in.accept("__attribute__")) {
      in.expect("(");
      in.expect("(");
      do {
        if (in.peek().isWord()) {
          attribute(in.next(), into);
        }
      } while (in.accept(","));
      in.expect(")");
      in.expect(")");
    }
  }

  /** Passes over attributes that belong to a statement or an enumerator, or to look past them. */
  void skip() {
    while (isNext()) {
      if (atStandard()) {
        in.skipBrackets();
      } else if (!in.next().is("__cdecl")) {
        in.skipParentheses();
      }
    }
  }

  /** Reads the parentheses after {@code alignas}. */
  void alignas(Attributes into) {
    Token start = in.expect("(");
    int bytes =
        p.specifiers.isNext()
            ? p.at(start).integerValue(p.at(start).alignOf(p.declarators.typeName())).intValue()
            : number();
    if (bytes != 0) {
      into.alignTo(checkAlignment(start, bytes));
    }
    in.expect(")");
  }

  private void standard(Attributes into) {
    in.expect("[");
    in.expect("[");
    do {
      if (in.peek().isWord()) {
        String vendor = plain(in.next());
        Token name = in.accept(":") ? scopedName() : null;
        if (name != null && (vendor.equals("gnu") || vendor.matches("clang|_Clang"))) {
          attribute(name, into);
        } else {
          skipArguments();
        }
      }
    } while (in.accept(","));
    in.expect("]");
    in.expect("]");
  }

  /** Reads what follows the first colon of {@code vendor::name}. */
  private Token scopedName() {
    in.expect(":");
    return in.peek().isWord() ? in.next() : in.identifier();
  }

  private void microsoft(Attributes into) {
    in.expect("(");
    while (in.peek().isWord()) {
      Token name = in.next();
      if (name.is("align")) {
        into.declspecAlignment = checkAlignment(name, argument());
        into.alignTo(into.declspecAlignment);
      } else {
        skipArguments();
      }
    }
    in.expect(")");
  }

  private void attribute(Token name, Attributes into) {
    switch (plain(name)) {
      case "aligned" -> {
        if (in.at("(") && !in.peek(1).is(")")) {
          into.alignTo(checkAlignment(name, argument()));
        } else {
          into.alignTo(p.target.defaultAttributeAlignment());
        }
      }
      case "packed" -> into.flags.add(Flag.PACKED);
      case "ms_struct" -> into.flags.add(Flag.MS_STRUCT);
      case "weak", "weak_import" -> into.flags.add(Flag.WEAK);
      case "overloadable" -> into.flags.add(Flag.OVERLOADABLE);
      case "gnu_inline" -> into.flags.add(Flag.GNU_INLINE);
      case "alias", "ifunc" -> {
        into.flags.add(Flag.ALIAS);
        if (into.has(Flag.WEAK_REFERENCE)) {
          into.symbol = text();
        }
      }
      case "weakref" -> {
        into.flags.add(Flag.WEAK);
        into.flags.add(Flag.WEAK_REFERENCE);
        into.flags.add(Flag.ALIAS);
        into.symbol = in.at("(") ? text() : into.symbol;
      }
      case "mode" -> {
        in.expect("(");
        into.mode = in.identifier();
        in.expect(")");
      }
      case "vector_size" -> {
        int bytes = argument();
        into.typeChanges.add(type -> vectorOfSize(name, type, bytes));
      }
      case "ext_vector_type" -> {
        int lanes = argument();
        into.typeChanges.add(
            type -> lane(name, type).extVector(lanes).qualified(type.qualifiers()));
      }
      case "neon_vector_type", "neon_polyvector_type" -> {
        int lanes = argument();
        into.typeChanges.add(type -> lane(name, type).vector(lanes).qualified(type.qualifiers()));
      }
      case "address_space" -> {
        Qualifiers space = Qualifiers.inAddressSpace(argument());
        into.typeChanges.add(type -> type.qualified(space));
      }
      case "gcc_struct" -> {
        if (p.target.abi() == Target.Abi.MICROSOFT) {
          throw unsupported(name);
        }
      }
      case "arm_sve_vector_bits",
          "cleanup",
          "hardbool",
          "loader_uninitialized",
          "matrix_type",
          "opencl_constant",
          "opencl_generic",
          "opencl_global",
          "opencl_local",
          "opencl_private",
          "riscv_rvv_vector_bits",
          "scalar_storage_order" ->
          throw unsupported(name);
      default -> {}
    }
    skipArguments();
  }

  private static AstException unsupported(Token name) {
    return name.error("the attribute " + name + " affects values, and is not supported");
  }

  /** Returns a name without the underscores that may surround it. */
  static String plain(Token name) {
    String text = name.text();
    return text.length() > 4 && text.startsWith("__") && text.endsWith("__")
        ? text.substring(2, text.length() - 2)
        : text;
  }

  private static CType vectorOfSize(Token name, CType type, int bytes) {
    CType lane = lane(name, type);
    if (lane.isBool() || bytes % lane.size() != 0) {
      throw name.error("there is no vector of " + bytes + " bytes of '" + lane + "'");
    }
    return lane.vector((int) (bytes / lane.size())).qualified(type.qualifiers());
  }

  private static CType lane(Token name, CType type) {
    if (!(type instanceof CInteger || type instanceof CFloat || type instanceof CEnum)) {
      throw name.error("there is no vector of '" + type + "'");
    }
    return type instanceof CEnum enumeration ? enumeration.underlying() : type.unqualified();
  }

  private static int checkAlignment(Token at, int bytes) {
    if (Integer.bitCount(bytes) != 1) {
      throw at.error("the alignment " + bytes + " is not a power of two");
    }
    return bytes;
  }

  private void skipArguments() {
    if (in.at("(")) {
      in.skipBrackets();
    }
  }

  private String text() {
    in.expect("(");
    String text = TextLiterals.text(in);
    in.expect(")");
    return text;
  }

  private int argument() {
    in.expect("(");
    int value = number();
    in.expect(")");
    return value;
  }

  /** Reads a width, a size or an alignment. */
  int number() {
    Token start = in.peek();
    BigInteger value = p.expressions.constant();
    if (value.signum() < 0 || value.bitLength() >= Integer.SIZE) {
      throw start.error("this number is " + (value.signum() < 0 ? "negative" : "too large"));
    }
    return value.intValue();
  }
}
