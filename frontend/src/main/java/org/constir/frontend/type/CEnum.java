package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.math.BigInteger;
import java.util.List;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * An enumeration: a handle that is declared by {@link Target#declareEnum} and defined once.
 * Qualified variants share the definition, and two declarations are never equal.
 */
public final class CEnum extends CIntegral {
  /**
   * A named value of an enum.
   *
   * @param name the identifier
   * @param value the mathematical value
   */
  public record Enumerator(String name, BigInteger value) {}

  private record Body(
      List<Enumerator> enumerators, CInteger underlying, BigInteger least, BigInteger greatest) {}

  private static final class Declaration {
    final String tag;
    volatile String typedefName = "";
    final @Nullable CInteger fixed;
    final boolean scoped;
    volatile @Nullable Body body;

    Declaration(String tag, @Nullable CInteger fixed, boolean scoped) {
      this.tag = tag;
      this.fixed = fixed;
      this.scoped = scoped;
    }

    /** A declaration equals only itself, but its hash is the same in every run. */
    @Override
    public int hashCode() {
      return tag.hashCode();
    }
  }

  private static final List<CInteger.Kind> SIGNED_CANDIDATES =
      List.of(
          CInteger.Kind.SIGNED_CHAR,
          CInteger.Kind.SHORT,
          CInteger.Kind.INT,
          CInteger.Kind.LONG,
          CInteger.Kind.LONG_LONG);

  private final Declaration declaration;

  CEnum(Target target, String tag, @Nullable CInteger fixed, boolean scoped) {
    this(target, new Declaration(tag, fixed == null ? null : fixed.underlying(), scoped));
    if (fixed != null) {
      target.checkOwns(fixed);
    }
  }

  private CEnum(Target target, Declaration declaration) {
    super(target, declaration);
    this.declaration = declaration;
  }

  private CEnum(CEnum original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.declaration = original.declaration;
  }

  /**
   * Defines the enumerators and returns this type. Unless it is fixed, the underlying type is the
   * first of {@code int}, {@code long} and {@code long long} that holds them all, unsigned if none
   * is negative; {@link AbiOption#SHORT_ENUMS} allows smaller ones. A value that does not fit is
   * refused, but wraps in Microsoft's ABI.
   */
  public CEnum define(List<Enumerator> enumerators) {
    int leastWidth = target().has(AbiOption.SHORT_ENUMS) ? Byte.SIZE : target().intType().width();
    return complete(enumerators, leastWidth, false);
  }

  /** Like {@link #define} for a {@code packed} enum, which may be as small as a byte. */
  public CEnum definePacked(List<Enumerator> enumerators) {
    return complete(enumerators, Byte.SIZE, false);
  }

  /**
   * Like {@link #define} for an enum with the {@code mode} attribute, which sets the width. It is
   * signed if it can be.
   */
  public CEnum defineWithWidth(List<Enumerator> enumerators, int width) {
    complete(enumerators, width, enumerators.stream().allMatch(e -> e.value.bitLength() < width));
    checkType(width() == width, "'%s' cannot have %s bits", this, width);
    return this;
  }

  /** Returns the tag, which is empty for an unnamed enum. */
  public String tag() {
    return declaration.tag;
  }

  /** Lets a typedef's name spell this enum, if it has neither a tag nor such a name yet. */
  public void nameByTypedef(String name) {
    if (tag().isEmpty() && typedefName().isEmpty()) {
      declaration.typedefName = name;
    }
  }

  String typedefName() {
    return declaration.typedefName;
  }

  /** Returns whether this is a C++ {@code enum class}, which never converts implicitly. */
  public boolean isScoped() {
    return declaration.scoped;
  }

  /** Returns whether the underlying type was declared, or is {@code int} by Microsoft's ABI. */
  public boolean hasFixedUnderlyingType() {
    return declaration.fixed != null;
  }

  /** Returns whether the enumerators have been given. */
  public boolean isDefined() {
    return declaration.body != null;
  }

  /** Returns the enumerators in order; none before the enum is defined. */
  public List<Enumerator> enumerators() {
    Body body = declaration.body;
    return body == null ? List.of() : body.enumerators;
  }

  /**
   * Returns whether {@code value} is a value of this enum in C++: any value of a fixed underlying
   * type, and otherwise one of the smallest bit-field that holds every enumerator.
   */
  public boolean isInRange(BigInteger value) {
    if (hasFixedUnderlyingType()) {
      return canRepresent(value);
    }
    Body body = body();
    int bits = Math.max(body.least.bitLength(), body.greatest.bitLength());
    return body.least.signum() < 0
        ? value.bitLength() <= bits
        : value.signum() >= 0 && value.bitLength() <= Math.max(bits, 1);
  }

  @Override
  public boolean isComplete() {
    return hasFixedUnderlyingType() || isDefined();
  }

  @Override
  public CInteger underlying() {
    return declaration.fixed != null ? declaration.fixed : body().underlying;
  }

  @Override
  public int width() {
    return underlying().width();
  }

  @Override
  public boolean isSigned() {
    return underlying().isSigned();
  }

  @Override
  public long size() {
    return underlying().size();
  }

  @Override
  public Type memoryType() {
    return underlying().memoryType();
  }

  @Override
  int naturalAlignment() {
    return underlying().naturalAlignment();
  }

  @Override
  int naturalPreferredAlignment() {
    return underlying().naturalPreferredAlignment();
  }

  @Override
  CEnum variant(Qualifiers qualifiers, Sugar sugar) {
    return new CEnum(this, qualifiers, sugar);
  }

  private CEnum complete(List<Enumerator> enumerators, int leastWidth, boolean signed) {
    BigInteger least = signed ? BigInteger.ONE.negate() : BigInteger.ZERO;
    BigInteger greatest = BigInteger.ZERO;
    for (Enumerator enumerator : enumerators) {
      least = least.min(enumerator.value);
      greatest = greatest.max(enumerator.value);
    }
    CInteger underlying =
        declaration.fixed != null ? declaration.fixed : smallestFor(least, greatest, leastWidth);
    boolean wraps = target().abi().has(AbiRule.INT_ENUMS);
    List<Enumerator> held =
        wraps
            ? enumerators.stream().map(each -> wrapped(each, underlying)).toList()
            : List.copyOf(enumerators);
    for (Enumerator enumerator : held) {
      checkType(
          underlying.canRepresent(enumerator.value),
          "enumerator '%s' is %s, which does not fit '%s', the underlying type of '%s'",
          enumerator.name,
          enumerator.value,
          underlying,
          this);
    }
    synchronized (declaration) {
      checkType(!isDefined(), "redefinition of '%s'", this);
      declaration.body = new Body(held, underlying, least, greatest);
    }
    return this;
  }

  private static Enumerator wrapped(Enumerator enumerator, CInteger type) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(type.width());
    return new Enumerator(
        enumerator.name,
        enumerator.value.subtract(type.minValue()).mod(modulus).add(type.minValue()));
  }

  /** Returns the first candidate that holds both bounds, or the last if none does. */
  private CInteger smallestFor(BigInteger least, BigInteger greatest, int leastWidth) {
    CInteger candidate = target().intType();
    for (CInteger.Kind kind : SIGNED_CANDIDATES) {
      candidate = least.signum() < 0 ? target().integer(kind) : target().integer(kind).toUnsigned();
      if (candidate.width() >= leastWidth
          && candidate.canRepresent(least)
          && candidate.canRepresent(greatest)) {
        break;
      }
    }
    return candidate;
  }

  private Body body() {
    Body body = declaration.body;
    if (body == null) {
      throw incomplete();
    }
    return body;
  }
}
