package org.constir.frontend.eval.memory;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;

/** Reads a result as text. The width of a character decides between UTF-8, UTF-16 and UTF-32. */
public final class Strings {
  private static final int MAX_BYTES = 1 << 28;

  private Strings() {}

  /** Returns the text of an array of characters, or of the literal that a pointer leads into. */
  public static Optional<String> of(Block result) {
    if (result.type() instanceof CArray array) {
      return result.origin instanceof Origin.Text text
          ? literal(text.literal(), 0)
          : array(result.contents(), array.elementType());
    }
    return result.type() instanceof CPointer
            && Scalars.read(result.contents(), 0, result.type()) instanceof Pointer pointer
            && pointer.block() != null
            && pointer.block().origin instanceof Origin.Text text
        ? literal(text.literal(), pointer.offset())
        : Optional.empty();
  }

  private static Optional<String> literal(Expr.StringLiteral literal, long offset) {
    int[] units = literal.units();
    long size = ((CArray) literal.type()).elementType().size();
    if (size > Integer.BYTES || offset < 0 || offset % size != 0 || offset / size > units.length) {
      return Optional.empty();
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) (units.length * size));
    for (int unit : units) {
      bytes.put(Ints.toByteArray(unit), Integer.BYTES - (int) size, (int) size);
    }
    return decode(bytes.position((int) offset), size, true);
  }

  private static Optional<String> array(Contents contents, CType element) {
    if (!isCharacter(element) || contents.size > MAX_BYTES || contents.hasLinks()) {
      return Optional.empty();
    }
    ByteBuffer bytes = ByteBuffer.wrap(contents.read(0, (int) contents.size));
    return decode(bytes, element.size(), element.target().layout().isBigEndian())
        .map(CharMatcher.is('\0')::trimTrailingFrom);
  }

  /** In C, the wide characters are ordinary integers. */
  private static boolean isCharacter(CType type) {
    return type instanceof CInteger integer
        && switch (integer.kind()) {
          case CHAR, SIGNED_CHAR, UNSIGNED_CHAR, UNSIGNED_SHORT, UNSIGNED_INT -> true;
          case WCHAR, CHAR8, CHAR16, CHAR32 -> true;
          default ->
              integer.kind() == type.target().wcharType().kind() && type.size() <= Integer.BYTES;
        };
  }

  private static Optional<String> decode(ByteBuffer bytes, long unitSize, boolean bigEndian) {
    if (unitSize == Integer.BYTES) {
      // Java's UTF-32 decoders would drop a leading U+FEFF, and accept surrogates.
      int[] points = new int[bytes.remaining() / Integer.BYTES];
      bytes.order(bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN).asIntBuffer().get(points);
      return Arrays.stream(points).allMatch(Strings::isScalarValue)
          ? Optional.of(new String(points, 0, points.length))
          : Optional.empty();
    }
    Charset charset = unitSize == 1 ? UTF_8 : bigEndian ? UTF_16BE : UTF_16LE;
    try {
      return Optional.of(charset.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  private static boolean isScalarValue(int point) {
    return Character.isValidCodePoint(point) && Character.getType(point) != Character.SURROGATE;
  }
}
