package org.constir.ir;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.constir.ir.DenormalMode.Handling;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.jspecify.annotations.Nullable;

/**
 * The modes that float operations run in: how they round, and what they do with subnormal numbers.
 * It is immutable. Start from {@link #DEFAULT}; each {@code with} method returns a changed copy.
 */
public final class FloatEnvironment {
  /** Rounding to nearest, with subnormal numbers. */
  public static final FloatEnvironment DEFAULT =
      new FloatEnvironment(Rounding.NEAREST_EVEN, DenormalMode.IEEE, DenormalMode.IEEE);

  private static final Set<BodyTrait> ALL_TRAITS =
      EnumSet.range(BodyTrait.DYNAMIC_ROUNDING, BodyTrait.F32_INPUTS_DYNAMIC);
  private static final Map<Handling, BodyTrait> OUTPUTS = from(BodyTrait.OUTPUTS_PRESERVE_SIGN);
  private static final Map<Handling, BodyTrait> INPUTS = from(BodyTrait.INPUTS_PRESERVE_SIGN);
  private static final Map<Handling, BodyTrait> F32_OUTPUTS =
      from(BodyTrait.F32_OUTPUTS_PRESERVE_SIGN);
  private static final Map<Handling, BodyTrait> F32_INPUTS =
      from(BodyTrait.F32_INPUTS_PRESERVE_SIGN);

  private final @Nullable Rounding rounding;
  private final DenormalMode denormals;
  private final DenormalMode f32Denormals;

  private FloatEnvironment(
      @Nullable Rounding rounding, DenormalMode denormals, DenormalMode f32Denormals) {
    this.rounding = rounding;
    this.denormals = requireNonNull(denormals);
    this.f32Denormals = requireNonNull(f32Denormals);
  }

  /** Returns the three traits that start at one, by the handling that each stands for. */
  private static Map<Handling, BodyTrait> from(BodyTrait first) {
    Iterator<BodyTrait> traits = EnumSet.range(first, BodyTrait.F32_INPUTS_DYNAMIC).iterator();
    return Maps.toMap(
        EnumSet.range(Handling.PRESERVE_SIGN, Handling.DYNAMIC), any -> traits.next());
  }

  /** Returns the environment of a function with these {@linkplain IrModule#traits traits}. */
  public static FloatEnvironment of(Set<BodyTrait> traits) {
    if (Collections.disjoint(ALL_TRAITS, traits)) {
      return DEFAULT;
    }
    return new FloatEnvironment(
        traits.contains(BodyTrait.DYNAMIC_ROUNDING) ? null : Rounding.NEAREST_EVEN,
        new DenormalMode(handling(OUTPUTS, traits), handling(INPUTS, traits)),
        new DenormalMode(handling(F32_OUTPUTS, traits), handling(F32_INPUTS, traits)));
  }

  /** Traits that disagree leave the handling open. */
  private static Handling handling(Map<Handling, BodyTrait> choices, Set<BodyTrait> traits) {
    Set<Handling> stated = Maps.filterValues(choices, traits::contains).keySet();
    return stated.isEmpty()
        ? Handling.IEEE
        : stated.size() == 1 ? stated.iterator().next() : Handling.DYNAMIC;
  }

  /**
   * Returns the traits of a function that runs in this environment. A function cannot state a
   * rounding mode, so any but the default becomes dynamic.
   */
  public Set<BodyTrait> traits() {
    if (isDefault()) {
      return Set.of();
    }
    return Stream.of(
            rounding == Rounding.NEAREST_EVEN ? null : BodyTrait.DYNAMIC_ROUNDING,
            OUTPUTS.get(denormals.output()),
            INPUTS.get(denormals.input()),
            F32_OUTPUTS.get(f32Denormals.output()),
            F32_INPUTS.get(f32Denormals.input()))
        .filter(Objects::nonNull)
        .collect(Sets.toImmutableEnumSet());
  }

  /**
   * Returns whether the result of an operation can depend on the environment. One that only moves
   * or tests bits, such as {@code fneg}, {@code select} or {@code llvm.is.fpclass}, cannot.
   */
  public static boolean affects(ConstantExprKeyType operation) {
    Opcode opcode = operation.opcode();
    if (opcode instanceof Intrinsic intrinsic) {
      boolean computes = intrinsic.isLanewise();
      return switch (intrinsic) {
        case FABS, COPYSIGN, IS_FPCLASS, ARITHMETIC_FENCE -> false;
        case VECTOR_REDUCE_FADD, VECTOR_REDUCE_FMUL, VECTOR_REDUCE_FMIN, VECTOR_REDUCE_FMAX -> true;
        case VECTOR_REDUCE_FMINIMUM, VECTOR_REDUCE_FMAXIMUM -> true;
        case CALL -> hasFloats(operation);
        default -> computes && hasFloats(operation);
      };
    }
    return !(opcode instanceof OtherOpcode || opcode == CastOpcode.BITCAST) && hasFloats(operation);
  }

  private static boolean hasFloats(ConstantExprKeyType operation) {
    boolean found = operation.type().scalarType() instanceof FloatType;
    for (int i = 0; !found && i < operation.operandCount(); i++) {
      found = operation.operand(i).type().scalarType() instanceof FloatType;
    }
    return found;
  }

  /** Returns a copy that rounds in a known mode. */
  public FloatEnvironment withRounding(Rounding mode) {
    return new FloatEnvironment(requireNonNull(mode), denormals, f32Denormals);
  }

  /** Returns a copy whose rounding mode is known only at run time. */
  public FloatEnvironment withDynamicRounding() {
    return new FloatEnvironment(null, denormals, f32Denormals);
  }

  /** Returns a copy with one denormal mode for every type. */
  public FloatEnvironment withDenormals(DenormalMode mode) {
    return new FloatEnvironment(rounding, mode, mode);
  }

  /** Returns a copy with another denormal mode for {@code float} alone. */
  public FloatEnvironment withF32Denormals(DenormalMode mode) {
    return new FloatEnvironment(rounding, denormals, mode);
  }

  /** Returns the rounding mode, unless it is dynamic. */
  public Optional<Rounding> rounding() {
    return Optional.ofNullable(rounding);
  }

  /** Returns the denormal mode for a type. */
  public DenormalMode denormals(FloatType type) {
    return type == FloatType.FLOAT ? f32Denormals : denormals;
  }

  /** Returns whether this equals {@link #DEFAULT}. */
  public boolean isDefault() {
    return this == DEFAULT || equals(DEFAULT);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FloatEnvironment that
        && rounding == that.rounding
        && denormals.equals(that.denormals)
        && f32Denormals.equals(that.f32Denormals);
  }

  @Override
  public int hashCode() {
    return Objects.hash(rounding, denormals, f32Denormals);
  }

  @Override
  public String toString() {
    return String.format(
        "rounding %s, denormals %s, f32 denormals %s",
        rounding == null ? "dynamic" : rounding, denormals, f32Denormals);
  }
}
