package org.constir.folding.laws;

import static org.constir.folding.laws.Law.law;
import static org.constir.folding.laws.Terms.POISON;
import static org.constir.folding.laws.Terms.UNDEF;
import static org.constir.folding.laws.Terms.W;
import static org.constir.folding.laws.Terms.X;
import static org.constir.folding.laws.Terms.Y;
import static org.constir.folding.laws.Terms.Z;
import static org.constir.folding.laws.Terms.ZERO;
import static org.constir.folding.laws.Terms.op;
import static org.constir.folding.laws.Terms.when;
import static org.constir.ir.OtherOpcode.EXTRACT_ELEMENT;
import static org.constir.ir.OtherOpcode.INSERT_ELEMENT;
import static org.constir.ir.OtherOpcode.SHUFFLE_VECTOR;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.LaneSource;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.ShuffleVectorConstantExpr;
import org.constir.ir.UndefValue;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Operations that move lanes. */
final class VectorLaws {
  private static final Opcode REVERSE = Intrinsic.VECTOR_REVERSE;
  private static final Opcode REVERSE_SOME = Intrinsic.EXPERIMENTAL_VP_REVERSE;
  private static final Opcode INSERT = Intrinsic.VECTOR_INSERT;
  private static final Opcode EXTRACT = Intrinsic.VECTOR_EXTRACT;

  static final List<Law> ALL =
      List.of(
          law(op(EXTRACT_ELEMENT, op(INSERT_ELEMENT, X, Y, Z), Z), Y),
          law("the lane was put there, or is in every lane", VectorLaws::extract, EXTRACT_ELEMENT),
          law("the index is undef, or past the last lane", VectorLaws::noSuchLane, INSERT_ELEMENT),
          law(op(INSERT_ELEMENT, X, POISON, Y), X),
          law(op(INSERT_ELEMENT, X, UNDEF, Y), X, neverPoison(X)),
          law(op(INSERT_ELEMENT, X, op(EXTRACT_ELEMENT, X, Y), Y), X),
          law(op(INSERT_ELEMENT, op(INSERT_ELEMENT, X, Y, Z), Y, Z), op(INSERT_ELEMENT, X, Y, Z)),
          law(
              op(INSERT_ELEMENT, X, Y, Z),
              X,
              when("y is in every lane of x", match -> everyLane(match.get(X)) == match.get(Y))),
          law("a shuffle of a splat is that splat", VectorLaws::shuffleSplat, SHUFFLE_VECTOR),
          law(
              "each lane ends where it began, or is a literal",
              VectorLaws::trace,
              SHUFFLE_VECTOR,
              INSERT_ELEMENT),
          law(
              op(INSERT, Y, op(EXTRACT, X, ZERO), ZERO),
              X,
              when("y is x, or may become it", VectorLaws::mayBeWhole)),
          law(op(EXTRACT, op(INSERT, X, Y, ZERO), ZERO), Y),
          law(op(REVERSE, op(REVERSE, X)), X),
          law(op(REVERSE_SOME, op(REVERSE_SOME, X, Y, Z), W, Z), X),
          law(op(REVERSE_SOME, X), X, when("x is a splat", match -> isSplat(match.get(X)))),
          law(op(REVERSE, X), X, when("x is a splat", match -> isSplat(match.get(X)))));

  private VectorLaws() {}

  static Law.Guard neverPoison(Term.Variable value) {
    return when(
        value + " is not poison", match -> match.analysis().isNeverPoison(match.get(value)));
  }

  private static boolean mayBeWhole(Match match) {
    return match.get(Y) == match.get(X) || mayBecome(match.analysis(), match.get(Y), match.get(X));
  }

  /** Poison may become anything, and undef anything but poison. */
  static boolean mayBecome(Analysis analysis, Constant filler, Constant value) {
    return filler instanceof PoisonValue
        || (filler instanceof UndefValue && analysis.isNeverPoison(value));
  }

  private static @Nullable Constant extract(Scope scope, ConstantExprKeyType extraction) {
    if (noSuchLane(scope, extraction) != null) {
      return scope.poison(extraction.type());
    }
    LaneSource source = LaneSource.extractedBy(extraction);
    return source != null && source.isScalar() ? source.value() : everyLane(extraction.operand(0));
  }

  private static @Nullable Constant noSuchLane(Scope scope, ConstantExprKeyType operation) {
    VectorType type = (VectorType) operation.operand(0).type();
    Constant index = operation.operand(operation.operandCount() - 1);
    return index.isUndefOrPoison()
            || (!type.isScalable()
                && !Literals.isBelow(scope.analysis().estimate(index).unsignedMin(), type.length()))
        ? scope.poison(operation.type())
        : null;
  }

  /** Returns the scalar that is in every lane of a vector, if there is one. */
  private static @Nullable Constant everyLane(Constant vector) {
    ConstantExprKeyType shuffle = isBroadcast(vector) ? Shapes.operation(vector) : null;
    if (shuffle == null) {
      return vector.splatValue().orElse(null);
    }
    LaneSource source = LaneSource.of(shuffle, 0);
    return source != null && source.isScalar() ? source.value() : null;
  }

  private static boolean isBroadcast(Constant vector) {
    return vector instanceof ShuffleVectorConstantExpr shuffle
        && Collections.frequency(shuffle.mask(), shuffle.mask().get(0)) == shuffle.mask().size();
  }

  static boolean isSplat(Constant vector) {
    return isBroadcast(vector) || vector.splatValue().isPresent();
  }

  private static @Nullable Constant shuffleSplat(Scope scope, ConstantExprKeyType shuffle) {
    Constant first = shuffle.operand(0);
    int length = ((VectorType) first.type()).length();
    return first.type() == shuffle.type()
            && isSplat(first)
            && (shuffle.operand(1) instanceof PoisonValue
                || Collections.max(shuffle.indices()) < length)
        ? first
        : null;
  }

  private static @Nullable Constant trace(Scope scope, ConstantExprKeyType move) {
    VectorType type = (VectorType) move.type();
    if (type.isScalable() || type.length() > LaneSource.MOST_LANES) {
      return null;
    }
    List<LaneSource> sources = new ArrayList<>();
    for (int lane = 0; lane < type.length(); lane++) {
      LaneSource source = LaneSource.of(move, lane);
      if (source == null) {
        return null;
      }
      sources.add(source);
    }
    List<Constant> values = Lists.transform(sources, LaneSource::value);
    if (values.stream().allMatch(Shapes::isLiteral)) {
      return scope.context().aggregate(type, values);
    }
    Constant whole = Iterables.find(values, value -> !(value instanceof PoisonValue));
    return Stream.concat(Stream.of(whole), move.operands().stream())
        .filter(vector -> vector.type() == type && hasLanes(vector, sources))
        .findFirst()
        .orElse(null);
  }

  /** Returns whether a vector has these lanes, apart from those that are poison. */
  private static boolean hasLanes(Constant vector, List<LaneSource> lanes) {
    return IntStream.range(0, lanes.size())
        .allMatch(
            i ->
                lanes.get(i).value() instanceof PoisonValue
                    || lanes.get(i).equals(new LaneSource(vector, i).traced()));
  }
}
