package org.constir.frontend.cast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.jspecify.annotations.Nullable;

/** A conversion being worked out: the steps so far, and the type that they have reached. */
final class Route {
  private final CastContext context;
  private final CType source;
  private final CType destination;
  private final List<CastStep> steps = new ArrayList<>();
  private CType current;
  private @Nullable String warning;

  Route(CastContext context, CType source, CType destination) {
    this.context = context;
    this.source = source;
    this.destination = destination;
    this.current = source instanceof CArray ? source : source.unqualified();
  }

  CType current() {
    return current;
  }

  boolean isExplicit() {
    return context.style() == CastContext.Style.EXPLICIT;
  }

  boolean isCxx() {
    return context.language() == Language.CXX;
  }

  /**
   * Returns whether the operand is {@code nullptr}, a zero constant or, in C, {@code (void *) 0}.
   */
  boolean isNull() {
    boolean canBeNull =
        current instanceof CInteger
            || (!isCxx()
                && (current instanceof CEnum
                    || current.equals(current.target().voidType().pointer())));
    return current instanceof CNullptr || (context.nullPointerConstant() && canBeNull);
  }

  /** Takes a step, unless the route is already at {@code to}. */
  Route step(CastKind kind, CType to) {
    if (!current.equals(to)) {
      steps.add(new CastStep(kind, current, to));
      current = to;
    }
    return this;
  }

  Route warn(String problem) {
    warning = "converting '" + source + "' to '" + destination + "' " + problem;
    return this;
  }

  /** Takes the last step, and then one into an atomic destination. A cast gives the plain type. */
  Conversion end(CastKind kind, CType to) {
    step(kind, to);
    if (destination instanceof CAtomic && !isExplicit()) {
      step(CastKind.NON_ATOMIC_TO_ATOMIC, destination.unqualified());
    }
    return new Conversion.Allowed(steps, Optional.ofNullable(warning));
  }

  /** Like {@link #end} if the conversion is explicit; otherwise refuses it. */
  Conversion endIfExplicit(CastKind kind, CType to) {
    return isExplicit() ? end(kind, to) : needsCast();
  }

  Conversion needsCast() {
    return refuse("it needs an explicit cast");
  }

  Conversion unrelated() {
    return refuse("there is no conversion between such types");
  }

  Conversion refuse(String reason) {
    return new Conversion.Refused(
        "cannot convert '" + source + "' to '" + destination + "': " + reason);
  }
}
