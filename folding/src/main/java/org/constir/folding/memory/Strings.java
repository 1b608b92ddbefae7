package org.constir.folding.memory;

import static org.constir.type.IntegerType.I8;

import java.io.ByteArrayOutputStream;
import org.constir.folding.address.Address;
import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/** Reads C strings from constant data. */
public final class Strings {
  private static final int STRING_CHUNK = 4096;

  private Strings() {}

  public static byte @Nullable [] cString(Rules rules, Constant value) {
    Constant contents = value;
    long offset = 0;
    if (value.type() instanceof PointerType) {
      Address address = Loads.objectAddress(rules, value);
      contents = Loads.contents(rules, address.base());
      offset = address.offset().fitsSigned(Long.SIZE - 2) ? address.offset().longValueExact() : -1;
    } else if (!(value.type() instanceof ArrayType array && array.elementType() == I8)) {
      return null;
    }
    return contents == null || offset < 0 ? null : bytesBeforeZero(rules, contents, offset);
  }

  private static byte @Nullable [] bytesBeforeZero(Rules rules, Constant contents, long start) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (long offset = start; ; offset += STRING_CHUNK) {
      Image image = new Image(rules.layout(), STRING_CHUNK, /* tracksDefinedBytes= */ true);
      if (!ImageWriter.write(rules, contents, offset, image)) {
        return null;
      }
      long known =
          image.fields().isEmpty() ? STRING_CHUNK : image.fields().get(0).relocation().offset();
      for (int i = 0; i < STRING_CHUNK; i++) {
        if (i >= known || !image.isAnyDefined(i, 1)) {
          return null;
        } else if (image.bytes[i] == 0) {
          return text.toByteArray();
        }
        text.write(image.bytes[i]);
      }
    }
  }
}
