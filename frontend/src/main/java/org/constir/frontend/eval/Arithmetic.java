package org.constir.frontend.eval;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;

/** The unary and binary operators, on boxed values of every type. */
final class Arithmetic {
  private final Machine m;
  private final Addresses addresses;

  Arithmetic(Machine m, Addresses addresses) {
    this.m = m;
    this.addresses = addresses;
  }

  static ApInt truth(boolean value, CType type) {
    return ApInt.of(Types.width(type), value ? 1 : 0);
  }

  Object unary(UnaryOperator operator, CType type, Object value) {
    if (value instanceof List<?> lanes) {
      CType lane = Types.lane(type);
      return type instanceof CComplex && operator == UnaryOperator.COMPLEMENT
          ? List.of(lanes.get(0), unary(UnaryOperator.NEGATE, lane, lanes.get(1)))
          : lanes.stream().map(each -> unary(operator, lane, each)).toList();
    } else if (value instanceof ApFloat real) {
      return real.negate();
    }
    ApInt bits = Scalars.number(value);
    if (type instanceof CFixedPoint fixed) {
      return FixedPoints.fit(m, Types.exact(bits, type).negate(), fixed);
    } else if (operator == UnaryOperator.COMPLEMENT) {
      return bits.not();
    } else if (Types.isSigned(type) && bits.isSignedMin()) {
      m.undefined(overflow(bits.toBigInteger().negate(), type));
    }
    return bits.negate();
  }

  Object binary(Expr.Binary e, Object a, Object b) {
    BinaryOperator operator = e.operator();
    CType left = e.operand(0).type();
    CType right = e.operand(1).type();
    if (left instanceof CVector) {
      return vector(e, Scalars.lanes(a), Scalars.lanes(b));
    } else if (operator.isComparison()) {
      return truth(
          (order(operator, a, left, b, right) & Instruction.orders(operator)) != 0, e.type());
    } else if (e.type() instanceof CComplex complex) {
      m.meter.work(operator == BinaryOperator.DIVIDE ? 32 * complex.size() : 8 * complex.size());
      return new ComplexArithmetic(this, complex.elementType()).apply(operator, a, b);
    } else if (e.type() instanceof CFixedPoint fixed) {
      return FixedPoints.binary(
          m, operator, Scalars.number(a), left, Scalars.number(b), right, fixed);
    } else if (right instanceof CPointer) {
      return difference((Pointer) a, (Pointer) b, left, e.type());
    } else if (left instanceof CPointer) {
      BigInteger index = Types.exact(Scalars.number(b), right);
      return addresses.index(
          (Pointer) a, left, operator == BinaryOperator.ADD ? index : index.negate());
    }
    return real(operator, a, left, b, right);
  }

  private List<Object> vector(Expr.Binary e, List<?> a, List<?> b) {
    BinaryOperator operator = e.operator();
    CType left = Types.lane(e.operand(0).type());
    CType right = Types.lane(e.operand(1).type());
    List<Object> lanes = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      if (operator.isComparison()) {
        boolean holds =
            (order(operator, a.get(i), left, b.get(i), right) & Instruction.orders(operator)) != 0;
        lanes.add(truth(holds, Types.lane(e.type())).negate());
      } else {
        lanes.add(real(operator, a.get(i), left, b.get(i), right));
      }
    }
    return lanes;
  }

  private int order(BinaryOperator operator, Object a, CType left, Object b, CType right) {
    if (a instanceof List<?> parts) {
      CType part = Types.lane(left);
      List<?> others = Scalars.lanes(b);
      boolean equal =
          IntStream.range(0, 2)
              .allMatch(
                  i ->
                      order(operator, parts.get(i), part, others.get(i), part)
                          == Instruction.EQUAL);
      return equal ? Instruction.EQUAL : Instruction.UNORDERED;
    } else if (a instanceof MemberPointer) {
      return a.equals(b) ? Instruction.EQUAL : Instruction.UNORDERED;
    } else if (a instanceof Pointer || b instanceof Pointer) {
      return addresses.compare(asAddress(a), asAddress(b), operator.isEquality());
    } else if (a instanceof ApFloat real) {
      return switch (real.compare((ApFloat) b)) {
        case LESS -> Instruction.LESS;
        case EQUAL -> Instruction.EQUAL;
        case GREATER -> Instruction.GREATER;
        case UNORDERED -> Instruction.UNORDERED;
      };
    }
    BigInteger first = Types.exact((ApInt) a, left).shiftLeft(FixedPoints.scale(right));
    return Instruction.order(
        first.compareTo(Types.exact((ApInt) b, right).shiftLeft(FixedPoints.scale(left))));
  }

  private static Pointer asAddress(Object value) {
    return value instanceof Pointer pointer ? pointer : new Pointer(null, ((ApInt) value).word(0));
  }

  private ApInt difference(Pointer a, Pointer b, CType pointer, CType result) {
    long stride = Types.stride(pointer);
    long bytes = ApInt.of(Types.width(result), addresses.distance(a, b)).longValueExact();
    if (stride == 0) {
      throw new Failure(Kind.DIVISION_BY_ZERO, "subtraction of pointers to a type of size zero");
    }
    return ApInt.of(Types.width(result), bytes / stride);
  }

  /** Applies an operator that is no comparison to integers or to floats. */
  Object real(BinaryOperator operator, Object a, CType left, Object b, CType right) {
    if (a instanceof ApFloat real) {
      return floating(operator, real, (ApFloat) b);
    } else if (a instanceof Pointer || b instanceof Pointer) {
      return withAddress(operator, a, b, left);
    }
    return operator.isShift()
        ? shift(
            operator == BinaryOperator.SHIFT_LEFT, (ApInt) a, left, Types.exact((ApInt) b, right))
        : integer(operator, (ApInt) a, (ApInt) b, left);
  }

  /** A linker can add a constant to a symbol, and two offsets from one symbol have a difference. */
  private Object withAddress(BinaryOperator operator, Object a, Object b, CType type) {
    Pointer x = asAddress(a);
    Pointer y = asAddress(b);
    if (operator == BinaryOperator.ADD && (x.region() == null || y.region() == null)) {
      return Addresses.wrapped(
          x.region() == null ? y.region() : x.region(), x.offset() + y.offset(), type);
    } else if (operator == BinaryOperator.SUBTRACT && y.region() == null) {
      return Addresses.wrapped(x.region(), x.offset() - y.offset(), type);
    } else if (operator == BinaryOperator.SUBTRACT && x.region() != null) {
      return ApInt.of(Types.width(type), addresses.distance(x, y));
    }
    return Scalars.number(a instanceof Pointer ? a : b);
  }

  private ApFloat floating(BinaryOperator operator, ApFloat a, ApFloat b) {
    m.meter.work(40 + a.format().width() / 2);
    if (operator == BinaryOperator.DIVIDE && b.isZero()) {
      m.undefinedSilently(new Failure(Kind.DIVISION_BY_ZERO, "division of %s by zero", a));
    }
    ApFloat result =
        switch (operator) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          default -> a.divide(b);
        };
    if (result.isNaN() && m.strict) {
      throw new Failure(Kind.NAN_RESULT, "%s %s %s is not a number", a, operator.spelling(), b);
    }
    return result;
  }

  private ApInt integer(BinaryOperator operator, ApInt a, ApInt b, CType type) {
    boolean signed = Types.isSigned(type);
    boolean divides = operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER;
    if (divides || operator == BinaryOperator.MULTIPLY) {
      m.meter.work((long) (a.width() / Long.SIZE) * (a.width() / Long.SIZE));
    }
    if (divides && b.isZero()) {
      throw new Failure(Kind.DIVISION_BY_ZERO, "division of %s by zero", Types.exact(a, type));
    }
    if (signed && overflows(operator, a, b)) {
      BigInteger x = a.toBigInteger();
      BigInteger y = b.toBigInteger();
      BigInteger exact = divides ? x.negate() : exact(operator, x, y);
      m.undefined(overflow(exact, type));
    }
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE -> signed ? a.divideSigned(b) : a.divideUnsigned(b);
      case REMAINDER -> signed ? a.remainderSigned(b) : a.remainderUnsigned(b);
      case AND -> a.and(b);
      case OR -> a.or(b);
      default -> a.xor(b);
    };
  }

  /** Returns an exact sum, difference or product. */
  static BigInteger exact(BinaryOperator operator, BigInteger x, BigInteger y) {
    return operator == BinaryOperator.ADD
        ? x.add(y)
        : operator == BinaryOperator.SUBTRACT ? x.subtract(y) : x.multiply(y);
  }

  private static boolean overflows(BinaryOperator operator, ApInt a, ApInt b) {
    return switch (operator) {
      case ADD -> a.addOverflowsSigned(b);
      case SUBTRACT -> a.subtractOverflowsSigned(b);
      case MULTIPLY -> a.multiplyOverflowsSigned(b);
      case DIVIDE, REMAINDER -> a.divideOverflowsSigned(b);
      default -> false;
    };
  }

  /** Clang folds a negative count as a shift the other way, and a large one as the largest. */
  private ApInt shift(boolean left, ApInt value, CType type, BigInteger count) {
    int width = value.width();
    if (count.signum() < 0 || count.compareTo(BigInteger.valueOf(width)) >= 0) {
      m.undefined(new Failure(Kind.INVALID_SHIFT, "shift of '%s' by %s", type, count));
    } else if (left && Types.isSigned(type) && !m.program.isCxx()) {
      if (value.isNegative()) {
        m.undefined(
            new Failure(
                Kind.INVALID_SHIFT, "left shift of the negative value %s", value.toBigInteger()));
      } else if (value.leadingZeros() < count.intValueExact() + (m.program.isStrict() ? 1 : 0)) {
        // C leaves a shift into the sign bit undefined, but Clang folds it even for constexpr.
        m.undefined(overflow(value.toBigInteger().shiftLeft(count.intValueExact()), type));
      }
    }
    int amount = count.abs().min(BigInteger.valueOf(width - 1L)).intValueExact();
    if (left == count.signum() >= 0) {
      return value.shiftLeft(amount);
    }
    return Types.isSigned(type)
        ? value.shiftRightArithmetic(amount)
        : value.shiftRightLogical(amount);
  }

  static Failure overflow(BigInteger exact, CType type) {
    return new Failure(Kind.OVERFLOW, "%s does not fit in '%s'", exact, type);
  }
}
