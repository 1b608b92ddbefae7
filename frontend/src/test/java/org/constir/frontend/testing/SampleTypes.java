package org.constir.frontend.testing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;

/** The types that the differential tests range over. */
public final class SampleTypes {
  private SampleTypes() {}

  /** Returns every integer type of a target and language, with a few bit-precise ones. */
  public static List<CInteger> integers(Target target, Language language) {
    List<CInteger> types = new ArrayList<>();
    Set<CInteger.Kind> kinds = EnumSet.range(CInteger.Kind.BOOL, CInteger.Kind.UNSIGNED_INT128);
    if (language == Language.CXX) {
      kinds.addAll(EnumSet.range(CInteger.Kind.WCHAR, CInteger.Kind.CHAR32));
    }
    kinds.stream().filter(target::supports).map(target::integer).forEach(types::add);
    types.addAll(
        List.of(
            target.unsignedBitInt(1),
            target.bitInt(17),
            target.bitInt(32),
            target.bitInt(65),
            target.unsignedBitInt(100)));
    return types;
  }

  /** Returns every floating type of a target. */
  public static List<CFloat> floats(Target target) {
    return Stream.of(CFloat.Kind.values()).filter(target::supports).map(target::floating).toList();
  }

  /** Returns the 24 fixed-point types. */
  public static List<CFixedPoint> fixedPoints(Target target) {
    return Stream.of(CFixedPoint.Kind.values())
        .map(target::fixedPoint)
        .flatMap(type -> Stream.of(type, type.toUnsigned()))
        .flatMap(type -> Stream.of(type, type.toSaturating()))
        .toList();
  }

  /** Returns complex types over some integers and floats. */
  public static List<CComplex> complexes(Target target) {
    return Stream.of(
            target.charType(),
            target.intType(),
            target.integer(CInteger.Kind.UNSIGNED_LONG_LONG),
            target.floatType(),
            target.doubleType(),
            target.floating(CFloat.Kind.LONG_DOUBLE))
        .map(CType::complex)
        .toList();
  }

  /** Returns enums of computed and fixed types, and appends their definitions to {@code source}. */
  public static List<CEnum> enums(Target target, Language language, StringBuilder source) {
    List<CEnum> types = new ArrayList<>();
    types.add(target.declareEnum("small").define(enumerator("SMALL", 5)));
    types.add(target.declareEnum("negative").define(enumerator("NEGATIVE", -5)));
    types.add(target.declareEnum("tight").definePacked(enumerator("TIGHT", 300)));
    types.add(
        target
            .declareEnum("byte", target.integer(CInteger.Kind.UNSIGNED_CHAR))
            .define(enumerator("BYTE", 1)));
    source
        .append("enum small { SMALL = 5 }; enum negative { NEGATIVE = -5 }; ")
        .append(
            "enum __attribute__((packed)) tight { TIGHT = 300 }; enum byte : unsigned char { BYTE = 1 }; ");
    if (target.abi() != Target.Abi.MICROSOFT) {
      types.add(target.declareEnum("high").define(enumerator("HIGH", 1L << 31)));
      types.add(target.declareEnum("wide").define(enumerator("WIDE", 1L << 40)));
      source.append("enum high { HIGH = 1u << 31 }; enum wide { WIDE = 1ll << 40 }; ");
    }
    if (language == Language.CXX) {
      types.add(target.declareScopedEnum("scoped", target.integer(CInteger.Kind.SHORT)));
      types.add(target.declareEnum("truth", target.boolType()));
      source.append("enum class scoped : short {}; enum truth : bool {}; ");
    }
    return types;
  }

  private static List<CEnum.Enumerator> enumerator(String name, long value) {
    return List.of(new CEnum.Enumerator(name, BigInteger.valueOf(value)));
  }

  /** Returns the declarations that the spellings of built-in types rely on. */
  public static StringBuilder prelude() {
    return new StringBuilder("typedef __typeof__(nullptr) nullptr_t; ");
  }
}
