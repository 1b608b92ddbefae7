package org.constir.frontend.ast;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Types literals, and the unnamed objects that hold them. */
final class Literals {
  private static final List<CInteger.Kind> RANKS =
      List.of(CInteger.Kind.INT, CInteger.Kind.LONG, CInteger.Kind.LONG_LONG);

  private Literals() {}

  static Expr integer(Site site, BigInteger value, boolean decimal, boolean unsigned, int longs) {
    checkArgument(
        value.signum() >= 0 && longs >= 0 && longs < RANKS.size(),
        "no literal is %s with %s Ls",
        value,
        longs);
    if (Platform.of(site.target()).isMsCompatible()
        && longs == 2
        && !unsigned
        && value.bitLength() <= Long.SIZE) {
      // Microsoft's compiler keeps 0xffffffffffffffffLL signed, and so does Clang for its ABI.
      return site.integer(site.target().integer(CInteger.Kind.LONG_LONG), value);
    }
    for (CInteger.Kind kind : RANKS.subList(longs, RANKS.size())) {
      CInteger type = site.target().integer(kind);
      if (!unsigned && type.canRepresent(value)) {
        return site.integer(type, value);
      }
      if ((unsigned || !decimal) && type.toUnsigned().canRepresent(value)) {
        return site.integer(type.toUnsigned(), value);
      }
    }
    CInteger widest = site.target().integer(CInteger.Kind.UNSIGNED_LONG_LONG);
    if (!widest.canRepresent(value)) {
      throw site.error("the integer literal is too large for any integer type");
    }
    site.warn("the integer literal is too large for a signed type, so it is unsigned");
    return site.integer(widest, value);
  }

  static Expr bitPrecise(Site site, BigInteger value, boolean unsigned) {
    checkArgument(value.signum() >= 0, "no literal is %s", value);
    int digits = Math.max(value.bitLength(), 1);
    Target target = site.target();
    return site.integer(
        unsigned ? target.unsignedBitInt(digits) : target.bitInt(digits + 1), value);
  }

  static Expr string(Site site, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return string(
        site,
        site.target().charType(),
        IntStream.range(0, bytes.length).map(i -> bytes[i] & 0xff).toArray());
  }

  static Expr string(Site site, CInteger unit, int[] units) {
    if (site.own(unit).isBool() || unit.isBitPrecise() || unit.width() > Integer.SIZE) {
      throw site.error("'" + unit + "' is not a character type");
    }
    for (int code : units) {
      if (Integer.toUnsignedLong(code) >>> unit.width() != 0) {
        throw site.error("the code unit " + code + " does not fit in '" + unit + "'");
      }
    }
    CType element = site.isCxx() ? unit.qualified(Qualifiers.CONST) : unit;
    return new Expr.StringLiteral(site.position(), element.array(units.length + 1L), units);
  }

  static Expr functionName(Site site, @Nullable Function function, boolean pretty) {
    String inside = function == null ? "top level" : function.toString();
    Expr.StringLiteral name =
        (Expr.StringLiteral)
            string(site, pretty ? inside : function == null ? "" : function.name());
    return new Expr.StringLiteral(
        site.position(), (CArray) name.type().qualified(Qualifiers.CONST), name.units());
  }

  static Expr imaginary(Site site, Expr magnitude) {
    Expr value = Conversions.rvalue(site, magnitude);
    if (!(value.type() instanceof CInteger || value.type() instanceof CFloat)) {
      throw site.error("there is no imaginary '" + value.type() + "'");
    }
    return new Expr.BuiltinCall(
        site.position(),
        value.type().complex(),
        Builtin.COMPLEX,
        List.of(new Expr.Zero(site.position(), value.type()), value));
  }

  static Expr precomputed(Site site, CType type, Constant value) {
    DataLayout layout = site.target().layout();
    boolean fits =
        site.complete(type).isScalar()
            ? value.type() == type.irType() || value.type() == type.memoryType()
            : !(type instanceof CReference)
                && (value.type() == type.irType()
                    || value.type() == type.memoryType()
                    || isMadeOfStructs(value.type()))
                && layout.hasFixedSize(value.type())
                && layout.allocSize(value.type()) == type.size();
    if (!fits) {
      throw site.error("a constant of type " + value.type() + " is not a '" + type + "'");
    }
    return new Expr.Precomputed(site.position(), type.unqualified(), value);
  }

  private static boolean isMadeOfStructs(Type type) {
    Type element = type;
    while (element instanceof ArrayType array) {
      element = array.elementType();
    }
    return element instanceof StructType;
  }

  static Expr compound(Site site, CType type, Expr initializer) {
    Expr value = Conversions.initializer(site, initializer, type);
    Declarations.checkNoFlexibleElements(site, value);
    return new Expr.Temporary(
        site.position(),
        Declarations.completed(type, value),
        Expr.Temporary.Origin.COMPOUND_LITERAL,
        value);
  }

  static Expr initializerList(Site site, CRecord list, List<Expr> elements) {
    List<CField> fields = site.complete(list).fields();
    if (fields.size() != 2
        || !(fields.get(0).type() instanceof CPointer start)
        || !(fields.get(1).type() instanceof CInteger || fields.get(1).type().equals(start))) {
      throw site.error("'" + list + "' must hold a pointer, and then a length or an end pointer");
    }
    CArray type = start.pointee().array(elements.size());
    InitializerBuilder array = new InitializerBuilder(site, type);
    elements.forEach(
        element -> array.add(Conversions.initializer(site, element, type.elementType())));
    Expr first =
        Conversions.rvalue(
            site,
            new Expr.Temporary(
                site.position(), type, Expr.Temporary.Origin.BACKING_ARRAY, array.build()));
    Expr.Saved saved = new Expr.Saved(first);
    Expr length = site.integer(site.target().sizeType(), elements.size());
    Expr second =
        fields.get(1).type() instanceof CInteger
            ? length
            : Operators.binary(site, BinaryOperator.ADD, saved, length);
    return new Expr.Let(
        site.position(),
        saved,
        first,
        new InitializerBuilder(site, list).add(saved).add(second).build());
  }
}
