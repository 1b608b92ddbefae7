package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A type of C or C++ on one {@link Target}.
 *
 * <p>Qualifiers are a property of every type, not a wrapper: {@code int *const} is a {@link
 * CPointer}. A typedef is the type that it names, and only remembers its {@linkplain #typedef
 * name}. Compare types with {@link #equals}, which counts qualifiers and ignores that name and an
 * alignment given by {@link #aligned}.
 *
 * <p>Types are immutable and safe to share between threads, except that a record or enum is
 * declared first and defined once. Sizes and alignments are in bytes.
 */
public abstract sealed class CType
    permits CArray,
        CAtomic,
        CComplex,
        CFixedPoint,
        CFloat,
        CFunction,
        CIntegral,
        CMatrix,
        CMemberPointer,
        CNullptr,
        COpaque,
        CPointer,
        CRecord,
        CReference,
        CVector,
        CVoid {
  /**
   * A typedef that a type was written with.
   *
   * @param name the identifier, such as {@code uint32_t}
   * @param type what it stands for, which may have been written with another typedef
   */
  public record Typedef(String name, CType type) {}

  /** How deeply types may nest, through declarators, members or bases. */
  public static final int MAX_DEPTH = 250;

  /** Bounds the work of comparing or spelling function types that share their parameter types. */
  private static final int MAX_PARTS = 1 << 16;

  private final Target target;
  private final Qualifiers qualifiers;
  final Sugar sugar;
  private final int depth;
  private final int parts;
  private final List<CType> components;
  private final Object[] details;
  private final int shapeHash;

  /**
   * Makes an unqualified type that is spelled in terms of {@code components}. Those and the {@code
   * details}, such as an array's length, are what tells it from the other types of its class.
   */
  CType(Target target, List<CType> components, Object... details) {
    int deepest = 0;
    long allParts = 1;
    int hash = getClass().getName().hashCode() + Arrays.hashCode(details);
    for (CType component : components) {
      target.checkOwns(component);
      deepest = Math.max(deepest, component.depth());
      allParts += component.parts;
      hash = 31 * hash + component.hashCode();
    }
    checkType(allParts <= MAX_PARTS, "type is made of more than %s types", MAX_PARTS);
    this.target = target;
    this.qualifiers = Qualifiers.NONE;
    this.sugar = Sugar.NONE;
    this.depth = checkDepth(deepest + 1);
    this.parts = (int) allParts;
    this.components = components;
    this.details = details;
    this.shapeHash = hash;
  }

  /** Makes a variant of {@code original}. */
  CType(CType original, Qualifiers qualifiers, Sugar sugar) {
    this.target = original.target;
    this.qualifiers = qualifiers;
    this.sugar = sugar;
    this.depth = original.depth;
    this.parts = original.parts;
    this.components = original.components;
    this.details = original.details;
    this.shapeHash = original.shapeHash;
  }

  /** Returns the target that this type belongs to. */
  public final Target target() {
    return target;
  }

  /** Returns the top-level qualifiers. An array has those of its elements. */
  public Qualifiers qualifiers() {
    return qualifiers;
  }

  /** Returns this type with more qualifiers. Functions and references ignore them. */
  public final CType qualified(Qualifiers more) {
    return more.isEmpty() ? this : withQualifiers(qualifiers().with(more));
  }

  /** Returns this type without top-level qualifiers. An atomic type stays atomic. */
  public final CType unqualified() {
    return qualifiers().isEmpty() ? this : withQualifiers(Qualifiers.NONE);
  }

  /** Returns this type as a typedef with {@code aligned(bytes)} has it: raised or lowered. */
  public final CType aligned(int bytes) {
    return variant(qualifiers, new Sugar(Alignments.check(bytes), sugar.typedef()));
  }

  /** Returns this type as written with a typedef of this name. The two are equal. */
  public final CType named(String name) {
    return variant(qualifiers, new Sugar(sugar.alignment(), new Typedef(name, this)));
  }

  /** Returns the typedef that this was written with, perhaps under more qualifiers. */
  public final Optional<Typedef> typedef() {
    return Optional.ofNullable(sugar.typedef());
  }

  /** Returns whether objects of this type have a known size. Void and functions do not. */
  public boolean isComplete() {
    return true;
  }

  /** Returns whether this is {@code bool}, however qualified. */
  public final boolean isBool() {
    return this instanceof CInteger integer && integer.kind() == CInteger.Kind.BOOL;
  }

  /** Returns whether this is an integer, unscoped enum, floating, fixed-point or complex type. */
  public final boolean isArithmetic() {
    return this instanceof CInteger
        || (this instanceof CEnum enumeration
            && enumeration.isComplete()
            && !enumeration.isScoped())
        || this instanceof CFloat
        || this instanceof CFixedPoint
        || this instanceof CComplex;
  }

  /** Returns whether this is an arithmetic, enum, pointer, member pointer or nullptr type. */
  public final boolean isScalar() {
    return isArithmetic()
        || (this instanceof CEnum && isComplete())
        || this instanceof CPointer
        || this instanceof CMemberPointer
        || this instanceof CNullptr;
  }

  /**
   * Returns {@code sizeof} this type; for a reference, the size of a member of that type.
   *
   * @throws IllegalArgumentException unless the type {@linkplain #isComplete is complete}
   */
  public abstract long size();

  /** Returns {@code alignof} this type: the alignment that the ABI gives a member. */
  public final int alignment() {
    return sugar.alignment() != 0 ? sugar.alignment() : naturalAlignment();
  }

  /**
   * Returns GNU {@code __alignof__}, which on i386 is 8 for {@code double} and {@code long long}.
   */
  public final int preferredAlignment() {
    return sugar.alignment() != 0 ? sugar.alignment() : naturalPreferredAlignment();
  }

  /** Returns the IR type of a value of this type: {@code i1} for {@code bool}. */
  public abstract Type irType();

  /**
   * Returns the IR type of an object of this type: {@code i8} for {@code bool}. Its allocation size
   * is {@link #size}, but its alignment in the data layout may differ from {@link #alignment}.
   */
  public Type memoryType() {
    return irType();
  }

  /** Returns the pointer to this type, in this type's address space. */
  public final CPointer pointer() {
    return new CPointer(this, false);
  }

  /** Returns the lvalue reference to this type. References to references collapse. */
  public final CReference reference() {
    return new CReference(this instanceof CReference inner ? inner.referent() : this, false);
  }

  /** Returns the rvalue reference to this type. References to references collapse. */
  public final CReference rvalueReference() {
    return this instanceof CReference inner ? inner : new CReference(this, true);
  }

  /** Returns the array of {@code length} elements of this type; zero is allowed. */
  public final CArray array(long length) {
    checkType(length >= 0, "array of '%s' has a negative length", this);
    return new CArray(this, length);
  }

  /** Returns the incomplete array type {@code T[]}, which is also that of a flexible member. */
  public final CArray unsizedArray() {
    return new CArray(this, CArray.UNSIZED);
  }

  /**
   * Returns {@code T[*]}, the variable-length array of a prototype. It has no size, so it is not
   * complete, but it may be the element of an array.
   */
  public final CArray variableArray() {
    return new CArray(this, CArray.VARIABLE);
  }

  /** Returns the GNU {@code vector_size} vector of {@code length} lanes of this type. */
  public final CVector vector(int length) {
    return new CVector(this, length, false);
  }

  /** Returns the {@code ext_vector_type} vector, as in OpenCL, of {@code length} lanes. */
  public final CVector extVector(int length) {
    return new CVector(this, length, true);
  }

  /** Returns the {@code matrix_type} matrix of elements of this type. */
  public final CMatrix matrix(int rows, int columns) {
    return new CMatrix(this, rows, columns);
  }

  /** Returns {@code _Complex} of this integer or floating type. */
  public final CComplex complex() {
    return new CComplex(this);
  }

  /** Returns {@code _Atomic(T)} of this unqualified type. */
  public final CAtomic atomic() {
    return new CAtomic(this);
  }

  /** Returns the function that returns this type and takes exactly these parameters. */
  public final CFunction function(CType... parameters) {
    return function(List.of(parameters), false);
  }

  /** Returns the function that returns this type. Parameters decay and lose their qualifiers. */
  public final CFunction function(List<? extends CType> parameters, boolean variadic) {
    return CFunction.of(this, parameters, variadic, true);
  }

  /**
   * Returns the function that C writes as {@code T ()}. It equals {@code T (void)}, as in C23, but
   * takes any arguments and gives way to a later prototype, as in older C.
   */
  public final CFunction functionWithoutPrototype() {
    return CFunction.of(this, List.of(), false, false);
  }

  /** Returns the pointer to a member of {@code owner} of this object or function type. */
  public final CMemberPointer memberPointer(CRecord owner) {
    return new CMemberPointer(this, owner);
  }

  /** Returns the pointer that an array or function decays to, or else this type. */
  public final CType decayed() {
    if (this instanceof CArray array) {
      return array.elementType().pointer();
    }
    return this instanceof CFunction ? pointer() : this;
  }

  /** Returns whether the two types are compatible in C's sense, qualifiers included. */
  public final boolean isCompatibleWith(CType other) {
    return composite(other).isPresent();
  }

  /** Returns C's composite of two compatible types, or nothing if they are not compatible. */
  public final Optional<CType> composite(CType other) {
    return Optional.ofNullable(CompositeTypes.of(this, other));
  }

  /** Returns the C declaration of {@code name} with this type, such as {@code int (*name)[3]}. */
  public final String declare(String name) {
    return Spelling.CANONICAL.of(this, name);
  }

  /**
   * Like {@link #declare}, but with the {@linkplain #typedef typedefs} and the {@linkplain
   * CFunction#parameters parameters} that the type was written with: {@code size_t strlen(const
   * char *s)}. The name may be empty.
   */
  public final String declareAsWritten(String name) {
    return Spelling.AS_WRITTEN.of(this, name);
  }

  /** Returns the C spelling, such as {@code const char *}. */
  @Override
  public final String toString() {
    return declare("");
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof CType that
            && target == that.target
            && qualifiers.equals(that.qualifiers)
            && hasShapeOf(that));
  }

  @Override
  public final int hashCode() {
    return 31 * shapeHash + qualifiers.hashCode();
  }

  abstract CType variant(Qualifiers qualifiers, Sugar sugar);

  /** Returns whether {@code other} is the same type but for its top-level qualifiers. */
  boolean hasShapeOf(CType other) {
    return shapeHash == other.shapeHash
        && getClass() == other.getClass()
        && Arrays.equals(details, other.details)
        && components.equals(other.components);
  }

  /** Returns the alignment that the type has unless a typedef changes it. */
  int naturalAlignment() {
    return target.irAlignment(memoryType());
  }

  int naturalPreferredAlignment() {
    return naturalAlignment();
  }

  /** Returns whether an attribute gave the alignment, so that Microsoft's packing keeps it. */
  boolean hasExplicitAlignment() {
    return sugar.alignment() != 0;
  }

  boolean hasVariableSize() {
    return false;
  }

  CType withQualifiers(Qualifiers replacement) {
    return variant(replacement, sugar.under(replacement));
  }

  /** Returns the type that is left when all array dimensions are taken away. */
  final CType innermostElement() {
    return this instanceof CArray array ? array.elementType().innermostElement() : this;
  }

  int depth() {
    return depth;
  }

  static int checkDepth(int depth) {
    checkType(depth <= MAX_DEPTH, "type is nested more than %s deep", MAX_DEPTH);
    return depth;
  }

  final IllegalArgumentException incomplete() {
    return new InvalidTypeException("type '" + this + "' is incomplete");
  }
}
