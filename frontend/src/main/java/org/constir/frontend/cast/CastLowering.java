package org.constir.frontend.cast;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.stream.IntStream;
import org.constir.folding.Folder;
import org.constir.frontend.cast.fixed.FixedPointCasts;
import org.constir.frontend.cast.fixed.FixedPointFormat;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.Context;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns conversions between source types into IR, as Clang's code generator does.
 *
 * <p>Everything is emitted through one {@link ConstantBuilder}. With a folder for the types' data
 * layout, a literal gives a literal, an address gives a relocatable expression, and a {@link
 * Placeholder} gives the operations for a run-time value. A conversion whose result is undefined,
 * such as a float beyond an integer's range, gives poison.
 *
 * <p>Operands and results have their source type's {@link CType#irType}. Instances are immutable,
 * and as thread-safe as the builder and the memory.
 */
public final class CastLowering {
  /** Reads objects, for the steps whose operand is an lvalue. */
  @FunctionalInterface
  public interface Memory {
    /** Returns what is stored at an address, as {@code type}: a placeholder if it is not known. */
    Constant load(Constant address, Type type);
  }

  private final ConstantBuilder builder;
  private final Context context;
  private final @Nullable Memory memory;
  private final Representations values;
  private final NumberCasts numbers;
  private final FixedPointCasts fixedPoints;
  private final PointerCasts pointers;
  private final AggregateCasts aggregates;

  private CastLowering(ConstantBuilder builder, @Nullable Memory memory) {
    this.builder = builder;
    this.context = builder.context();
    this.memory = memory;
    this.values = Representations.of(builder);
    this.numbers = new NumberCasts(values);
    this.fixedPoints = new FixedPointCasts(builder);
    this.pointers = new PointerCasts(values);
    this.aggregates = new AggregateCasts(values, numbers);
  }

  /** Returns a lowering that emits through {@code builder}, and cannot read an lvalue. */
  public static CastLowering of(ConstantBuilder builder) {
    return new CastLowering(builder, null);
  }

  /** Returns a lowering like this one that reads lvalues from {@code source}. */
  public CastLowering withMemory(Memory source) {
    return new CastLowering(builder, source);
  }

  /**
   * Lowers the C cast {@code (to) value}.
   *
   * @throws IllegalArgumentException if C forbids it
   */
  public Constant cast(Constant value, CType from, CType to) {
    return convert(value, from, to, CastContext.explicit(Language.C));
  }

  /**
   * Classifies a conversion and lowers its steps.
   *
   * @throws IllegalArgumentException with the reason, if the conversion is refused
   */
  public Constant convert(Constant value, CType from, CType to, CastContext circumstances) {
    List<CastStep> steps = circumstances.classify(from, to).orElseThrow().steps();
    if (steps.isEmpty()) {
      return lower(value, new CastStep(CastKind.NO_OP, from, from));
    }
    for (CastStep step : steps) {
      value = lower(value, step);
    }
    return value;
  }

  /**
   * Lowers one step.
   *
   * <p>An operand of reference type is an address, and so is an array or function that decays. A
   * cast to {@code void} gives {@code {}}. A cast to a union gives a struct of the member and any
   * padding, which has the union's size but not its IR type.
   *
   * @throws IllegalArgumentException if the kind {@linkplain CastKind#canBeLowered cannot be
   *     lowered}, does not fit the step's types, or the value is not of the step's source type
   */
  public Constant lower(Constant value, CastStep step) {
    check(value, step);
    CType from = step.from();
    CType to = step.to();
    return switch (step.kind()) {
      case NO_OP,
          ATOMIC_TO_NON_ATOMIC,
          NON_ATOMIC_TO_ATOMIC,
          USER_DEFINED_CONVERSION,
          CONSTRUCTOR_CONVERSION,
          LVALUE_BIT_CAST,
          ARRAY_TO_POINTER_DECAY,
          FUNCTION_TO_POINTER_DECAY,
          REINTERPRET_MEMBER_POINTER,
          C_POINTER_TO_OBJC_POINTER_CAST,
          BLOCK_POINTER_TO_OBJC_POINTER_CAST,
          ANY_POINTER_TO_BLOCK_POINTER_CAST,
          OBJC_OBJECT_LVALUE_CAST,
          HLSL_ARRAY_RVALUE ->
          value;
      case TO_VOID -> context.struct();
      case LVALUE_TO_RVALUE -> load(value, to);
      case LVALUE_TO_RVALUE_BIT_CAST ->
          from instanceof CReference
              ? load(value, to)
              : ObjectImage.holding(values, value, from).load(0, to);
      case BIT_CAST -> bitCast(value, from, to);

      case INTEGRAL_CAST, INTEGRAL_TO_FLOATING, FLOATING_TO_INTEGRAL, FLOATING_CAST ->
          numbers.convert(value, StepTypes.laneOf(from), StepTypes.laneOf(to));
      case INTEGRAL_TO_BOOLEAN, FLOATING_TO_BOOLEAN, FIXED_POINT_TO_BOOLEAN ->
          numbers.isNonZero(value);
      case BOOLEAN_TO_SIGNED_INTEGRAL -> builder.sextOrTrunc(value, to.irType());

      case FIXED_POINT_CAST, INTEGRAL_TO_FIXED_POINT ->
          fixedPoints.rescale(value, FixedPointFormat.of(from), FixedPointFormat.of(to));
      case FIXED_POINT_TO_INTEGRAL ->
          fixedPoints.toInteger(value, FixedPointFormat.of(from), FixedPointFormat.of(to));
      case FIXED_POINT_TO_FLOATING ->
          fixedPoints.toFloat(value, FixedPointFormat.of(from), ((CFloat) to).irType());
      case FLOATING_TO_FIXED_POINT -> fixedPoints.fromFloat(value, FixedPointFormat.of(to));

      case INTEGRAL_REAL_TO_COMPLEX, FLOATING_REAL_TO_COMPLEX ->
          context.struct(value, context.zero(value.type()));
      case INTEGRAL_COMPLEX_TO_REAL, FLOATING_COMPLEX_TO_REAL -> builder.extractValue(value, 0);
      case INTEGRAL_COMPLEX_TO_BOOLEAN, FLOATING_COMPLEX_TO_BOOLEAN ->
          numbers.isComplexNonZero(value);
      case INTEGRAL_COMPLEX_CAST,
          FLOATING_COMPLEX_CAST,
          INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX,
          FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX ->
          numbers.convertComplex(value, (CComplex) from, (CComplex) to);

      case NULL_TO_POINTER, NULL_TO_MEMBER_POINTER -> values.nullOf(to);
      case INTEGRAL_TO_POINTER -> pointers.fromInteger(value, (CIntegral) from, (CPointer) to);
      case POINTER_TO_INTEGRAL -> builder.ptrToInt(value, to.irType());
      case POINTER_TO_BOOLEAN, MEMBER_POINTER_TO_BOOLEAN -> pointers.isNonNull(value, from);
      case ADDRESS_SPACE_CONVERSION -> pointers.changeAddressSpace(value, from, to);

      case DERIVED_TO_BASE -> toBase(value, from, to, from instanceof CPointer);
      case UNCHECKED_DERIVED_TO_BASE -> toBase(value, from, to, false);
      case BASE_TO_DERIVED ->
          pointers.move(value, from, -baseOffset(to, from), from instanceof CPointer);
      case BASE_TO_DERIVED_MEMBER_POINTER ->
          pointers.moveMember(value, (CMemberPointer) from, baseOffset(to, from));
      case DERIVED_TO_BASE_MEMBER_POINTER ->
          pointers.moveMember(value, (CMemberPointer) from, -baseOffset(from, to));

      case VECTOR_SPLAT -> context.splat(((CVector) to).irType(), value);
      case MATRIX_CAST ->
          numbers.convert(value, ((CMatrix) from).elementType(), ((CMatrix) to).elementType());
      case TO_UNION ->
          aggregates.toUnion(value, ClassRules.unionMember((CRecord) to, from).orElseThrow());
      case ZERO_TO_OCL_OPAQUE_TYPE -> context.zero(to.irType());
      case HLSL_VECTOR_TRUNCATION ->
          aggregates.keepLanes(value, to, IntStream.range(0, StepTypes.lanes(to)));
      case HLSL_MATRIX_TRUNCATION ->
          to instanceof CMatrix matrix
              ? aggregates.truncateMatrix(value, (CMatrix) from, matrix)
              : values.lane(value, 0);
      case HLSL_ELEMENTWISE_CAST -> aggregates.convertElements(value, from, to);
      case HLSL_AGGREGATE_SPLAT_CAST -> aggregates.splatElements(value, from, to);

      default -> throw new AssertionError(step);
    };
  }

  private void check(Constant value, CastStep step) {
    CastKind kind = step.kind();
    checkArgument(kind.canBeLowered(), "cannot lower %s: it has no meaning on values alone", step);
    checkArgument(
        step.from().target() == step.to().target() && StepTypes.fit(step),
        "cannot lower %s: the kind does not fit the types",
        step);
    Target target = step.to().target();
    checkArgument(
        !(builder instanceof Folder folder) || folder.layout().equals(target.layout()),
        "cannot lower %s: the folder's data layout is not that of %s",
        step,
        target);
    checkArgument(value.context() == context, "the operand of %s belongs to another context", step);
    if (kind != CastKind.TO_VOID) {
      boolean decays =
          kind == CastKind.ARRAY_TO_POINTER_DECAY || kind == CastKind.FUNCTION_TO_POINTER_DECAY;
      CType operand = decays ? step.to() : step.from();
      Representations.checkHolds(value, operand, operand.irType());
    }
  }

  private Constant load(Constant address, CType type) {
    if (memory == null) {
      throw new IllegalArgumentException(
          "cannot read an lvalue of type '" + type + "' without withMemory");
    }
    return values.fromMemory(memory.load(address, type.memoryType()), type);
  }

  /** What IR cannot bitcast goes through memory: a vector and {@code _BitInt(17)}, say. */
  private Constant bitCast(Constant value, CType from, CType to) {
    Type type = to.irType();
    if (value.type() == type) {
      return value;
    }
    DataLayout layout = from.target().layout();
    boolean direct =
        !type.isAggregate() && layout.sizeInBits(value.type()) == layout.sizeInBits(type);

    return direct
        ? builder.bitcast(value, type)
        : ObjectImage.holding(values, value, from).load(0, to);
  }

  private Constant toBase(Constant value, CType from, CType to, boolean nullable) {
    long offset = baseOffset(from, to);
    return from instanceof CRecord
        ? ObjectImage.holding(values, value, from).load(offset, to)
        : pointers.move(value, from, offset, nullable);
  }

  private static long baseOffset(CType derived, CType base) {
    return classOf(derived).offsetOf(classOf(base));
  }

  private static CRecord classOf(CType type) {
    if (type instanceof CMemberPointer pointer) {
      return pointer.owner();
    }
    CType object = type instanceof CPointer pointer ? pointer.pointee() : StepTypes.objectOf(type);
    checkArgument(object instanceof CRecord, "'%s' does not designate a class", type);
    return (CRecord) object;
  }
}
