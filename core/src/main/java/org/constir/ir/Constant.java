package org.constir.ir;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.constir.type.Type;

/**
 * An immutable, uniqued constant. Within one {@link Context}, two constants with the same structure
 * are the same object, so {@code ==} and {@code equals} agree. All constants are thread-safe.
 *
 * <p>To take one apart, use {@code instanceof}, {@link #kind()} or a {@link ConstantVisitor}. From
 * Java 21, a {@code switch} over the types needs no {@code default}.
 */
public sealed interface Constant
    permits ConstantLiteral, ConstantAggregate, ConstantAddress, Placeholder, ConstantExpr {
  /**
   * A total order that is the same in every run and every context. Two constants of one context tie
   * only if they are the same. Later releases may order constants differently.
   *
   * <p>Literals come first, then aggregates, addresses, placeholders and expressions. Numbers of
   * one type sort by value, and globals and placeholders by name, with {@code x2} before {@code
   * x10}. The order of expressions more than a few levels deep is arbitrary, and takes constant
   * time to find unless their hashes collide. It never recurses over operands.
   */
  Comparator<Constant> ORDER = new ConstantOrder();

  /** Returns the type of the value. */
  Type type();

  /** Returns the context that owns this constant. */
  Context context();

  /** Returns which class of node this is. */
  ConstantKind kind();

  /** Returns the constants that this one is made of. A global's initializer is not among them. */
  List<Constant> operands();

  /** Returns {@code operands().size()}, without making the list. */
  int operandCount();

  /** Returns {@code operands().get(index)}, without making the list. */
  Constant operand(int index);

  /** Returns whether this is, or is made from, a {@link Placeholder}. It takes constant time. */
  boolean hasPlaceholder();

  /** Returns whether this is what {@link Context#zero} gives for its type. -0.0 is not. */
  default boolean isZero() {
    return false;
  }

  /** Returns whether this is {@code undef} or {@code poison} as a whole. */
  default boolean isUndefOrPoison() {
    return this instanceof UndefValue || this instanceof PoisonValue;
  }

  /**
   * Returns an element of an array, struct or vector, however it is stored. There is none if the
   * index is out of range, or if this is a scalar, an expression or a placeholder.
   */
  default Optional<Constant> elementAt(long index) {
    return Optional.ofNullable(Elements.at(this, index));
  }

  /** Returns the element reached by applying {@link #elementAt} to each index in turn. */
  default Optional<Constant> elementAtPath(long... path) {
    Optional<Constant> element = Optional.of(this);
    for (long index : path) {
      element = element.flatMap(parent -> parent.elementAt(index));
    }
    return element;
  }

  /** Returns what every lane holds, if this is a vector whose lanes are all the same node. */
  default Optional<Constant> splatValue() {
    return Optional.ofNullable(Elements.splatValue(this));
  }

  /** Returns whether this is a node of the given class: LLVM's {@code isa}. */
  default boolean is(Class<? extends Constant> nodeClass) {
    return nodeClass.isInstance(this);
  }

  /**
   * Returns this as a node of the given class: LLVM's {@code cast}.
   *
   * @throws IllegalArgumentException if it is of another class
   */
  default <T extends Constant> T as(Class<T> nodeClass) {
    if (!is(nodeClass)) {
      throw new IllegalArgumentException(this + " is not a " + nodeClass.getSimpleName());
    }
    return nodeClass.cast(this);
  }

  /** Returns this as a node of the given class, if it is one: LLVM's {@code dyn_cast}. */
  default <T extends Constant> Optional<T> tryAs(Class<T> nodeClass) {
    return is(nodeClass) ? Optional.of(nodeClass.cast(this)) : Optional.empty();
  }

  /** Calls the visitor's method for this node's class. Operands are not visited. */
  <R> R accept(ConstantVisitor<R> visitor);

  /**
   * Returns the type and the value as LLVM spells them, cut short after about a thousand
   * characters. {@link ConstantPrinter} gives the whole text.
   */
  @Override
  String toString();
}
