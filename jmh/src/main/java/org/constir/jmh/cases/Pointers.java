package org.constir.jmh.cases;

import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalValue;
import org.constir.type.ArrayType;
import org.constir.type.Type;

/** Random GEPs into some variables, as a front end writes them. */
record Pointers(Dice dice, Context context, Literals literals, List<GlobalValue> variables) {
  GlobalValue variable() {
    return dice.pick(variables);
  }

  /** Returns up to three nested GEPs on a base. */
  Constant from(Constant base) {
    Constant pointer = base;
    for (int depth = dice.below(4); depth > 0; depth--) {
      pointer = step(pointer);
    }
    return pointer;
  }

  /** Returns a GEP to a member of what a pointer points to, to a neighbour, or to a nearby byte. */
  Constant step(Constant pointer) {
    if (dice.oneIn(4)) {
      return gep(I8, pointer, List.of(index(-8, 40)));
    }
    return descend(pointer, dice.oneIn(4) ? index(-1, 3) : context.zero(I64));
  }

  /** Returns a GEP that starts with the given index and goes on to a random depth. */
  Constant descend(Constant pointer, Constant first) {
    List<Constant> path = new ArrayList<>(List.of(first));
    Type type = pointee(pointer);
    while (type.isAggregate() && !dice.oneIn(5)) {
      if (type instanceof ArrayType array) {
        path.add(index(0, (int) array.length() - 1));
        type = array.elementType();
      } else {
        int field = dice.below(type.parts().size());
        path.add(context.integer(I32, field));
        type = type.parts().get(field);
      }
    }
    return gep(pointee(pointer), pointer, path);
  }

  /** A pointer of no known type is taken to point to the type of the first variable. */
  private Type pointee(Constant pointer) {
    if (pointer instanceof GetElementPtrConstantExpr gep) {
      return gep.resultElementType();
    }
    return (pointer instanceof GlobalValue global ? global : variables.get(0))
        .attributes()
        .valueType();
  }

  private Constant index(int least, int most) {
    return literals.between(dice.pick(I64, I64, I32, I16), least, most);
  }

  private Constant gep(Type source, Constant base, List<Constant> path) {
    return context.getElementPtr(
        source, dice.flags(GET_ELEMENT_PTR), base, path.toArray(Constant[]::new));
  }
}
