package org.constir.frontend.eval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Builtin;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;

/** The builtin functions, on boxed values. */
final class BuiltinCalls {
  private final Machine m;

  BuiltinCalls(Machine m) {
    this.m = m;
  }

  Object call(Expr.BuiltinCall e, List<Object> arguments) {
    Object first = arguments.get(0);
    Object last = arguments.get(arguments.size() - 1);
    return switch (e.builtin()) {
      case POPCOUNT -> integer(e, Scalars.number(first).bitCount());
      case PARITY -> integer(e, Scalars.number(first).bitCount() & 1);
      case CLZ, CTZ -> countZeros(e, arguments);
      case FFS ->
          integer(
              e, Scalars.number(first).isZero() ? 0 : Scalars.number(first).trailingZeros() + 1);
      case CLRSB ->
          integer(
              e,
              Math.max(Scalars.number(first).leadingZeros(), Scalars.number(first).leadingOnes())
                  - 1L);
      case BSWAP -> Scalars.number(first).reverseBytes();
      case BITREVERSE -> Scalars.number(first).reverseBits();
      case ROTATELEFT ->
          Scalars.number(first).funnelShiftLeft(Scalars.number(first), Scalars.number(last));
      case ROTATERIGHT ->
          Scalars.number(first).funnelShiftRight(Scalars.number(first), Scalars.number(last));
      case ABS -> abs(Scalars.number(first), e.type());
      case ADD_OVERFLOW -> checked(e, BinaryOperator.ADD, arguments);
      case SUB_OVERFLOW -> checked(e, BinaryOperator.SUBTRACT, arguments);
      case MUL_OVERFLOW -> checked(e, BinaryOperator.MULTIPLY, arguments);
      case ISFPCLASS ->
          Arithmetic.truth(
              (((ApFloat) first).classify().mask() & Scalars.number(last).word(0)) != 0, e.type());
      case ISINF_SIGN ->
          integer(e, !((ApFloat) first).isInfinite() ? 0 : ((ApFloat) first).isNegative() ? -1 : 1);
      case SIGNBIT -> Arithmetic.truth(((ApFloat) first).isNegative(), e.type());
      case FPCLASSIFY -> arguments.get(classIndex((ApFloat) last));
      case NAN, NANS -> nan(e, (Pointer) first);
      case FABS -> ((ApFloat) first).abs();
      case COPYSIGN -> ((ApFloat) first).copySign((ApFloat) last);
      case FMIN -> ((ApFloat) first).minNum((ApFloat) last);
      case FMAX -> ((ApFloat) first).maxNum((ApFloat) last);
      case COMPLEX -> arguments;
      case STRLEN -> integer(e, length((Pointer) first));
      case STRCMP -> compare(e, arguments, Long.MAX_VALUE);
      case STRNCMP, MEMCMP -> compare(e, arguments, count(last));
      case STRCHR, MEMCHR -> find(e, arguments);
      case MEMCPY, MEMMOVE -> copy(e, (Pointer) first, (Pointer) arguments.get(1), count(last));
      case MEMSET ->
          fill((Pointer) first, (byte) Scalars.number(arguments.get(1)).word(0), count(last));
      case CONSTANT_P -> isConstant(e, first);
      case EXPECT -> first;
    };
  }

  private static ApInt integer(Expr e, long value) {
    return ApInt.of(Types.width(e.type()), value);
  }

  private static long count(Object size) {
    long count = Scalars.number(size).word(0);
    return count < 0 ? Long.MAX_VALUE : count;
  }

  private static Object countZeros(Expr.BuiltinCall e, List<Object> arguments) {
    ApInt value = Scalars.number(arguments.get(0));
    if (!value.isZero()) {
      return integer(e, e.builtin() == Builtin.CLZ ? value.leadingZeros() : value.trailingZeros());
    } else if (arguments.size() == 1) {
      throw new Failure(Kind.INVALID_ARGUMENT, "counting the zeros of %s is undefined", value);
    }
    return arguments.get(1);
  }

  private static ApInt abs(ApInt value, CType type) {
    if (value.isSignedMin()) {
      throw Arithmetic.overflow(value.toBigInteger().negate(), type);
    }
    return value.abs();
  }

  private ApInt checked(Expr e, BinaryOperator operator, List<Object> arguments) {
    BigInteger exact =
        Arithmetic.exact(
            operator,
            Types.exact(Scalars.number(arguments.get(0)), e.operand(0).type()),
            Types.exact(Scalars.number(arguments.get(1)), e.operand(1).type()));
    CIntegral type = (CIntegral) ((CPointer) e.operand(2).type()).pointee();
    Pointer place = (Pointer) arguments.get(2);
    m.meter.work(50 + (long) (exact.bitLength() / Long.SIZE) * (exact.bitLength() / Long.SIZE));
    Scalars.write(
        m.memory.forWriting(place, type.size()),
        place.offset(),
        type,
        ApInt.of(type.width(), exact));
    return Arithmetic.truth(!type.canRepresent(exact), e.type());
  }

  private static int classIndex(ApFloat value) {
    return value.isNaN()
        ? 0
        : value.isInfinite() ? 1 : value.isNormal() ? 2 : value.isSubnormal() ? 3 : 4;
  }

  private ApFloat nan(Expr.BuiltinCall e, Pointer pointer) {
    m.meter.work(400);
    String text =
        new String(
            m.memory
                .forReading(pointer, 1)
                .read(pointer.offset(), (int) Math.min(length(pointer), 200)),
            UTF_8);
    if (!text.matches("0[xX]\\p{XDigit}{1,100}|0[0-7]{0,100}|([1-9][0-9]{0,100})?")) {
      throw new Failure(Kind.INVALID_ARGUMENT, "%s is not the payload of a NaN", pointer);
    }
    boolean hexadecimal = text.matches("0[xX].*");
    BigInteger payload =
        hexadecimal
            ? new BigInteger(text.substring(2), 16)
            : new BigInteger("0" + text, text.startsWith("0") ? 8 : 10);
    FloatFormat format = ((CFloat) e.type()).format();
    return ApFloat.nan(
        format, false, e.builtin() == Builtin.NANS, ApInt.of(format.width(), payload));
  }

  private int byteAt(Pointer pointer, long index) {
    m.meter.work(4);
    Pointer place = pointer.plus(index);
    Contents contents = m.memory.forReading(place, 1);
    if (contents.knownBits(place.offset()) != Page.KNOWN) {
      return (int) Scalars.number(m.memory.load(place, m.program.target.charType())).word(0);
    }
    return contents.byteAt(place.offset()) & 0xff;
  }

  private long length(Pointer string) {
    long length = 0;
    while (byteAt(string, length) != 0) {
      length++;
    }
    return length;
  }

  private ApInt compare(Expr.BuiltinCall e, List<Object> arguments, long count) {
    Pointer a = (Pointer) arguments.get(0);
    Pointer b = (Pointer) arguments.get(1);
    for (Pointer pointer : List.of(a, b)) {
      Region region = pointer.region();
      if (m.strict
          && count > 0
          && region != null
          && !(Types.element(region.type) instanceof CInteger unit && unit.size() == 1)) {
        throw new Failure(
            Kind.INVALID_ARGUMENT, "only characters compare as bytes, not '%s'", region.type);
      }
    }
    for (long i = 0; i < count; i++) {
      int left = byteAt(a, i);
      int right = byteAt(b, i);
      if (left != right || (left == 0 && e.builtin() != Builtin.MEMCMP)) {
        return integer(e, Integer.signum(left - right));
      }
    }
    return integer(e, 0);
  }

  private Pointer find(Expr.BuiltinCall e, List<Object> arguments) {
    Pointer start = (Pointer) arguments.get(0);
    long wanted = Scalars.number(arguments.get(1)).word(0) & 0xff;
    long count = e.builtin() == Builtin.STRCHR ? length(start) + 1 : count(arguments.get(2));
    for (long i = 0; i < count; i++) {
      if (byteAt(start, i) == wanted) {
        return start.plus(i);
      }
    }
    return new Pointer(null, 0);
  }

  private Pointer copy(Expr.BuiltinCall e, Pointer to, Pointer from, long count) {
    if (count == 0) {
      return to;
    }
    Contents source = m.memory.forReading(from, count);
    Contents destination = m.memory.forWriting(to, count);
    CType type = Types.element(requireNonNull(to.region()).type).unqualified();
    CType sourceType = Types.element(requireNonNull(from.region()).type).unqualified();
    if (m.strict && (!type.equals(sourceType) || count % Math.max(1, type.size()) != 0)) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          "%s bytes of '%s' are not whole objects of '%s'",
          count,
          sourceType,
          type);
    } else if (e.builtin() == Builtin.MEMCPY
        && source == destination
        && Math.abs(to.offset() - from.offset()) < count) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "memcpy of %s bytes from %s to %s overlaps", count, from, to);
    }
    if (m.strict) {
      m.memory.checkCopyable(from, type, count / Math.max(1, type.size()));
    }
    destination.copy(
        to.offset(),
        source,
        from.offset(),
        m.strict && count == type.size() ? Types.dataSize(type) : count,
        type);
    return to;
  }

  private Pointer fill(Pointer to, byte value, long count) {
    if (m.strict) {
      throw new Failure(Kind.INVALID_CALL, "'%s' is not constexpr", "memset");
    } else if (count > 0) {
      m.memory.forWriting(to, count).fill(to.offset(), to.offset() + count, value, true);
    }
    return to;
  }

  /** Of the addresses, only the start of a string literal counts as constant. */
  private ApInt isConstant(Expr e, Object value) {
    m.endProbe();
    Block block = value instanceof Pointer pointer ? pointer.block() : null;
    return Arithmetic.truth(
        block == null
            || (block.origin instanceof Expr.StringLiteral && ((Pointer) value).offset() == 0),
        e.type());
  }
}
