package org.constir.folding.laws;

import java.util.List;
import java.util.stream.Stream;

/** All the laws that give a literal or an existing value. The first that applies is taken. */
final class Laws {
  static final List<Law> ALL =
      Stream.of(
              GeneralLaws.FIRST,
              ArithmeticLaws.ALL,
              DivisionLaws.ALL,
              ShiftLaws.ALL,
              BitwiseLaws.ALL,
              CompareLaws.ALL,
              SelectLaws.ALL,
              CastLaws.ALL,
              PointerLaws.ALL,
              VectorLaws.ALL,
              AggregateLaws.ALL,
              IntrinsicLaws.ALL,
              FloatLaws.ALL,
              GeneralLaws.LAST)
          .flatMap(List::stream)
          .toList();

  static final LawIndex INDEX = new LawIndex(ALL);

  private Laws() {}
}
