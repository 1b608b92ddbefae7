package org.constir.jmh.cases;

import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.util.List;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Loads from constant variables: of a member as it was declared, or of any type at any offset. */
record LoadCases(Dice dice, IrModule module, List<GlobalValue> constants) {
  private static final List<Type> TYPES =
      List.of(
          I8,
          I16,
          I32,
          I64,
          IntegerType.of(24),
          IntegerType.I128,
          FLOAT,
          DOUBLE,
          PTR,
          VectorType.of(I8, 8),
          VectorType.of(FLOAT, 4));

  Case next() {
    GlobalValue variable = dice.pick(constants);
    Type type = variable.attributes().valueType();
    if (dice.oneIn(3)) {
      return member(variable, type, 0);
    }
    // A few of these end, or even start, past the variable.
    int offset = dice.below((int) module.layout().allocSize(type) + 2);
    return load(dice.pick(TYPES), variable, dice.oneIn(2) ? offset : offset & -4);
  }

  private Case member(GlobalValue variable, Type type, long offset) {
    if (type instanceof ArrayType array) {
      long stride = module.layout().allocSize(array.elementType());
      return member(
          variable, array.elementType(), offset + stride * dice.below((int) array.length()));
    } else if (type instanceof StructType struct && !dice.oneIn(8)) {
      int field = dice.below(struct.fields().size());
      return member(
          variable,
          struct.fields().get(field),
          offset + module.layout().fieldOffset(struct, field));
    }
    return load(type, variable, offset);
  }

  private Case load(Type type, GlobalValue variable, long offset) {
    return Case.load(type, module.context().offset(variable, offset));
  }
}
