package org.constir.frontend.eval.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Builtin;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Page;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;

/** The builtin functions, on boxed values. */
public final class BuiltinCalls {
  private final EvalState state;
  private final MathCalls math;

  public BuiltinCalls(EvalState state) {
    this.state = state;
    this.math = new MathCalls(state);
  }

  public Value call(Expr.BuiltinCall e, List<Value> arguments) {
    Value first = arguments.get(0);
    Value last = arguments.get(arguments.size() - 1);
    return switch (e.builtin()) {
      case POPCOUNT -> integer(e, first.bits().bitCount());
      case PARITY -> integer(e, first.bits().bitCount() & 1);
      case CLZ, CTZ -> countZeros(e, arguments);
      case FFS -> integer(e, first.bits().isZero() ? 0 : first.bits().trailingZeros() + 1);
      case CLRSB ->
          integer(e, Math.max(first.bits().leadingZeros(), first.bits().leadingOnes()) - 1L);
      case BSWAP -> Value.of(first.bits().reverseBytes());
      case BITREVERSE -> Value.of(first.bits().reverseBits());
      case ROTATELEFT -> Value.of(first.bits().funnelShiftLeft(first.bits(), last.bits()));
      case ROTATERIGHT -> Value.of(first.bits().funnelShiftRight(first.bits(), last.bits()));
      case ABS -> Value.of(abs(first.bits(), e.type()));
      case ADD_OVERFLOW -> checked(e, BinaryOperator.ADD, arguments);
      case SUB_OVERFLOW -> checked(e, BinaryOperator.SUBTRACT, arguments);
      case MUL_OVERFLOW -> checked(e, BinaryOperator.MULTIPLY, arguments);
      case ISFPCLASS ->
          Value.truth(e.type(), (first.real().classify().mask() & last.bits().word(0)) != 0);
      case ISINF_SIGN ->
          integer(e, !first.real().isInfinite() ? 0 : first.real().isNegative() ? -1 : 1);
      case SIGNBIT -> Value.truth(e.type(), first.real().isNegative());
      case FPCLASSIFY -> arguments.get(classIndex(last.real()));
      case NAN, NANS, FABS, COPYSIGN, FMIN, FMAX -> exact(e.builtin(), e.type(), arguments);
      case COMPLEX -> Value.complex(first, last);
      case STRLEN -> integer(e, length((Pointer) first));
      case STRCMP -> compare(e, arguments, Long.MAX_VALUE);
      case STRNCMP, MEMCMP -> compare(e, arguments, count(last));
      case STRCHR, MEMCHR -> find(e, arguments);
      case MEMCPY, MEMMOVE -> copy(e, (Pointer) first, (Pointer) arguments.get(1), count(last));
      case MEMSET -> fill((Pointer) first, (byte) arguments.get(1).bits().word(0), count(last));
      case CONSTANT_P -> Value.truth(e.type(), isConstant(first));
      case EXPECT -> first;
      default -> callMath(e.builtin(), e.type(), arguments);
    };
  }

  /** Computes a function of math.h as GCC does in an initializer. Strict mode has no such calls. */
  public Value callMath(Builtin function, CType result, List<Value> arguments) {
    if (state.strict) {
      throw new Failure(Kind.INVALID_CALL, "'%s' is not constexpr", MathCalls.nameOf(function));
    }
    return switch (function) {
      case NAN, FABS, COPYSIGN, FMIN, FMAX -> exact(function, result, arguments);
      default -> math.call(function, result, arguments);
    };
  }

  /** The builtins on floats that Clang folds too. */
  private Value exact(Builtin function, CType result, List<Value> arguments) {
    Value first = arguments.get(0);
    Value last = arguments.get(arguments.size() - 1);
    return Value.of(
        switch (function) {
          case FABS -> first.real().abs();
          case COPYSIGN -> first.real().copySign(last.real());
          case FMIN -> first.real().minNum(last.real());
          case FMAX -> first.real().maxNum(last.real());
          default -> nan(((CFloat) result).format(), function == Builtin.NANS, (Pointer) first);
        });
  }

  private static Value integer(Expr e, long value) {
    return Value.integer(e.type(), value);
  }

  private static long count(Value size) {
    long count = size.bits().word(0);
    return count < 0 ? Long.MAX_VALUE : count;
  }

  private static Value countZeros(Expr.BuiltinCall e, List<Value> arguments) {
    ApInt value = arguments.get(0).bits();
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

  private Value checked(Expr e, BinaryOperator operator, List<Value> arguments) {
    BigInteger exact =
        Arithmetic.exact(
            operator,
            Types.exact(arguments.get(0).bits(), e.operand(0).type()),
            Types.exact(arguments.get(1).bits(), e.operand(1).type()));
    CIntegral type = (CIntegral) ((CPointer) e.operand(2).type()).pointee();
    Pointer place = (Pointer) arguments.get(2);
    state.meter.work(Cost.checkedArithmetic(exact.bitLength()));
    Scalars.write(
        state.memory.forWriting(place, type.size()),
        place.offset(),
        type,
        Value.of(ApInt.of(type.width(), exact)));
    return Value.truth(e.type(), !type.canRepresent(exact));
  }

  private static int classIndex(ApFloat value) {
    return value.isNaN()
        ? 0
        : value.isInfinite() ? 1 : value.isNormal() ? 2 : value.isSubnormal() ? 3 : 4;
  }

  private ApFloat nan(FloatFormat format, boolean signaling, Pointer pointer) {
    state.meter.work(Cost.NAN_PAYLOAD);
    String text =
        new String(
            state
                .memory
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
    return ApFloat.nan(format, false, signaling, ApInt.of(format.width(), payload));
  }

  private int byteAt(Pointer pointer, long index) {
    state.meter.work(Cost.STRING_BYTE);
    Pointer place = pointer.plus(index);
    Contents contents = state.memory.forReading(place, 1);
    if (contents.knownBits(place.offset()) != Page.KNOWN) {
      return (int) state.memory.load(place, state.options.target.charType()).bits().word(0);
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

  private Value compare(Expr.BuiltinCall e, List<Value> arguments, long count) {
    Pointer a = (Pointer) arguments.get(0);
    Pointer b = (Pointer) arguments.get(1);
    for (Pointer pointer : List.of(a, b)) {
      Region region = pointer.region();
      if (state.strict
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

  private Pointer find(Expr.BuiltinCall e, List<Value> arguments) {
    Pointer start = (Pointer) arguments.get(0);
    long wanted = arguments.get(1).bits().word(0) & 0xff;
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
    Contents source = state.memory.forReading(from, count);
    Contents destination = state.memory.forWriting(to, count);
    CType type = Types.element(requireNonNull(to.region()).type).unqualified();
    CType sourceType = Types.element(requireNonNull(from.region()).type).unqualified();
    if (state.strict && (!type.equals(sourceType) || count % Math.max(1, type.size()) != 0)) {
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
    if (state.strict) {
      state.memory.checkCopyable(from, type, count / Math.max(1, type.size()));
    }
    destination.copy(
        to.offset(),
        source,
        from.offset(),
        state.strict && count == type.size() ? Types.dataSize(type) : count,
        type);
    return to;
  }

  private Pointer fill(Pointer to, byte value, long count) {
    if (state.strict) {
      throw new Failure(Kind.INVALID_CALL, "'%s' is not constexpr", "memset");
    } else if (count > 0) {
      state.memory.forWriting(to, count).fill(to.offset(), to.offset() + count, value, true);
    }
    return to;
  }

  /** Of the addresses, only the start of a string literal counts as constant. */
  private static boolean isConstant(Value value) {
    return !(value instanceof Pointer pointer)
        || pointer.region() == null
        || (pointer.region().block.origin instanceof Origin.Text && pointer.offset() == 0);
  }
}
