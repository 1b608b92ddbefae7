package org.constir.frontend.type;

import static java.util.Objects.requireNonNull;
import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.Type;

/** A function type. It has no size, and alignment 4 as in Clang. */
public final class CFunction extends CType {
  private final CType result;
  private final List<CType> parameters;
  private final boolean variadic;
  private final boolean prototype;
  private final CallingConvention convention;

  private CFunction(CType result, List<CType> parameters, boolean variadic, boolean prototype) {
    super(result.target(), Lists.asList(result, parameters.toArray(new CType[0])));
    this.result = result;
    this.parameters = parameters;
    this.variadic = variadic;
    this.prototype = prototype;
    this.convention = CallingConvention.DEFAULT;
  }

  private CFunction(CFunction original, CallingConvention convention, int typedefAlignment) {
    super(original, Qualifiers.NONE, typedefAlignment);
    this.result = original.result;
    this.parameters = original.parameters;
    this.variadic = original.variadic;
    this.prototype = original.prototype;
    this.convention = convention;
  }

  static CFunction of(
      CType result, List<? extends CType> parameters, boolean variadic, boolean prototype) {
    checkType(
        !(result instanceof CArray || result instanceof CFunction),
        "a function cannot return '%s'",
        result);
    List<CType> adjusted = new ArrayList<>();
    for (CType parameter : parameters) {
      checkType(!(parameter instanceof CVoid), "a parameter cannot have type '%s'", parameter);
      adjusted.add(parameter.decayed().unqualified());
    }
    return new CFunction(result.unqualified(), List.copyOf(adjusted), variadic, prototype);
  }

  /** Returns the unqualified result type. */
  public CType resultType() {
    return result;
  }

  /** Returns the parameter types, decayed and unqualified. */
  public List<CType> parameterTypes() {
    return parameters;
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
    return of(other, parameters, variadic, prototype).withConvention(convention);
  }

  /** Returns how the function is called. */
  public CallingConvention convention() {
    return convention;
  }

  /** Returns this type with another calling convention, which makes it another type. */
  public CFunction withConvention(CallingConvention other) {
    return new CFunction(this, requireNonNull(other), typedefAlignment);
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

  @Override
  CType withQualifiers(Qualifiers replacement) {
    return this;
  }

  @Override
  CType variant(Qualifiers qualifiers, int typedefAlignment) {
    return new CFunction(this, convention, typedefAlignment);
  }

  @Override
  boolean hasShapeOf(CType other) {
    return other instanceof CFunction that
        && variadic == that.variadic
        && convention.equals(that.convention)
        && result.equals(that.result)
        && parameters.equals(that.parameters);
  }

  @Override
  int shapeHash() {
    return Objects.hash(result, parameters, variadic, convention);
  }
}
