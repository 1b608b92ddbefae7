package org.constir.frontend.c.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.Target;

/**
 * The options of GCC and Clang that change a type, a layout, a value or a symbol. The reader takes
 * all those from its target, so such an option is harmless only if it says what the target does.
 */
public final class AbiOptions {
  /**
   * The options that set one property, of which the last counts.
   *
   * @param options a regular expression for them
   * @param agreeing one for those that agree with a target
   */
  private record Family(String options, Function<Target, String> agreeing) {}

  private static final String NONE = "";

  private static final List<Family> FAMILIES =
      List.of(
          // Types.
          new Family(
              "-f(no-)?(un)?signed-char",
              t -> t.charType().isSigned() ? "-f(no-un)?signed-char" : "-f(un|no-)signed-char"),
          following(AbiOption.SHORT_WCHAR),
          new Family(
              "-m(16|31|32|64|x32)",
              t -> Platform.of(t).pointerWidthOption(t.voidType().pointer().size() * Byte.SIZE)),
          new Family(
              "-m(long-)?double[-=]\\d+",
              t ->
                  "-mlong-double-"
                      + longDouble(t).format().width()
                      + "|-mdouble="
                      + t.doubleType().size() * Byte.SIZE),
          new Family(
              "-m\\d+bit-long-double",
              t -> "-m" + longDouble(t).size() * Byte.SIZE + "bit-long-double"),
          new Family(
              "-mabi=.*|-target-abi", t -> "-mabi=(" + Platform.of(t).harmlessAbiNames() + ")"),
          new Family(
              "-m(big|little)-endian|-E[BL]",
              t -> t.layout().isBigEndian() ? "-mbig-endian|-EB" : "-mlittle-endian|-EL"),
          new Family("-mfp16-format=.*", t -> "-mfp16-format=ieee"),
          following(AbiOption.SHORT_ENUMS),
          offByDefault("f", "short-double"),
          offByDefault("f", "signed-wchar"),
          never("-fwchar-type=.*|-m(long|int)\\d+|-mandroid|-fnative-half-type"),
          // Layouts.
          new Family("-f(no-)?pack-struct(=.*)?", AbiOptions::packing),
          offByDefault("f", "plan9-extensions"),
          new Family("-f(no-)?(un)?signed-bitfields", t -> "-f(no-un)?signed-bitfields"),
          new Family(
              "-m(no-)?ms-bitfields|-fms-layout-compatibility=.*",
              t ->
                  t.has(AbiOption.MS_BITFIELDS)
                      ? "-mms-bitfields|.*=microsoft"
                      : "-mno-ms-bitfields|.*=itanium"),
          new Family(
              "-f(no-)?ms-(extensions|anonymous-structs)",
              t -> t.has(AbiOption.MS_EXTENSIONS) ? "-fms-.*" : "-fno-.*"),
          new Family(
              "-f(no-)?ms-compatibility", t -> Platform.of(t).isMsCompatible() ? ".*" : "-fno-.*"),
          new Family(
              "-m(no-)?align-double",
              t -> t.doubleType().alignment() == 8 && longDouble(t).size() == 8 ? ".*" : "-mno-.*"),
          new Family(
              "-fsso-struct=.*",
              t -> ".*=(native|" + (t.layout().isBigEndian() ? "big" : "little") + "-endian)"),
          never(
              "-fno-bitfield-type-align|-mstructure-size-boundary=(?!8$).*|-miamcu|-malign-(power|natural|mac68k)"),
          never(
              "-fclang-abi-compat=(?!latest|22).*|-frandomize-layout-seed.*|-fexperimental-.*-abi.*"),
          // Values.
          new Family("-f(wide-)?exec-charset=.*", t -> "(?i)-fexec-charset=utf-?8"),
          new Family("-mfpmath=.*", t -> "-mfpmath=(" + Platform.of(t).harmlessFloatUnits() + ")"),
          new Family("-ffp-eval-method=.*", t -> ".*=source"),
          offByDefault("f", "single-precision-constant"),
          offByDefault("f", "cx-(limited-range|fortran-rules)"),
          never("-cl-single-precision-constant|-fcomplex-arithmetic=(?!full).*"),
          // Calling conventions and symbols.
          offByDefault("m", "rtd"),
          offByDefault("f", "common"),
          offByDefault("f", "leading-underscore"),
          new Family(
              "-mregparm(=.*)?", t -> Platform.of(t).heedsRegparmOption() ? "-mregparm=0" : ".*"),
          new Family("-fvisibility=.*", t -> ".*=default"),
          never("-fdefault-calling-conv=(?!cdecl).*|-fptrauth-(calls|intrinsics)"));

  private AbiOptions() {}

  /** Returns an option that would make a compiler disagree with a target, if there is one. */
  public static Optional<String> conflict(List<String> command, Target target) {
    List<String> options = new ArrayList<>();
    for (String word : command) {
      options.addAll(word.startsWith("-Wp,") ? List.of(word.split(",", -1)) : List.of(word));
    }
    for (Family family : FAMILIES) {
      Optional<String> last =
          options.stream()
              .filter(option -> option.matches(family.options))
              .reduce((earlier, later) -> later);
      if (last.isPresent() && !last.get().matches(family.agreeing.apply(target))) {
        return last;
      }
    }
    return Optional.empty();
  }

  private static Family offByDefault(String letter, String name) {
    return new Family("-" + letter + "(no-)?(" + name + ")", target -> "-.no-.*");
  }

  private static Family never(String options) {
    return new Family(options, target -> NONE);
  }

  private static Family following(AbiOption option) {
    return new Family(
        option.spelling().replace("-f", "-f(no-)?"),
        target -> target.has(option) ? option.spelling() : "-fno-.*");
  }

  private static String packing(Target target) {
    int bytes = target.structPacking();
    return bytes == 0 ? "-fno-.*" : bytes == 1 ? "-fpack-struct(=1)?" : "-fpack-struct=" + bytes;
  }

  private static CFloat longDouble(Target target) {
    return target.floating(CFloat.Kind.LONG_DOUBLE);
  }
}
