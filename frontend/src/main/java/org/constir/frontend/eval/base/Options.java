package org.constir.frontend.eval.base;

import org.constir.frontend.eval.Limits;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;

/** What all evaluations of one evaluator have in common. */
public final class Options {
  public final Target target;
  public final Limits limits;
  public final boolean cxx;

  /** The evaluator's mode. A {@code constexpr} variable's initializer is strict even without it. */
  public final boolean strict;

  public final boolean bigEndian;
  public final CType addressType;
  public final TypeCache types = new TypeCache();

  public Options(Target target, Language language, boolean strict, Limits limits) {
    this.target = target;
    this.limits = limits;
    this.cxx = language == Language.CXX;
    this.strict = strict;
    this.bigEndian = target.layout().isBigEndian();
    this.addressType = target.voidType().pointer();
  }
}
