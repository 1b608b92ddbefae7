package org.constir.jmh.cases;

import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import java.util.stream.IntStream;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Operations on vectors and aggregates. Both libraries pack a vector of machine numbers, and keep a
 * node for each lane if its type is unusual or one lane is undef or poison.
 */
record VectorCases(Dice dice, Context context, Literals literals) {
  Case next() {
    VectorType type =
        VectorType.of(
            dice.oneIn(3) ? dice.floatType() : integerLane(),
            dice.pick(1, 2, 2, 3, 4, 4, 4, 8, 8, 16));
    return switch (dice.below(16)) {
      case 0 -> Case.of(context.extractElement(literals.of(type), index(type)));
      case 1 ->
          Case.of(
              context.insertElement(
                  literals.of(type), literals.of(type.elementType()), index(type)));
      case 2, 3 -> shuffle(type);
      case 4 -> regroup(type.length());
      case 5, 6 -> member(type);
      case 7 -> arithmetic(VectorType.scalable(I32, 4)).onIntegers();
      case 8, 9, 10 -> arithmetic(type).onFloats();
      default -> arithmetic(type).onIntegers();
    };
  }

  private ArithmeticCases arithmetic(VectorType shape) {
    return new ArithmeticCases(dice, context, literals, shape, this::integerLane);
  }

  private IntegerType integerLane() {
    return dice.oneIn(10) ? IntegerType.of(dice.between(2, 100)) : dice.ordinaryIntegerType();
  }

  /** The last is out of range. */
  private Constant index(VectorType type) {
    return literals.between(dice.pick(I32, I64), 0, type.length());
  }

  private Case shuffle(VectorType type) {
    int[] mask =
        IntStream.generate(() -> dice.between(-1, 2 * type.length() - 1))
            .limit(dice.pick(2, 3, type.length(), type.length(), 8))
            .toArray();
    return Case.of(context.shuffleVector(literals.of(type), literals.of(type), mask));
  }

  /** A bitcast that splits or joins lanes. One width divides the other, or LLVM would be wrong. */
  private Case regroup(int lanes) {
    int width = dice.pick(32, 64);
    Type number =
        dice.oneIn(2) ? IntegerType.of(width) : width == 32 ? FloatType.FLOAT : FloatType.DOUBLE;
    int parts = dice.pick(2, 4);
    Type whole = VectorType.of(number, lanes);
    Type other =
        dice.oneIn(3)
            ? IntegerType.of(width * lanes)
            : VectorType.of(IntegerType.of(width / parts), lanes * parts);
    return Case.of(
        dice.oneIn(2)
            ? context.bitcast(literals.of(whole), other)
            : context.bitcast(literals.of(other), whole));
  }

  private Case member(VectorType vector) {
    Type scalar = vector.elementType();
    Constant aggregate = literals.of(StructType.of(scalar, vector, ArrayType.of(scalar, 3)));
    int[] path = dice.oneIn(3) ? new int[] {2, dice.below(3)} : new int[] {dice.below(3)};
    Constant member = context.extractValue(aggregate, path);
    return Case.of(
        dice.oneIn(2) ? member : context.insertValue(aggregate, literals.of(member.type()), path));
  }
}
