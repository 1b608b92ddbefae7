package org.constir.frontend.eval.memory;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Page.Link;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** Converts between {@link Value}s and the bytes of memory. */
public final class Scalars {
  private Scalars() {}

  public static Value zero(CType type) {
    if (type instanceof CFloat real) {
      return Value.of(ApFloat.zero(real.format(), false));
    } else if (type instanceof CMemberPointer) {
      return MemberPointer.NULL;
    }
    return Types.isAddress(type)
        ? new Pointer(null, Types.nullAddress(type))
        : Value.integer(type, 0);
  }

  private static boolean isLink(Link link, CType type) {
    return link.type().size() == type.size()
        && (link.value() instanceof Pointer
            ? Types.isAddress(type) || type instanceof CIntegral
            : type instanceof CMemberPointer);
  }

  /** Returns the value in memory, or null if some of it is missing. */
  public static @Nullable Value read(Contents contents, long offset, CType declared) {
    CType type = Types.plain(declared);
    int count = Types.laneCount(type);
    if (count > 0) {
      CType lane = Types.lane(type);
      List<Value> lanes = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        Value value = read(contents, offset + i * lane.size(), lane);
        if (value == null) {
          return null;
        }
        lanes.add(value);
      }
      return Value.of(lanes);
    }
    Link link = contents.link(offset);
    if (link != null) {
      return isLink(link, type) ? link.value() : null;
    }
    int size = storeSize(type);
    if (contents.firstUnknown(offset, offset + size) < offset + size) {
      return null;
    }
    ApInt bits = bitsAt(contents, offset, size, type);
    if (type instanceof CFloat real) {
      return Value.of(ApFloat.fromBits(real.format(), bits));
    } else if (type instanceof CMemberPointer) {
      return bits.isZero() ? MemberPointer.NULL : null;
    } else if (type.isBool() && !bits.fitsUnsigned(1)) {
      throw new Failure(
          Kind.OUT_OF_RANGE, "%s is not a value of 'bool'", bits.toUnsignedBigInteger());
    }
    return Types.isAddress(type)
        ? new Pointer(null, bits.word(0))
        : Value.of(bits.truncate(Types.width(type)));
  }

  public static void write(Contents contents, long offset, CType declared, Value value) {
    CType type = Types.plain(declared);
    int width = storeSize(type) * Byte.SIZE;
    if (value instanceof Value.Lanes) {
      List<Value> lanes = value.lanes();
      CType lane = Types.lane(type);
      for (int i = 0; i < lanes.size(); i++) {
        write(contents, offset + i * lane.size(), lane, lanes.get(i));
      }
    } else if (value instanceof Value.Int) {
      contents.write(offset, resize(value.bits(), type, width).toBytes(order(type)));
    } else if (value instanceof Value.Real) {
      contents.write(offset, value.real().toBits().toBytes(order(type)));
      contents.fill(offset + storeSize(type), offset + type.size(), (byte) 0, false);
    } else if (value instanceof Pointer pointer && pointer.region() == null) {
      contents.write(offset, ApInt.ofUnsigned(width, pointer.offset()).toBytes(order(type)));
    } else {
      contents.write(offset, new Link(value, type));
    }
  }

  /** Returns the value of the bit-field of the record at {@code record}, or null if it has none. */
  public static @Nullable ApInt readBits(Contents contents, long record, CField field) {
    long offset = record + field.offset();
    byte[] mask = mask(field);
    for (int i = 0; i < mask.length; i++) {
      if ((contents.knownBits(offset + i) & mask[i]) != mask[i]) {
        return null;
      }
    }
    ApInt unit = bitsAt(contents, offset, mask.length, field.type());
    return resize(
        unit.extractBits(field.shift(), field.bitWidth()), field.type(), Types.width(field.type()));
  }

  /** Stores a bit-field, and returns the value that it then has. */
  public static ApInt writeBits(Contents contents, long record, CField field, ApInt value) {
    ApInt kept = resize(value, field.type(), field.bitWidth());
    byte[] bytes = placed(field, kept);
    byte[] mask = mask(field);
    for (int i = 0; i < bytes.length; i++) {
      contents.write(record + field.offset() + i, bytes[i], mask[i]);
    }
    return resize(kept, field.type(), value.width());
  }

  /** Extends by the sign of the type that the bits have, or truncates. */
  public static ApInt resize(ApInt bits, CType type, int width) {
    return Types.isSigned(type)
        ? bits.signExtendOrTruncate(width)
        : bits.zeroExtendOrTruncate(width);
  }

  public static ApInt bitsAt(Contents contents, long offset, int size, CType type) {
    return ApInt.fromBytes(size * Byte.SIZE, contents.read(offset, size), 0, order(type));
  }

  /** Returns the size without the padding that follows an x87 float. */
  public static int storeSize(CType type) {
    return type instanceof CFloat real ? real.format().width() / Byte.SIZE : (int) type.size();
  }

  private static byte[] mask(CField field) {
    return placed(field, ApInt.allOnes(field.bitWidth()));
  }

  private static byte[] placed(CField field, ApInt bits) {
    return ApInt.zero((int) field.size() * Byte.SIZE)
        .insertBits(field.shift(), bits)
        .toBytes(order(field.type()));
  }

  private static ByteOrder order(CType type) {
    return type.target().layout().byteOrder();
  }
}
