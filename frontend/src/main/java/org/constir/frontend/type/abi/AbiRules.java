package org.constir.frontend.type.abi;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.constir.frontend.type.Target;

/** The rules of one C and C++ ABI. */
public final class AbiRules {
  private static final AbiRules ITANIUM = new AbiRules();
  private static final AbiRules ITANIUM_ARM = new AbiRules(AbiRule.VIRTUAL_BIT_IN_ADJUSTMENT);
  private static final AbiRules ITANIUM_APPLE =
      new AbiRules(AbiRule.VIRTUAL_BIT_IN_ADJUSTMENT, AbiRule.CXX11_TAIL_PADDING);
  private static final AbiRules MICROSOFT =
      new AbiRules(
          AbiRule.MS_RECORD_LAYOUT,
          AbiRule.MS_BIT_FIELDS,
          AbiRule.UNSUPPORTED_CLASSES,
          AbiRule.INT_ENUMS,
          AbiRule.NO_ALIGNED_COMMON,
          AbiRule.MS_EXTENSIONS,
          AbiRule.MS_COMPATIBILITY);

  private final Set<AbiRule> rules;

  private AbiRules(AbiRule... rules) {
    this.rules = Sets.immutableEnumSet(List.of(rules));
  }

  public static AbiRules of(Target target) {
    return switch (target.abi()) {
      case ITANIUM -> ITANIUM;
      case ITANIUM_ARM -> ITANIUM_ARM;
      case ITANIUM_APPLE -> ITANIUM_APPLE;
      case MICROSOFT -> MICROSOFT;
    };
  }

  public boolean has(AbiRule rule) {
    return rules.contains(rule);
  }
}
