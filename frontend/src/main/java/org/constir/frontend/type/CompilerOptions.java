package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes the description of a target as the options of Clang do. */
final class CompilerOptions {
  private static final Pattern SWITCH = Pattern.compile("(-[fm])(no-)?(.*)");
  private static final Pattern PACK_TO = Pattern.compile("-fpack-struct=(1|2|4|8|16)");

  private CompilerOptions() {}

  static void apply(String option, TargetBuilder to) {
    Matcher packTo = PACK_TO.matcher(option);
    Matcher parts = SWITCH.matcher(option);
    if (packTo.matches()) {
      to.packStructTo = Integer.parseInt(packTo.group(1));
    } else if (!parts.matches()
        || !set(parts.group(1) + parts.group(3), parts.group(2) == null, to)) {
      throw new IllegalArgumentException(
          "unknown ABI option '%s'; there are %s, -fsigned-char, -fpack-struct, their no- forms, and -fpack-struct=N for 1, 2, 4, 8 or 16"
              .formatted(
                  option,
                  Arrays.stream(AbiOption.values())
                      .map(AbiOption::spelling)
                      .collect(joining(", "))));
    }
    checkArgument(
        to.switches.contains(AbiOption.MS_BITFIELDS) || !to.abi.has(AbiRule.MS_RECORD_LAYOUT),
        "%s cannot replace Microsoft's layout on %s",
        option,
        to.triple);
    to.options.add(option);
  }

  /** Returns false if there is no such switch. */
  private static boolean set(String spelling, boolean on, TargetBuilder to) {
    switch (spelling) {
      case "-fsigned-char" -> to.signedChar(on);
      case "-funsigned-char" -> to.signedChar(!on);
      case "-fshort-wchar" -> to.wcharType(on ? CInteger.Kind.UNSIGNED_SHORT : longWchar(to));
      case "-fbuiltin" -> to.turn(AbiOption.NO_BUILTIN, !on);
      case "-fpack-struct" -> to.packStruct = on;
      default -> {
        for (AbiOption option : AbiOption.values()) {
          if (option.spelling().equals(spelling)) {
            to.turn(option, on);
            return true;
          }
        }
        // These stay among the target's options, where a call looks for its function's.
        return !on && spelling.matches("-fbuiltin-\\w+");
      }
    }
    return true;
  }

  /** Clang goes by ARM's standard here, even on Apple's systems, whose default is signed. */
  private static CInteger.Kind longWchar(TargetBuilder target) {
    boolean arm = target.triple.architecture().matches("arm.*|aarch64.*");
    return arm && !target.triple.system().equals("windows")
        ? CInteger.Kind.UNSIGNED_INT
        : CInteger.Kind.INT;
  }
}
