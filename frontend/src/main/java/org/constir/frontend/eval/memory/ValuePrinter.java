package org.constir.frontend.eval.memory;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Spells values in C's terms, for people. A long one is cut short. */
public final class ValuePrinter {
  private static final int MAX_LENGTH = 1 << 12;

  private final Contents contents;
  private final StringBuilder text = new StringBuilder();

  private ValuePrinter(Contents contents) {
    this.contents = contents;
  }

  public static String object(Block block) {
    if (block.type() instanceof CVoid) {
      return "(void)0";
    }
    ValuePrinter printer = new ValuePrinter(block.contents());
    printer.append(0, block.type());
    return printer.text.toString();
  }

  public static String scalar(Value value, CType type) {
    if (value instanceof Value.Lanes) {
      List<Value> lanes = value.lanes();
      List<String> parts =
          lanes.stream().limit(MAX_LENGTH / 8).map(lane -> scalar(lane, Types.lane(type))).toList();
      return type instanceof CComplex
          ? parts.get(0)
              + (parts.get(1).startsWith("-")
                  ? " - " + parts.get(1).substring(1)
                  : " + " + parts.get(1))
              + "i"
          : "{" + String.join(", ", parts) + (parts.size() < lanes.size() ? ", ...}" : "}");
    } else if (value instanceof Value.Real) {
      return value.real().toString();
    } else if (!(value instanceof Value.Int)) {
      return value instanceof Pointer && type instanceof CIntegral
          ? "(" + type.unqualified() + ")(" + value + ")"
          : value.toString();
    } else if (type.isBool()) {
      return Boolean.toString(!value.bits().isZero());
    } else {
      return type instanceof CFixedPoint fixed
          ? fixedPoint(Types.exact(value.bits(), type), fixed)
          : Failure.spell(Types.exact(value.bits(), type));
    }
  }

  public static String fixedPoint(BigInteger units, CFixedPoint type) {
    return new BigDecimal(units)
        .divide(new BigDecimal(BigInteger.ONE.shiftLeft(type.scale())))
        .toPlainString();
  }

  static String quote(int[] units) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < units.length && i < MAX_LENGTH; i++) {
      int unit = units[i];
      int escape = "\"\\\n\t\r".indexOf(unit);
      if (escape >= 0) {
        quoted.append('\\').append("\"\\ntr".charAt(escape));
      } else if (unit >= ' ' && unit <= '~') {
        quoted.append((char) unit);
      } else {
        quoted.append(
            String.format(Locale.ROOT, unit >>> Byte.SIZE == 0 ? "\\%03o" : "\\U%08x", unit));
      }
    }
    return quoted.append(units.length > MAX_LENGTH ? "\"..." : "\"").toString();
  }

  private void append(long offset, CType declared) {
    CType type = Types.plain(declared);
    if (type instanceof CArray array) {
      CType element = array.elementType();
      appendArray(
          offset,
          element,
          array.length().orElse((contents.size - offset) / Math.max(1, element.size())));
    } else if (type instanceof CRecord record) {
      appendRecord(offset, record);
    } else if (type.isBool() && (contents.byteAt(offset) & ~1) != 0) {
      text.append(contents.byteAt(offset) & 0xff);
    } else {
      appendScalar(Scalars.read(contents, offset, type), type);
    }
  }

  private void appendScalar(@Nullable Value value, CType type) {
    text.append(value == null ? "?" : scalar(value, type));
  }

  /** Runs of zeros are left out, as an initializer would leave them. */
  private void appendArray(long offset, CType element, long length) {
    long stride = element.size();
    long end = offset + stride * length;
    if (element.unqualified().equals(element.target().charType()) && length <= MAX_LENGTH) {
      byte[] bytes = contents.read(offset, (int) length);
      int used = bytes.length;
      while (used > 0 && bytes[used - 1] == 0) {
        used--;
      }
      text.append(quote(IntStream.range(0, used).map(i -> bytes[i] & 0xff).toArray()));
      return;
    }
    text.append('{');
    int opened = text.length();
    for (long i = 0; i < length && stride > 0 && separate(opened); i++) {
      long next = (contents.firstNonZero(offset + i * stride, end) - offset) / stride;
      if (next - i > 8 && next == length) {
        text.append(i == 0 ? "0" : "0, ...");
        break;
      } else if (next - i > 8) {
        i = next;
        text.append('[').append(i).append("] = ");
      }
      append(offset + i * stride, element);
    }
    text.append('}');
  }

  private void appendRecord(long offset, CRecord record) {
    text.append('{');
    int opened = text.length();
    for (CRecord.Base base : record.bases()) {
      if (separate(opened)) {
        append(offset + base.offset(), base.type());
      }
    }
    for (CField field :
        record.isUnion()
            ? contents.activeMember(offset, record).stream().toList()
            : record.fields()) {
      if (field.isUnnamedBitField()
          || (field.isFlexibleArray() && (offset > 0 || contents.size == record.size()))) {
        continue;
      } else if (!separate(opened)) {
        break;
      }
      text.append(field.name().isEmpty() ? "" : "." + field.name() + " = ");
      if (field.isBitField()) {
        ApInt bits = Scalars.readBits(contents, offset, field);
        appendScalar(bits == null ? null : Value.of(bits), field.type());
      } else {
        append(offset + field.offset(), field.type());
      }
    }
    text.append('}');
  }

  /** Starts another item in the braces, and returns whether there is room for it. */
  private boolean separate(int opened) {
    boolean room = text.length() < MAX_LENGTH;
    text.append(text.length() > opened ? ", " : "").append(room ? "" : "...");
    return room;
  }
}
