package org.constir.folding.laws;

import com.google.common.collect.ObjectArrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.constir.ir.Opcode;

/** All the laws, by the operations that they apply to. The first that applies is taken. */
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

  private static final Law[] NONE = {};
  private static final IdentityHashMap<Opcode, Law[]> BY_OPCODE = index();

  private Laws() {}

  static Law[] about(Opcode opcode) {
    return BY_OPCODE.getOrDefault(opcode, NONE);
  }

  private static IdentityHashMap<Opcode, Law[]> index() {
    IdentityHashMap<Opcode, Law[]> index = new IdentityHashMap<>();
    for (Law law : ALL) {
      for (Opcode opcode : law.opcodes()) {
        index.put(opcode, ObjectArrays.concat(index.getOrDefault(opcode, NONE), law));
      }
    }
    return index;
  }
}
