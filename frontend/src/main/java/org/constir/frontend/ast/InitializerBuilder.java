package org.constir.frontend.ast;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.ast.InitRun.Entry;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.jspecify.annotations.Nullable;

/**
 * Builds a braced initializer from its parts, in the order written. It applies C's rules for
 * designators, elided braces, strings, unions and overriding, so a parser needs to know none of
 * them. The outermost braces are implied. Memory follows the parts given, not the type's size. Not
 * thread-safe.
 */
public final class InitializerBuilder {
  private final Deque<Braces> open = new ArrayDeque<>();
  private Site site;
  private boolean packs;

  InitializerBuilder(Site site, CType type) {
    this.site = site;
    open.push(new Braces(checked(site.own(type)), false));
  }

  /**
   * Keeps the literals that follow in a few bytes each, for a table of millions. The list then has
   * equivalent nodes in their place, and makes those anew whenever it is asked for an operand.
   */
  public InitializerBuilder packLiterals() {
    packs = true;
    return this;
  }

  /** Sets the position of the parts that follow. */
  public InitializerBuilder at(SourcePosition position) {
    site = site.at(position);
    return this;
  }

  /** Applies one designator. Several in a row make one designation, such as {@code .a[1]}. */
  public InitializerBuilder designate(Designator designator) {
    Braces braces = open.element();
    if (braces.excess) {
      return this;
    }
    if (braces.designating) {
      braces.descend();
    } else {
      braces.levels.subList(1, braces.levels.size()).clear();
      braces.designating = true;
    }
    if (designator instanceof Designator.Field field) {
      selectField(braces, field.name());
    } else if (designator instanceof Designator.Index index) {
      BigInteger value = site.constant(index.value());
      selectElements(braces.innermost(), value, value);
    } else if (designator instanceof Designator.Range range) {
      selectElements(braces.innermost(), site.constant(range.first()), site.constant(range.last()));
    }
    return this;
  }

  /** Applies the designator {@code .name}. */
  public InitializerBuilder field(String name) {
    return designate(new Designator.Field(name));
  }

  /** Applies the designator {@code [index]}. */
  public InitializerBuilder index(long index) {
    return designate(
        new Designator.Index(site.integer(site.target().integer(CInteger.Kind.LONG_LONG), index)));
  }

  /** Initializes the next part, or its first scalar if {@code value} cannot be the whole part. */
  public InitializerBuilder add(Expr value) {
    Braces braces = open.element();
    if (braces.isFresh() && isWhole(braces.type, value)) {
      braces.storeWhole(Conversions.initializer(site, value, braces.type));
      return this;
    }
    if (hasNext(braces)) {
      while (!accepts(braces.innermost().partType(), value)) {
        if (braces.innermost().partType() instanceof CAtomic atomic) {
          throw site.error("cannot initialize '" + atomic + "' with '" + value.type() + "'");
        }
        braces.descend();
        if (braces.innermost().isExhausted()) {
          throw site.error("the empty '" + braces.innermost().type + "' needs braces of its own");
        }
      }
      braces.store(Conversions.initializer(site, value, braces.innermost().partType()));
    }
    return this;
  }

  /** Opens braces for the next part. */
  public InitializerBuilder open() {
    Braces braces = open.element();
    open.push(
        hasNext(braces)
            ? new Braces(braces.innermost().partType(), false)
            : new Braces(braces.type, true));
    return this;
  }

  /** Closes the braces that were opened last. */
  public InitializerBuilder close() {
    checkArgument(open.size() > 1, "no braces are open");
    Braces closed = open.pop();
    if (!closed.excess) {
      Expr value = finish(closed);
      Declarations.checkNoFlexibleElements(site, value);
      open.element().store(value);
    }
    return this;
  }

  /** Returns the value. An array of unknown length has by now got one. */
  public Expr build() {
    checkArgument(open.size() == 1, "braces are still open");
    return finish(open.element());
  }

  private CType checked(CType type) {
    return type instanceof CArray ? type : site.complete(type);
  }

  private void selectField(Braces braces, String name) {
    CType type = braces.innermost().type;
    List<CField> path = type instanceof CRecord record ? record.fieldPath(name) : List.of();
    if (path.isEmpty()) {
      throw site.error("'" + type + "' has no member named '" + name + "'");
    }
    for (CField field : path) {
      if (field != path.get(0)) {
        braces.descend();
      }
      braces.innermost().index = field.owner().bases().size() + (long) field.index();
    }
  }

  private void selectElements(Level level, BigInteger first, BigInteger last) {
    if (!(level.type instanceof CArray)) {
      throw site.error("'" + level.type + "' is not an array, so it has no element " + first);
    }
    if (first.signum() < 0
        || first.compareTo(last) > 0
        || last.compareTo(BigInteger.valueOf(level.length)) >= 0) {
      String range = first.equals(last) ? first.toString() : first + " ... " + last;
      throw site.error("'" + level.type + "' has no element " + range);
    }
    level.index = last.longValueExact();
    level.count = level.index - first.longValueExact() + 1;
  }

  /** Moves to the part that the next value is for, leaving the elided braces that are full. */
  private boolean hasNext(Braces braces) {
    if (braces.excess) {
      return false;
    }
    while (braces.innermost().isExhausted() && braces.levels.size() > 1) {
      braces.levels.remove(braces.levels.size() - 1);
      braces.innermost().advance();
    }
    if (!braces.innermost().isExhausted()) {
      return true;
    }
    String message = "excess elements in the initializer of '" + braces.type + "'";
    if (site.isCxx()) {
      throw site.error(message);
    }
    if (!braces.overflowed) {
      site.warn(message);
    }
    braces.overflowed = true;
    return false;
  }

  private boolean isWhole(CType type, Expr value) {
    if (type instanceof CComplex) {
      return value.type() instanceof CComplex;
    }
    return (!(type instanceof CRecord) || site.isCxx()) && accepts(type, value);
  }

  private static boolean accepts(CType part, Expr value) {
    CType type = part instanceof CAtomic atomic ? atomic.value() : part;
    if (type instanceof CArray array) {
      return Conversions.holdsString(array, value)
          || (!value.isObject() && value.type().unqualified().isCompatibleWith(type.unqualified()));
    }
    if (type instanceof CRecord record) {
      return value.type() instanceof CRecord given
          && (given.unqualified().isCompatibleWith(record.unqualified())
              || !given.pathsTo(record).isEmpty());
    }
    return !(type instanceof CVector) || value.type() instanceof CVector;
  }

  private Expr finish(Braces braces) {
    if (braces.designating) {
      throw site.error("a designator needs a value");
    }
    Entry sole = braces.entries.size() == 1 ? braces.last : null;
    if (sole != null && (sole.path().isEmpty() || !isAggregate(braces.type))) {
      return sole.value();
    }
    CType type = braces.type.unqualified();
    if (type instanceof CReference) {
      throw site.error("'" + type + "' needs an initializer");
    }
    if (type instanceof CArray array && array.length().isEmpty()) {
      type = array.elementType().array(braces.length);
    }
    return braces.last == null
        ? new Expr.Zero(site.position(), type)
        : new Expr.InitList(
            site.position(),
            type,
            braces.entries.build(braces != open.peekLast()),
            Math.max(type.size(), braces.end));
  }

  static boolean isAggregate(CType type) {
    return type instanceof CArray
        || type instanceof CRecord
        || type instanceof CVector
        || type instanceof CComplex;
  }

  /** One pair of written braces, with a level for it and for each pair elided within it. */
  private final class Braces {
    final CType type;
    final boolean excess;
    final List<Level> levels = new ArrayList<>();
    final InitRuns.Builder entries = new InitRuns.Builder();
    @Nullable Entry last;
    boolean overflowed;
    boolean designating;
    long length;
    long end;

    Braces(CType type, boolean excess) {
      this.type = type;
      this.excess = excess;
      levels.add(new Level(type));
    }

    Level innermost() {
      return levels.get(levels.size() - 1);
    }

    boolean isFresh() {
      return last == null && !designating && !excess;
    }

    void descend() {
      levels.add(new Level(innermost().partType()));
    }

    void storeWhole(Expr value) {
      add(List.of(), value);
      length = value.type() instanceof CArray array ? array.length().orElseThrow() : 0;
      innermost().index = innermost().length;
    }

    void store(Expr value) {
      List<Step> path = new ArrayList<>();
      boolean incomplete = false;
      for (Level level : levels) {
        Step step = level.step();
        incomplete |= !step.type().isComplete();
        path.add(step);
        level.count = 1;
      }
      if (path.get(0).field().filter(CField::isFlexibleArray).isPresent()) {
        long elements =
            path.size() == 1
                ? value.type().size()
                : (levels.get(1).index + 1) * path.get(1).type().size();
        end = Math.max(end, path.get(0).offset() + elements);
      } else if (incomplete && value.type().size() > 0) {
        throw site.error("a nested flexible array cannot have an initializer");
      }
      add(List.copyOf(path), value);
      length = Math.max(length, levels.get(0).index + 1);
      designating = false;
      innermost().advance();
    }

    private void add(List<Step> path, Expr value) {
      last = new Entry(path, value);
      entries.add(last, packs);
    }
  }

  /** A place among the parts of one object. A scalar is its own only part. */
  private static final class Level {
    final CType type;
    final long length;
    long index = -1;
    long count = 1;

    Level(CType type) {
      this.type = type;
      if (type instanceof CArray array) {
        length =
            array
                .length()
                .orElse(type.target().maxObjectSize() / Math.max(1, array.elementType().size()));
      } else if (type instanceof CRecord record) {
        length = record.bases().size() + (long) record.fields().size();
      } else if (type instanceof CVector vector) {
        length = vector.length();
      } else {
        length = type instanceof CComplex ? 2 : 1;
      }
      advance();
    }

    boolean isExhausted() {
      return index >= length;
    }

    void advance() {
      index = index >= 0 && type instanceof CRecord record && record.isUnion() ? length : index + 1;
      while (!isExhausted()
          && type instanceof CRecord
          && step().field().filter(CField::isUnnamedBitField).isPresent()) {
        index++;
      }
    }

    CType partType() {
      return step().type();
    }

    Step step() {
      if (type instanceof CRecord record) {
        int bases = record.bases().size();
        if (index < bases) {
          CRecord.Base base = record.bases().get((int) index);
          return new Step(base.type(), base.offset(), 1, Optional.empty());
        }
        CField field = record.fields().get((int) index - bases);
        return new Step(field.type(), field.offset(), 1, Optional.of(field));
      }
      CType element = type;
      if (type instanceof CArray array) {
        element = array.elementType();
      } else if (type instanceof CVector vector) {
        element = vector.elementType();
      } else if (type instanceof CComplex complex) {
        element = complex.elementType();
      }
      return new Step(element, (index - count + 1) * element.size(), count, Optional.empty());
    }
  }
}
