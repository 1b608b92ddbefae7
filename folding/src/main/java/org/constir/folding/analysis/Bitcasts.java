package org.constir.folding.analysis;

import java.util.stream.IntStream;
import org.constir.folding.KnownBits;
import org.constir.folding.facts.Estimate;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Follows known bits through a {@code bitcast}, which may join lanes or split them. */
final class Bitcasts {
  private Bitcasts() {}

  static Estimate estimate(Analysis analysis, Constant source, Type result) {
    int width = analysis.width(result);
    if (FloatLanes.areFloats(source.type()) && Shapes.haveSameLanes(source.type(), result)) {
      return Estimate.of(FloatConversions.toBits(analysis.floats().estimate(source)));
    } else if (!Shapes.hasBits(source.type())) {
      return Estimate.unknown(width);
    } else if (Shapes.haveSameLanes(source.type(), result)) {
      return analysis.estimate(source);
    } else if (result.isScalable()
        || !(result.scalarType() instanceof IntegerType)
        || Math.max(lanes(source.type()), lanes(result)) > LaneSource.MOST_LANES) {
      return Estimate.unknown(width);
    }
    boolean bigEndian = analysis.layout().isBigEndian();
    KnownBits whole = joined(analysis.acrossLanes(), source, bigEndian);
    int last = lanes(result) - 1;
    return IntStream.rangeClosed(0, last)
        .filter(lane -> last == 0 || !analysis.isOfOneLane() || lane == analysis.lane())
        .mapToObj(lane -> Estimate.of(part(whole, (bigEndian ? last - lane : lane) * width, width)))
        .reduce(Estimate::union)
        .orElseThrow();
  }

  private static int lanes(Type type) {
    return type instanceof VectorType vector ? vector.length() : 1;
  }

  private static KnownBits joined(Analysis analysis, Constant value, boolean bigEndian) {
    KnownBits whole = analysis.inLane(0).estimate(value).bits();
    for (int lane = 1; lane < lanes(value.type()); lane++) {
      KnownBits next = analysis.inLane(lane).estimate(value).bits();
      whole = bigEndian ? concat(whole, next) : concat(next, whole);
    }
    return whole;
  }

  private static KnownBits concat(KnownBits high, KnownBits low) {
    return new KnownBits(high.zeros().concat(low.zeros()), high.ones().concat(low.ones()));
  }

  private static KnownBits part(KnownBits bits, int position, int width) {
    return new KnownBits(
        bits.zeros().extractBits(position, width), bits.ones().extractBits(position, width));
  }
}
