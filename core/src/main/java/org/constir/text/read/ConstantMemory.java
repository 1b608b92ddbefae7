package org.constir.text.read;

import com.google.common.collect.Lists;
import java.util.List;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalVariable;
import org.constir.ir.SelectConstantExpr;
import org.constir.type.PointerType;

/** Tells whether a call that reads memory has one value wherever it stands, as a node must. */
final class ConstantMemory {
  /** How many nodes are looked at, so that a long chain of them stays linear. */
  private static final int BUDGET = 32;

  private ConstantMemory() {}

  /** Returns whether a pointer can only be used to read a constant variable. */
  static boolean holds(Constant pointer) {
    List<Constant> sources = Lists.newArrayList(pointer);
    for (int i = 0; i < sources.size(); i++) {
      Constant source = sources.get(i);
      if (i == BUDGET) {
        return false;
      } else if (source instanceof GetElementPtrConstantExpr gep) {
        sources.add(gep.base());
      } else if (source instanceof SelectConstantExpr) {
        sources.addAll(source.operands().subList(1, 3));
      } else if (source instanceof CastConstantExpr cast
          && cast.source().type() instanceof PointerType) {
        sources.add(cast.source());
      } else if (!(source instanceof GlobalVariable variable
          && variable.attributes().has(GlobalAttributes.Trait.CONSTANT))) {
        return false;
      }
    }
    return true;
  }
}
