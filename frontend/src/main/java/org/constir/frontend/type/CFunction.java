package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.Type;

/** A function type. It has no size, and alignment 4 as in Clang. */
public final class CFunction extends CType {
  /**
   * A parameter as it was written.
   *
   * @param name the identifier, or empty
   * @param type the type before it decays and loses its qualifiers
   */
  public record Parameter(String name, CType type) {}

  private final CType result;
  private final List<CType> parameters;
  private final List<Parameter> written;
  private final boolean variadic;
  private final boolean prototype;
  private final CallingConvention convention;

  private CFunction(
      CType result,
      List<CType> parameters,
      List<Parameter> written,
      boolean variadic,
      boolean prototype) {
    super(result.target(), Lists.asList(result, parameters.toArray(new CType[0])), variadic);
    this.result = result;
    this.parameters = parameters;
    this.written = written;
    this.variadic = variadic;
    this.prototype = prototype;
    this.convention = CallingConvention.DEFAULT;
  }

  private CFunction(
      CFunction original, Qualifiers space, CallingConvention convention, Sugar sugar) {
    super(original, space, sugar);
    this.result = original.result;
    this.parameters = original.parameters;
    this.written = original.written;
    this.variadic = original.variadic;
    this.prototype = original.prototype;
    this.convention = convention;
  }

  static CFunction of(
      CType result, List<? extends CType> parameters, boolean variadic, boolean prototype) {
    return written(
        result, Lists.transform(parameters, type -> new Parameter("", type)), variadic, prototype);
  }

  private static CFunction written(
      CType result, List<Parameter> parameters, boolean variadic, boolean prototype) {
    checkType(
        !(result instanceof CArray || result instanceof CFunction),
        "a function cannot return '%s'",
        result);
    List<CType> adjusted = new ArrayList<>();
    for (Parameter parameter : parameters) {
      CType type = parameter.type;
      checkType(!(type instanceof CVoid), "a parameter cannot have type '%s'", type);
      adjusted.add(type.decayed().unqualified());
    }
    return new CFunction(
        result.unqualified(), List.copyOf(adjusted), List.copyOf(parameters), variadic, prototype);
  }

  /** Returns the unqualified result type. */
  public CType resultType() {
    return result;
  }

  /** Returns the parameter types, decayed and unqualified. */
  public List<CType> parameterTypes() {
    return parameters;
  }

  /** Returns the parameters as they were written. Types that differ only in this are equal. */
  public List<Parameter> parameters() {
    return written;
  }

  /** Returns this type with a prototype that has other parameters. */
  public CFunction withParameters(List<Parameter> others) {
    return written(result, others, variadic, true).withConvention(convention);
  }

  /** Returns Apple's block pointer to this function, {@code T (^)(parameters)}. */
  public CPointer blockPointer() {
    return new CPointer(this, true);
  }

  /** Returns whether the parameters end in {@code ...}. */
  public boolean isVariadic() {
    return variadic;
  }

  /** Returns false only for a {@linkplain CType#functionWithoutPrototype function without one}. */
  public boolean hasPrototype() {
    return prototype;
  }

  /** Returns this type with another result. */
  public CFunction withResultType(CType other) {
    return written(other, written, variadic, prototype).withConvention(convention);
  }

  /** Returns how the function is called. */
  public CallingConvention convention() {
    return convention;
  }

  /** Returns this type with another calling convention, which makes it another type. */
  public CFunction withConvention(CallingConvention other) {
    return other.equals(convention)
        ? this
        : new CFunction(this, qualifiers(), other, sugar.withoutName());
  }

  @Override
  public boolean isComplete() {
    return false;
  }

  @Override
  public long size() {
    throw new InvalidTypeException("function type '" + this + "' has no size");
  }

  /**
   * Returns the function over the IR types of the result and the parameters, which is enough to
   * declare a symbol. No calling convention is applied, and an incomplete type is {@code {}}.
   */
  @Override
  public FunctionType irType() {
    List<Type> passed = parameters.stream().map(CFunction::passed).toList();
    return variadic
        ? FunctionType.variadic(passed(result), passed)
        : FunctionType.of(passed(result), passed);
  }

  private static Type passed(CType type) {
    return type.isComplete() || type instanceof CVoid ? type.irType() : StructType.of();
  }

  @Override
  int naturalAlignment() {
    return 4;
  }

  /** Only the address space that gives a pointer to this another width is kept. */
  @Override
  CType withQualifiers(Qualifiers replacement) {
    int space = replacement.addressSpace();
    Qualifiers kept =
        MicrosoftPointers.isSpace(space) ? Qualifiers.inAddressSpace(space) : Qualifiers.NONE;
    return kept.equals(qualifiers()) ? this : super.withQualifiers(kept);
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CFunction(this, qualifiers, convention, sugar);
  }

  @Override
  boolean hasShapeOf(CType other) {
    return super.hasShapeOf(other) && convention.equals(((CFunction) other).convention);
  }
}
