package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.Set;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;

/**
 * Something known of a placeholder or an expression that its node does not say. A fact is a plain
 * value; it counts only where a folder is told to assume it, or a {@linkplain IrModule#facts
 * module} gives it for a function.
 *
 * <p>{@link Holds} and {@link Defined} rule out poison. Every other fact holds in each lane of its
 * subject unless that lane is poison. A constructor throws {@link IllegalArgumentException} for a
 * subject or an argument that does not suit it.
 */
public sealed interface Fact {
  /** Returns the value that this is known of. */
  Constant subject();

  /** Returns the same fact about another value. */
  Fact about(Constant other);

  /**
   * An integer is at least {@code lower} and below {@code upper}, counting upward and wrapping.
   *
   * @param subject an integer, or a vector of them
   * @param lower the first value
   * @param upper the value after the last, which differs from the first
   */
  record Range(Constant subject, ApInt lower, ApInt upper) implements Fact {
    /** Checks the widths, and that the bounds differ. */
    public Range {
      checkWidths(subject, lower, upper);
      checkArgument(!lower.equals(upper), "a range cannot start and end at %s", lower);
    }

    @Override
    public Range about(Constant other) {
      return new Range(other, lower, upper);
    }
  }

  /**
   * Some bits of an integer are known.
   *
   * @param subject an integer, or a vector of them
   * @param zeros the bits that are clear
   * @param ones the bits that are set
   */
  record Bits(Constant subject, ApInt zeros, ApInt ones) implements Fact {
    /** Checks the widths, and that no bit is in both masks. */
    public Bits {
      checkWidths(subject, zeros, ones);
      checkArgument(zeros.and(ones).isZero(), "a bit of %s cannot be both 0 and 1", subject);
    }

    @Override
    public Bits about(Constant other) {
      return new Bits(other, zeros, ones);
    }
  }

  /**
   * A pointer is not {@code null}.
   *
   * @param subject a pointer, or a vector of them
   */
  record NonNull(Constant subject) implements Fact {
    /** Checks the type. */
    public NonNull {
      checkPointers(subject);
    }

    @Override
    public NonNull about(Constant other) {
      return new NonNull(other);
    }
  }

  /**
   * An address is a multiple of a power of two.
   *
   * @param subject a pointer, or a vector of them
   * @param bytes a power of two, up to {@link GlobalAttributes#MAX_ALIGNMENT}
   */
  record Aligned(Constant subject, long bytes) implements Fact {
    /** Checks the type and the alignment. */
    public Aligned {
      checkPointers(subject);
      checkArgument(
          bytes > 0 && bytes <= GlobalAttributes.MAX_ALIGNMENT && Long.bitCount(bytes) == 1,
          "an alignment cannot be %s",
          bytes);
    }

    @Override
    public Aligned about(Constant other) {
      return new Aligned(other, bytes);
    }
  }

  /**
   * A float is in one of some classes.
   *
   * @param subject a float, or a vector of them
   * @param possible the classes that it may be in
   */
  record FloatClasses(Constant subject, Set<FloatClass> possible) implements Fact {
    /** Checks the type, and copies the set. */
    public FloatClasses {
      checkArgument(subject.type().scalarType() instanceof FloatType, "%s is not a float", subject);
      possible = Sets.immutableEnumSet(possible);
    }

    @Override
    public FloatClasses about(Constant other) {
      return new FloatClasses(other, possible);
    }
  }

  /**
   * A condition is true, and not poison, as in the arm of a branch that it leads to.
   *
   * @param subject an {@code i1}
   */
  record Holds(Constant subject) implements Fact {
    /** Checks the type. */
    public Holds {
      checkArgument(subject.type() == IntegerType.I1, "%s is not an i1", subject);
    }

    @Override
    public Holds about(Constant other) {
      return new Holds(other);
    }
  }

  /**
   * No part of a value is undef or poison.
   *
   * @param subject a value of any type
   */
  record Defined(Constant subject) implements Fact {
    /** Checks that there is a subject. */
    public Defined {
      requireNonNull(subject);
    }

    @Override
    public Defined about(Constant other) {
      return new Defined(other);
    }
  }

  /**
   * A pointer is the start of an object that overlaps no global, and no object of another such
   * fact's subject: a static {@code alloca}, or a {@code byval} parameter.
   *
   * @param subject a pointer
   * @param bytes the size of the object, which is not empty
   */
  record StackObject(Constant subject, long bytes) implements Fact {
    /** Checks the type and the size. */
    public StackObject {
      checkArgument(subject.type() instanceof PointerType, "%s is not a pointer", subject);
      checkArgument(bytes > 0, "a distinct object cannot have %s bytes", bytes);
    }

    @Override
    public StackObject about(Constant other) {
      return new StackObject(other, bytes);
    }
  }

  private static void checkWidths(Constant subject, ApInt first, ApInt second) {
    checkArgument(
        subject.type().scalarType() instanceof IntegerType type
            && type.width() == first.width()
            && type.width() == second.width(),
        "numbers of %s and %s bits cannot describe %s",
        first.width(),
        second.width(),
        subject);
  }

  private static void checkPointers(Constant subject) {
    checkArgument(
        subject.type().scalarType() instanceof PointerType, "%s is not a pointer", subject);
  }
}
