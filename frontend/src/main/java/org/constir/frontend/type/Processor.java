package org.constir.frontend.type;

import java.util.Set;
import org.constir.layout.Triple;

/**
 * What the targets of one family of processors share, built in or not.
 *
 * @param names a pattern for the family's architectures, as {@link Triple} names them
 * @param macro what compilers predefine for it
 * @param conventions the calling conventions that attributes may ask for
 * @param maxRegparm the greatest argument of {@code regparm}. Only x86 has that attribute, and
 *     {@code no_caller_saved_registers}; the others have -1
 */
record Processor(
    String names, String macro, Set<CallingConvention.Kind> conventions, int maxRegparm) {
  static Processor of(String names, String macro, CallingConvention.Kind... conventions) {
    return new Processor(names, macro, Set.of(conventions), -1);
  }

  Processor withRegparm(int most) {
    return new Processor(names, macro, conventions, most);
  }

  boolean supports(CallingConvention convention, Triple triple) {
    return hasKind(convention.kind(), triple.system().equals("windows"))
        && convention.registerParameters().orElse(-1) <= maxRegparm
        && (maxRegparm >= 0 || !convention.savesAllRegisters());
  }

  /** A system's own convention has no second name, and Windows has no others for ARM's vectors. */
  private boolean hasKind(CallingConvention.Kind kind, boolean windows) {
    return switch (kind) {
      case CDECL -> true;
      case MS_ABI, AARCH64_VECTOR_PCS, AARCH64_SVE_PCS -> !windows && conventions.contains(kind);
      case SYSV_ABI -> windows && conventions.contains(kind);
      default -> conventions.contains(kind);
    };
  }
}
