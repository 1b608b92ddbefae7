package org.constir.frontend.type;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.constir.number.FloatFormat;

/** Makes the built-in types of a target from its description. */
final class BasicTypes {
  private BasicTypes() {}

  static Map<CInteger.Kind, CInteger> integers(Target target, TargetBuilder description) {
    Map<CInteger.Kind, CInteger> types = new EnumMap<>(CInteger.Kind.class);
    for (CInteger.Kind kind : CInteger.Kind.values()) {
      int width = width(kind, description);
      if (width != 0) {
        types.put(kind, new CInteger(target, kind, width, isSigned(kind, description)));
      }
    }
    return types;
  }

  /** Returns 0 for a kind that is missing, or has no one width. */
  private static int width(CInteger.Kind kind, TargetBuilder description) {
    return switch (kind) {
      case BOOL -> 1;
      case CHAR, SIGNED_CHAR, UNSIGNED_CHAR, CHAR8 -> 8;
      case SHORT, UNSIGNED_SHORT, CHAR16 -> 16;
      case INT, UNSIGNED_INT -> description.intWidth;
      case CHAR32 -> 32;
      case LONG, UNSIGNED_LONG -> description.longWidth;
      case LONG_LONG, UNSIGNED_LONG_LONG -> 64;
      case INT128, UNSIGNED_INT128 -> description.int128 ? 128 : 0;
      case BIT_INT, UNSIGNED_BIT_INT -> 0;
      case WCHAR -> width(description.wchar, description);
    };
  }

  private static boolean isSigned(CInteger.Kind kind, TargetBuilder description) {
    return switch (kind) {
      case SIGNED_CHAR, SHORT, INT, LONG, LONG_LONG, INT128 -> true;
      case CHAR -> description.signedChar;
      case WCHAR -> isSigned(description.wchar, description);
      default -> false;
    };
  }

  static Map<CFloat.Kind, CFloat> floats(Target target, TargetBuilder description) {
    Map<CFloat.Kind, CFloat> types = new EnumMap<>(CFloat.Kind.class);
    for (CFloat.Kind kind : description.floats) {
      FloatFormat format =
          switch (kind) {
            case BFLOAT16 -> FloatFormat.BFLOAT;
            case FLOAT16, FP16 -> FloatFormat.HALF;
            case FLOAT -> FloatFormat.FLOAT;
            case DOUBLE -> FloatFormat.DOUBLE;
            case LONG_DOUBLE -> description.longDouble;
            case FLOAT128 -> FloatFormat.FP128;
          };
      types.put(kind, new CFloat(target, kind, format));
    }
    return types;
  }

  static CType vaList(Target target, Target.VaList shape) {
    CType address = target.voidType().pointer();
    CType unsigned = target.intType().toUnsigned();
    return switch (shape) {
      case CHAR_POINTER -> target.charType().pointer();
      case VOID_POINTER -> address;
      case X86_64 -> registerAreas(target, unsigned, "gp_offset", "fp_offset", "");
      case S390X -> registerAreas(target, target.longType(), "__gpr", "__fpr", "__");
      case ARM -> target.declareStruct("__va_list").body().field("__ap", address).define();
      case AARCH64 ->
          target
              .declareStruct("__va_list")
              .body()
              .field("__stack", address)
              .field("__gr_top", address)
              .field("__vr_top", address)
              .field("__gr_offs", target.intType())
              .field("__vr_offs", target.intType())
              .define();
    };
  }

  private static CType registerAreas(
      Target target, CType counter, String general, String floating, String prefix) {
    CType address = target.voidType().pointer();
    return target
        .declareStruct("__va_list_tag")
        .body()
        .field(general, counter)
        .field(floating, counter)
        .field(prefix + "overflow_arg_area", address)
        .field(prefix + "reg_save_area", address)
        .define()
        .array(1);
  }

  static Optional<CInteger> signedOfWidth(Map<CInteger.Kind, CInteger> integers, int width) {
    return Stream.of(
            CInteger.Kind.SIGNED_CHAR,
            CInteger.Kind.SHORT,
            CInteger.Kind.INT,
            CInteger.Kind.LONG,
            CInteger.Kind.LONG_LONG,
            CInteger.Kind.INT128)
        .map(integers::get)
        .filter(type -> type != null && type.width() == width)
        .findFirst();
  }

  static Optional<CFloat> floatingWithSuffix(Map<CFloat.Kind, CFloat> floats, String suffix) {
    CFloat longest = floats.get(CFloat.Kind.LONG_DOUBLE);
    FloatFormat format = longest == null ? null : longest.format();
    return Optional.ofNullable(
        switch (suffix) {
          case "", "d", "f64", "f32x" -> floats.get(CFloat.Kind.DOUBLE);
          case "f", "f32" -> floats.get(CFloat.Kind.FLOAT);
          case "l" -> longest;
          case "f16" -> floats.get(CFloat.Kind.FLOAT16);
          case "bf16" -> floats.get(CFloat.Kind.BFLOAT16);
          case "w" -> format == FloatFormat.X86_FP80 ? longest : null;
          case "f64x" ->
              format == FloatFormat.X86_FP80 || format == FloatFormat.FP128 ? longest : null;
          case "q", "f128" ->
              floats.getOrDefault(
                  CFloat.Kind.FLOAT128, format == FloatFormat.FP128 ? longest : null);
          default -> null;
        });
  }
}
