package org.constir.jmh.cases;

import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I8;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Intrinsic;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Calls of the exact intrinsics, one in ten of them on vectors. */
record IntrinsicCases(Dice dice, Context context, Literals literals) {
  private static final List<Intrinsic> ALL =
      List.copyOf(EnumSet.range(Intrinsic.ABS, Intrinsic.VECTOR_REDUCE_UMAX));
  private static final Set<Intrinsic> ON_FLOATS =
      EnumSet.range(Intrinsic.FABS, Intrinsic.FPTOUI_SAT);
  private static final Set<Intrinsic> REDUCTIONS =
      EnumSet.range(Intrinsic.VECTOR_REDUCE_ADD, Intrinsic.VECTOR_REDUCE_UMAX);

  Case next() {
    Intrinsic intrinsic = dice.pick(ALL);
    Type scalar = scalarFor(intrinsic);
    boolean hasLanes = REDUCTIONS.contains(intrinsic) || dice.oneIn(10);
    return Case.of(
        call(intrinsic, hasLanes ? VectorType.of(scalar, dice.pick(2, 3, 4, 8)) : scalar));
  }

  private Type scalarFor(Intrinsic intrinsic) {
    if (intrinsic == Intrinsic.BSWAP) {
      return IntegerType.of(dice.pick(16, 32, 48, 64, 128, 256));
    }
    return ON_FLOATS.contains(intrinsic) ? dice.floatType() : dice.integerType();
  }

  private Constant call(Intrinsic intrinsic, Type type) {
    return switch (intrinsic) {
      case ABS, CTLZ, CTTZ ->
          context.call(intrinsic, literals.of(type), context.bool(dice.oneIn(2)));
      case SCMP, UCMP ->
          context.call(
              intrinsic,
              type.withScalarType(dice.pick(I8, I32)),
              literals.of(type),
              literals.of(type));
      case LDEXP ->
          context.call(
              intrinsic, literals.of(type), literals.between(type.withScalarType(I32), -160, 160));
      case IS_FPCLASS -> context.call(intrinsic, literals.of(type), literals.between(I32, 0, 1023));
      case FPTOSI_SAT, FPTOUI_SAT ->
          context.call(intrinsic, type.withScalarType(dice.integerType()), literals.of(type));
      default ->
          context.call(
              intrinsic, literals.several(type, intrinsic.arity()).toArray(Constant[]::new));
    };
  }
}
