package org.constir.folding.laws;

import static java.util.Objects.requireNonNull;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.constir.folding.value.Members;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.PoisonValue;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Where literals differ from lane to lane, each lane may reduce though the whole does not. */
final class LaneSplit {
  private static final int MOST_LANES = 16;

  private LaneSplit() {}

  static @Nullable Constant reduce(Scope scope, ConstantExprKeyType operation) {
    if (!(operation.type() instanceof VectorType type)
        || type.isScalable()
        || type.length() > MOST_LANES
        || !Parts.anyNear(operation, LaneSplit::isUneven)
        || scope.analysis().isOfOneLane()
        || !scope.canSuppose()) {
      return null;
    }
    List<Constant> results = new ArrayList<>();
    for (int lane = 0; lane < type.length(); lane++) {
      Constant result = scope.inLane(lane).reduce(operation);
      if (result == null) {
        return null;
      }
      results.add(Shapes.isLiteral(result) ? requireNonNull(Members.at(result, lane)) : result);
    }
    if (results.stream().allMatch(Shapes::isLiteral)) {
      return scope.context().aggregate(type, results);
    }
    results.removeIf(PoisonValue.class::isInstance);
    return Set.copyOf(results).size() == 1 ? results.get(0) : null;
  }

  private static boolean isUneven(Constant value) {
    return (value instanceof ConstantData || value instanceof ConstantVector)
        && typeOf(value) instanceof VectorType
        && Shapes.number(value) == null;
  }
}
