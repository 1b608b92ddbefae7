package org.constir.folding.memory;

import static org.constir.type.IntegerType.I8;

import java.io.ByteArrayOutputStream;
import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/** Reads C strings from constant data. */
public final class Strings {
  private Strings() {}

  public static byte @Nullable [] cString(Rules rules, Constant value) {
    if (value.type() instanceof PointerType) {
      return beforeZero(KnownBytes.at(rules, value));
    }
    return value.type() instanceof ArrayType array && array.elementType() == I8
        ? beforeZero(new KnownBytes(rules, value, 0))
        : null;
  }

  private static byte @Nullable [] beforeZero(KnownBytes bytes) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int next = bytes.next(); next != KnownBytes.UNKNOWN; next = bytes.next()) {
      if (next == 0) {
        return text.toByteArray();
      }
      text.write(next);
    }
    return null;
  }
}
