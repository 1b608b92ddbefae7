package org.constir.folding.analysis;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.OtherOpcode.INSERT_ELEMENT;
import static org.constir.ir.OtherOpcode.SHUFFLE_VECTOR;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Where a lane of a vector comes from, behind the insertions and shuffles that moved it.
 *
 * @param value a scalar, or a vector that is no further known
 * @param lane which lane of that vector, or any
 */
public record LaneSource(Constant value, int lane) {
  /** The lanes of a longer vector are not followed one by one. */
  public static final int MOST_LANES = 64;

  private static final int MOST_MOVES = 64;

  /** Returns the source of an {@code extractelement}, if its index is a lane for certain. */
  public static @Nullable LaneSource extractedBy(ConstantExprKeyType extraction) {
    int lane = laneAt(extraction.operand(0), extraction.operand(1));
    return lane < 0 ? null : new LaneSource(extraction.operand(0), lane).traced();
  }

  /** Returns the source of a lane of an insertion or a shuffle, unless its index is unknown. */
  public static @Nullable LaneSource of(ConstantExprKeyType move, int lane) {
    LaneSource source = before(move, lane);
    return source == null ? null : source.traced();
  }

  /** Returns what an extraction, an insertion or a shuffle draws on, for one lane or for all. */
  static Collection<LaneSource> drawnOnBy(ConstantExprKeyType move, int wanted) {
    LaneSource first = new LaneSource(move.operand(0), Analysis.ALL_LANES);
    if (!(move.type() instanceof VectorType type)) {
      return List.of(Objects.requireNonNullElse(extractedBy(move), first));
    }
    Set<LaneSource> sources = new LinkedHashSet<>();
    boolean traceable = !type.isScalable() && type.length() <= MOST_LANES;
    for (int lane = 0; traceable && lane < type.length(); lane++) {
      if (wanted == lane || wanted == Analysis.ALL_LANES) {
        LaneSource source = of(move, lane);
        traceable = source != null;
        sources.add(source != null ? source : first);
      }
    }
    return traceable
        ? sources
        : List.of(first, new LaneSource(move.operand(1), Analysis.ALL_LANES));
  }

  /** Returns the analysis of this source, given that of the operation that drew on it. */
  Analysis analysisFrom(Analysis user) {
    return isScalar() ? user.acrossLanes() : user.acrossLanes().inLane(lane);
  }

  public boolean isScalar() {
    return !(value.type() instanceof VectorType);
  }

  /** Follows the lane back as far as it is known. */
  public LaneSource traced() {
    LaneSource source = this;
    for (int moves = 0; moves < MOST_MOVES && !source.isScalar(); moves++) {
      LaneSource earlier = source.earlier();
      if (earlier == null) {
        break;
      }
      source = earlier;
    }
    return source;
  }

  private @Nullable LaneSource earlier() {
    ConstantExprKeyType move = Shapes.operation(value);
    if (move != null) {
      return before(move, lane);
    }
    Constant scalar = Members.at(value, lane);
    return scalar == null ? null : new LaneSource(scalar, 0);
  }

  private static @Nullable LaneSource before(ConstantExprKeyType move, int lane) {
    if (move.opcode() == INSERT_ELEMENT) {
      int inserted = laneAt(move.operand(0), move.operand(2));
      return inserted < 0
          ? null
          : inserted == lane
              ? new LaneSource(move.operand(1), 0)
              : new LaneSource(move.operand(0), lane);
    } else if (move.opcode() == SHUFFLE_VECTOR) {
      int from = move.indices().get(move.type().isScalable() ? 0 : lane);
      int length = ((VectorType) move.operand(0).type()).length();
      return from < 0
          ? new LaneSource(move.operand(0).context().poison(move.type().scalarType()), 0)
          : new LaneSource(move.operand(from / length), from % length);
    } else if (move.opcode() == ADD) {
      Constant addend = Members.at(move.operand(1), lane);
      return addend != null && addend.isZero() ? new LaneSource(move.operand(0), lane) : null;
    }
    return null;
  }

  /** Returns the lane that an index names, or -1 if it may be another or none. */
  private static int laneAt(Constant vector, Constant index) {
    return index instanceof ConstantInt lane
            && Literals.isBelow(lane.value(), ((VectorType) vector.type()).length())
        ? (int) lane.lowBits()
        : -1;
  }
}
