package org.constir.frontend.eval.code;

import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/**
 * A value as a stack slot holds it.
 *
 * @param number its bits, extended by its sign, or a pointer's offset
 * @param reference a pointer's region, or the whole value if it is boxed
 */
public record Literal(long number, @Nullable Object reference) {
  public static Literal of(Value value, CType type) {
    if (value instanceof Pointer pointer) {
      return new Literal(pointer.offset(), pointer.region());
    } else if (!Types.isUnboxed(type)) {
      return new Literal(0, value);
    }
    return new Literal(
        value instanceof Value.Real
            ? value.real().word(0)
            : Scalars.resize(value.bits(), type, Long.SIZE).word(0),
        null);
  }

  /** Returns the value boxed. */
  public Value as(CType type) {
    if (reference instanceof Region || Types.isAddress(type)) {
      return new Pointer((Region) reference, number);
    } else if (reference instanceof Value boxed) {
      return boxed;
    }
    return type instanceof CFloat real
        ? Value.of(ApFloat.fromBits(real.format(), number))
        : Value.of(ApInt.of(Types.width(type), number));
  }
}
