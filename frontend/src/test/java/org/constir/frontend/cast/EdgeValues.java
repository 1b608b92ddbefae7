package org.constir.frontend.cast;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;

/** Makes the values of a type at which conversions tend to go wrong. */
final class EdgeValues {
  /**
   * A value, in C and in IR.
   *
   * @param exact its real and then imaginary part, leaving out what is no finite number
   */
  record Value(String text, Constant constant, List<BigDecimal> exact) {
    boolean isAddress() {
      return text.contains("&");
    }
  }

  static final String DECLARATIONS = "extern int cells[4]; extern void routine(void); ";

  private final Folder folder;
  private final Context context;

  EdgeValues(Folder folder) {
    this.folder = folder;
    this.context = folder.context();
  }

  List<Value> of(CType type) {
    if (type instanceof CIntegral integer) {
      return integers(integer);
    }
    if (type instanceof CFloat real) {
      return floats(real);
    }
    if (type instanceof CFixedPoint fixed) {
      return fixedPoints(fixed);
    }
    if (type instanceof CComplex complex) {
      return complexes(complex);
    }
    return type instanceof CPointer pointer
        ? pointers(pointer)
        : List.of(new Value("nullptr", context.zero(type.irType()), List.of()));
  }

  private List<Value> integers(CIntegral type) {
    // The last three lie just past a tie of half, float and double.
    Stream<BigInteger> fixed =
        LongStream.of(0, 1, -1, 2, 200, -129, 256, 2051, 0x1000003, 0x20000020000001L)
            .mapToObj(BigInteger::valueOf);
    return Stream.concat(fixed, Stream.of(type.minValue(), type.maxValue()))
        .filter(type::canRepresent)
        .distinct()
        .map(
            n ->
                new Value(
                    cast(type, integerLiteral(n)),
                    context.integer(ApInt.of(type.width(), n)),
                    List.of(new BigDecimal(n))))
        .toList();
  }

  private static String integerLiteral(BigInteger n) {
    return n.signum() < 0 ? "(-" + n.not() + "wb - 1)" : n + "uwb";
  }

  private List<Value> floats(CFloat type) {
    FloatFormat format = type.format();
    Stream<ApFloat> ordinary =
        Stream.of(
                "0",
                "-0",
                "0.1",
                "-0.99",
                "1",
                "-1.5",
                "255.9",
                "-128.9",
                "0x1.00200004p0",
                "0x1p31",
                "-0x1p31",
                "0x1.fffffp63",
                "0x1p100")
            // C's minus is an operator, which also flips the low part of a ppc_fp128.
            .map(
                text ->
                    text.startsWith("-")
                        ? ApFloat.parse(format, text.substring(1)).negate()
                        : ApFloat.parse(format, text));
    Stream<ApFloat> extreme =
        Stream.of(
            ApFloat.largest(format, false),
            ApFloat.smallest(format, false).negate(),
            ApFloat.infinity(format, true),
            ApFloat.nan(format));
    return Stream.concat(ordinary, extreme)
        .distinct()
        .map(
            x ->
                new Value(
                    cast(type, floatLiteral(x, type)),
                    context.floating(x),
                    x.isFinite() ? List.of(x.toBigDecimal()) : List.of()))
        .toList();
  }

  private static String floatLiteral(ApFloat x, CFloat type) {
    if (!x.isFinite()) {
      return x.isNaN()
          ? "__builtin_nan(\"\")"
          : x.isNegative() ? "-__builtin_inf()" : "__builtin_inf()";
    }
    String suffix =
        type.kind() == CFloat.Kind.FLOAT128
            ? "Q"
            : type.kind() == CFloat.Kind.LONG_DOUBLE ? "L" : "";
    // A ppc_fp128 may be the sum of two literals.
    String text = x.toHexString().replace(" + ", suffix + " + ") + suffix;
    return text.contains(" + ") ? "(" + text + ")" : text;
  }

  private List<Value> fixedPoints(CFixedPoint type) {
    CInteger raw =
        type.isSigned()
            ? type.target().bitInt(type.width())
            : type.target().unsignedBitInt(type.width());
    long one = 1L << type.scale();
    Stream<BigInteger> fixed =
        LongStream.of(0, 1, -1, one / 2, -one / 2 - 1, one, -one, -one - one / 2, 200 * one + 1)
            .mapToObj(BigInteger::valueOf);
    return Stream.concat(fixed, Stream.of(raw.minValue(), raw.maxValue()))
        .filter(raw::canRepresent)
        .distinct()
        .map(
            n ->
                new Value(
                    cast(type, fixedLiteral(n, type.scale())),
                    context.integer(ApInt.of(type.width(), n)),
                    List.of(new BigDecimal(n).divide(BigDecimal.valueOf(one)))))
        .toList();
  }

  private static String fixedLiteral(BigInteger raw, int scale) {
    return raw.signum() < 0
        ? "(-0x%xp-%dlk - 0x1p-%dlk)".formatted(raw.not(), scale, scale)
        : "0x%xp-%dulk".formatted(raw, scale);
  }

  /** Pairs each edge value with zero, as either part. */
  private List<Value> complexes(CComplex type) {
    List<Value> parts = of(type.elementType());
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Value real = parts.get(i % 3 == 2 ? 0 : i);
      Value imaginary = parts.get(i % 3 == 0 ? 0 : i);
      values.add(
          new Value(
              "(" + type + ") {" + real.text + ", " + imaginary.text + "}",
              context.struct(real.constant, imaginary.constant),
              Stream.concat(real.exact.stream(), imaginary.exact.stream()).toList()));
    }
    return values;
  }

  private List<Value> pointers(CPointer type) {
    Constant allOnes =
        folder.intToPtr(context.allOnes(type.target().sizeType().irType()), type.irType());
    Constant address =
        type.pointee() instanceof CFunction function
            ? context.function("routine", function.irType())
            : folder.offset(
                context.variable("cells", type.target().intType().array(4).memoryType()), 4);
    return List.of(
        new Value(cast(type, "0"), context.zero(type.irType()), List.of()),
        new Value(cast(type, "-1"), allOnes, List.of()),
        new Value(
            cast(type, type.pointee() instanceof CFunction ? "&routine" : "&cells[1]"),
            address,
            List.of()));
  }

  private static String cast(CType type, String operand) {
    return "(" + type + ") " + operand;
  }
}
