package org.constir.folding.analysis;

import static org.constir.ir.Nodes.typeOf;

import java.util.function.BiPredicate;
import org.constir.folding.KnownBits;
import org.constir.folding.engine.Rules;
import org.constir.folding.facts.Estimate;
import org.constir.folding.facts.Knowledge;
import org.constir.folding.facts.Note;
import org.constir.folding.facts.Orders;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantVector;
import org.constir.ir.IntPredicate;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about values, from their operations and from what is {@linkplain Knowledge
 * known}. Each answer holds in every lane in which the values are not poison.
 *
 * <p>An analysis and all that are derived from it share one {@link Budget}, so make one for each
 * operation. It is for one thread.
 */
public final class Analysis {
  private record Cached(Constant node, int depth, Estimate estimate, @Nullable Cached next) {}

  static final int ALL_LANES = -1;

  private final Rules rules;
  private final Knowledge knowledge;
  private final Budget budget;

  /** The analysis without what holds only in some lanes, if there is any such thing. */
  private final @Nullable Analysis inAllLanes;

  /** The one lane of a vector that is asked about, or {@link #ALL_LANES}. */
  private final int lane;

  private @Nullable Cached cache;

  /** Returns an analysis for one question of a user's. */
  public static Analysis forQuestion(Rules rules) {
    return new Analysis(rules, rules.settings().knowledge(), Budget.forQuestion(), null, ALL_LANES);
  }

  /** Returns an analysis for the laws that are tried on one operation. */
  public static Analysis forOperation(Rules rules) {
    return new Analysis(
        rules, rules.settings().knowledge(), Budget.forOperation(), null, ALL_LANES);
  }

  private Analysis(
      Rules rules, Knowledge knowledge, Budget budget, @Nullable Analysis inAllLanes, int lane) {
    this.rules = rules;
    this.knowledge = knowledge;
    this.budget = budget;
    this.inAllLanes = inAllLanes;
    this.lane = lane;
  }

  /** Returns the analysis of the lanes in which a condition has an outcome, and is not poison. */
  @DontInline
  public Analysis assuming(Constant condition, boolean outcome) {
    Knowledge more = new Inference(this).assume(condition, outcome).knowledge();
    boolean someLanes = typeOf(condition) instanceof VectorType;
    return new Analysis(rules, more, budget, someLanes ? acrossLanes() : inAllLanes, lane);
  }

  /** Returns the analysis by which to judge one arm of a {@code select}. */
  Analysis ofArm(Constant condition, boolean outcome, Constant arm) {
    boolean supposed = knowledge != rules.settings().knowledge();
    boolean affordable = supposed ? budget.isThorough() : budget.allowsSupposition();
    return affordable && !Shapes.isLiteral(arm) && mayRelate(condition, arm)
        ? assuming(condition, outcome)
        : this;
  }

  /** Returns whether each arm of a {@code select} passes a test where it is chosen. */
  boolean inBothArms(Constant select, BiPredicate<Analysis, Constant> test) {
    Constant condition = select.operand(0);
    Constant ifTrue = select.operand(1);
    Constant ifFalse = select.operand(2);
    return test.test(ofArm(condition, true, ifTrue), ifTrue)
        && test.test(ofArm(condition, false, ifFalse), ifFalse);
  }

  /** Returns the analysis of one lane of each vector that it is asked about. */
  public Analysis inLane(int one) {
    return new Analysis(rules, knowledge, budget, acrossLanes(), one);
  }

  int lane() {
    return lane;
  }

  /** Returns whether this answers for only one lane. */
  public boolean isOfOneLane() {
    return lane != ALL_LANES;
  }

  /** Returns the integer that a literal has in the lanes that are asked about. */
  public @Nullable ApInt number(Constant value) {
    return isOfOneLane()
            && (value instanceof ConstantData || value instanceof ConstantVector)
            && typeOf(value).scalarType() instanceof IntegerType
        ? Members.bitsAt(value, lane)
        : Shapes.number(value);
  }

  /** Returns the analysis for operands whose lanes do not line up with those of their result. */
  public Analysis acrossLanes() {
    return inAllLanes != null ? inAllLanes : this;
  }

  /** Returns the same analysis, for questions about floats. */
  public FloatAnalysis floats() {
    return new FloatAnalysis(this);
  }

  public Rules rules() {
    return rules;
  }

  public DataLayout layout() {
    return rules.layout();
  }

  public Knowledge knowledge() {
    return knowledge;
  }

  Budget budget() {
    return budget;
  }

  /** Takes one step from the budget, and returns whether there was one. */
  public boolean canAffordStep() {
    return budget.step();
  }

  /** Returns the bits in one lane of an integer or pointer type. */
  public int width(Type type) {
    Type scalar = type.scalarType();
    return scalar instanceof IntegerType integer
        ? integer.width()
        : layout().pointerWidth((PointerType) scalar);
  }

  /** Returns whether no object can be at the null pointer of a type. */
  public boolean isNullInvalid(Type pointer) {
    return pointer.scalarType() == PointerType.PTR && !rules.settings().nullIsValid();
  }

  /** Pointers are compared by their addresses, which some layouts make narrower than they are. */
  public boolean comparesAllBits(Type type) {
    return !(type.scalarType() instanceof PointerType pointer)
        || layout().indexWidth(pointer) == layout().pointerWidth(pointer);
  }

  /** Estimates an integer, a pointer, or a vector of either. */
  @DontInline
  public Estimate estimate(Constant value) {
    if (value instanceof Placeholder) {
      return withNotes(value, Estimate.unknown(width(typeOf(value))));
    }
    for (Cached cached = cache; cached != null; cached = cached.next) {
      // One that was made further down may have been cut short.
      if (cached.node == value && (cached.depth <= budget.depth() || !budget.isThorough())) {
        return cached.estimate;
      }
    }
    if (value instanceof ConstantInt number) {
      cache = new Cached(value, 0, Estimate.of(number.value()), cache);
      return cache.estimate;
    }
    Estimate estimate =
        budget.enter()
            ? budget.leave(Transfer.of(this, value))
            : Estimate.unknown(width(typeOf(value)));
    estimate = withNotes(value, estimate);
    cache = new Cached(value, budget.depth(), estimate, cache);
    return estimate;
  }

  /** Estimates an operation that need not have a node. */
  public Estimate estimate(ConstantExprKeyType operation) {
    return Transfer.of(this, operation);
  }

  private Estimate withNotes(Constant value, Estimate estimate) {
    Estimate narrowed = estimate;
    for (Note note : knowledge.about(value)) {
      if (note instanceof Note.Within within) {
        narrowed = narrowed.intersect(within.estimate());
      }
    }
    return narrowed;
  }

  /** Returns false if it is not worth asking what one value says of another. */
  public boolean mayRelate(Constant first, Constant second) {
    return budget.isThorough() || Kinship.exists(knowledge, first, second);
  }

  /** Returns whether a condition is certain to have an outcome. */
  public boolean isCertain(Constant condition, boolean outcome) {
    KnownBits bit = estimate(condition).bits();
    return outcome ? bit.isNegative() : bit.isNonNegative();
  }

  /** Returns whether a consequence is true or poison wherever a condition is true. */
  public boolean implies(Constant condition, Constant consequence) {
    return assuming(condition, true).isCertain(consequence, true)
        || assuming(consequence, false).isCertain(condition, false);
  }

  /** Returns how two values can compare, working no longer than it takes to decide a predicate. */
  @DontInline
  public Orders orders(IntPredicate predicate, Orders given, Constant left, Constant right) {
    return budget.enter()
        ? budget.leave(Comparison.orders(this, predicate, given, left, right))
        : given;
  }

  /** Returns whether a comparison is certain to hold. */
  public boolean holds(IntPredicate predicate, Constant left, Constant right) {
    return orders(predicate, Orders.ANY, left, right).imply(predicate);
  }

  /** Returns whether an integer or a pointer is certain not to be zero. */
  @DontInline
  public boolean isNonZero(Constant value) {
    return !estimate(value).allowsZero()
        || (budget.enter() && budget.leave(NonZero.test(this, value)));
  }

  /** Returns whether an integer is certain to have exactly one bit set. */
  public boolean isPowerOfTwo(Constant value) {
    return isPowerOfTwoOrZero(value) && isNonZero(value);
  }

  /** Returns whether an integer is certain to have at most one bit set. */
  @DontInline
  public boolean isPowerOfTwoOrZero(Constant value) {
    return estimate(value).bits().zeros().not().bitCount() <= 1
        || (budget.enter() && budget.leave(SingleBit.test(this, value)));
  }

  /** Returns whether a value is not poison wherever none of some others is. */
  @DontInline
  public boolean isNoMorePoisonous(Constant value, Constant... others) {
    return PoisonFlow.given(this, others).excludesPoison(value);
  }

  public boolean isNeverPoison(Constant value) {
    return isNoMorePoisonous(value);
  }

  /** Returns whether a value is certain to be neither undef nor poison. */
  public boolean isDefined(Constant value) {
    return PoisonFlow.given(this).excludesUndefAndPoison(value);
  }
}
