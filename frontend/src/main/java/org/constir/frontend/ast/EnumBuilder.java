package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.jspecify.annotations.Nullable;

/**
 * Defines a C enum from its enumerators, in the order written. An enumerator has one type while the
 * list is still open, and may get another from the whole list, as C23 says. Not thread-safe.
 */
public final class EnumBuilder {
  private final CEnum type;
  private final List<CEnum.Enumerator> enumerators = new ArrayList<>();
  private Site site;
  private CIntegral lastType;
  private BigInteger next = BigInteger.ZERO;

  EnumBuilder(Site site, CEnum type) {
    this.site = site;
    this.type = type;
    this.lastType = type.hasFixedUnderlyingType() ? type.underlying() : site.target().intType();
  }

  /** Sets the position of the enumerators that follow. */
  public EnumBuilder at(SourcePosition position) {
    site = site.at(position);
    return this;
  }

  /**
   * Adds an enumerator, and returns what its name means until the list ends.
   *
   * @param initializer its value, or null for one more than the last
   */
  public Expr add(String name, @Nullable Expr initializer) {
    BigInteger value = initializer == null ? next : site.constant(initializer);
    if (type.hasFixedUnderlyingType()) {
      // Clang lets a negative value wrap into an unsigned type of enough bits.
      if (value.signum() < 0 && value.bitLength() < lastType.width() && !lastType.isSigned()) {
        value = value.add(BigInteger.ONE.shiftLeft(lastType.width()));
      }
      if (!lastType.canRepresent(value) && !wraps()) {
        throw site.error("'" + name + "' is " + value + ", which does not fit '" + lastType + "'");
      }
    } else if (initializer != null) {
      CInteger usual = site.target().intType();
      lastType =
          usual.canRepresent(value)
              ? usual
              : (CIntegral) Conversions.rvalue(site, initializer).type();
    } else if (!lastType.canRepresent(value)) {
      lastType =
          site.target()
              .integerOfWidth(Long.SIZE, lastType.isSigned())
              .filter(wider -> wider.canRepresent(next))
              .orElseThrow(() -> site.error("'" + name + "' is too large for any integer type"));
    }
    enumerators.add(new CEnum.Enumerator(name, value));
    next = value.add(BigInteger.ONE);
    return site.integer(lastType, value);
  }

  /** Completes the type, and returns what each name means from now on, in order. */
  public Map<String, Expr> define() {
    return values(type.define(enumerators));
  }

  /** Like {@link #define} for a {@code packed} enum. */
  public Map<String, Expr> definePacked() {
    return values(type.definePacked(enumerators));
  }

  /** Like {@link #define} for an enum whose {@code mode} attribute sets its width. */
  public Map<String, Expr> defineWithWidth(int width) {
    return values(type.defineWithWidth(enumerators, width));
  }

  /** In Microsoft's ABI the enumerators of a plain enum are ints, whatever their values. */
  private boolean wraps() {
    return Platform.of(site.target()).hasIntEnums()
        && type.underlying().equals(site.target().intType());
  }

  private Map<String, Expr> values(CEnum defined) {
    CInteger usual = site.target().intType();
    boolean allInts =
        defined.hasFixedUnderlyingType()
            ? wraps()
            : enumerators.stream().allMatch(each -> usual.canRepresent(each.value()));
    Map<String, Expr> values = new LinkedHashMap<>();
    for (CEnum.Enumerator each : defined.enumerators()) {
      values.put(each.name(), site.integer(allInts ? usual : defined, each.value()));
    }
    return values;
  }
}
