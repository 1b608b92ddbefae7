package org.constir.folding.laws;

import com.google.common.collect.ObjectArrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.constir.ir.Opcode;

/** Some laws, by the operations that they apply to and otherwise in their order. */
final class LawIndex {
  private static final Law[] NONE = {};

  private final IdentityHashMap<Opcode, Law[]> byOpcode = new IdentityHashMap<>();

  LawIndex(List<Law> laws) {
    for (Law law : laws) {
      for (Opcode opcode : law.opcodes()) {
        byOpcode.put(opcode, ObjectArrays.concat(about(opcode), law));
      }
    }
  }

  Law[] about(Opcode opcode) {
    Law[] laws = byOpcode.get(opcode);
    return laws != null ? laws : NONE;
  }
}
