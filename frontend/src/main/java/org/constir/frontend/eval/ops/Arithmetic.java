package org.constir.frontend.eval.ops;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.cast.fixed.FixedPointFormat;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Order;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;

/** The unary and binary operators, on boxed values of every type. */
public record Arithmetic(EvalState state, Addresses addresses) {

  public Value unary(UnaryOperator operator, CType type, Value value) {
    if (value instanceof Value.Lanes) {
      List<Value> lanes = value.lanes();
      CType lane = Types.lane(type);
      return type instanceof CComplex && operator == UnaryOperator.COMPLEMENT
          ? Value.complex(lanes.get(0), unary(UnaryOperator.NEGATE, lane, lanes.get(1)))
          : Value.of(lanes.stream().map(each -> unary(operator, lane, each)).toList());
    } else if (value instanceof Value.Real) {
      return Value.of(value.real().negate());
    }
    ApInt bits = value.bits();
    if (operator == UnaryOperator.NOT) {
      return Value.truth(type, bits.isZero());
    } else if (type instanceof CFixedPoint fixed) {
      return FixedPoints.fit(state, Types.exact(bits, type).negate(), fixed);
    } else if (operator == UnaryOperator.COMPLEMENT) {
      return Value.of(bits.not());
    } else if (Types.isSigned(type) && bits.isSignedMin()) {
      state.undefined(overflow(bits.toBigInteger().negate(), type));
    }
    return Value.of(bits.negate());
  }

  public Value binary(Expr.Binary e, Value a, Value b) {
    BinaryOperator operator = e.operator();
    CType left = e.operand(0).type();
    CType right = e.operand(1).type();
    if (left instanceof CVector) {
      return vector(e, a.lanes(), b.lanes());
    } else if (operator.isComparison()) {
      return Value.truth(e.type(), holds(operator, a, left, b, right));
    } else if (e.type() instanceof CComplex complex) {
      state.meter.work(Cost.complex(complex.size(), operator == BinaryOperator.DIVIDE));
      return new ComplexArithmetic(this, complex.elementType()).apply(operator, a, b);
    } else if (e.type() instanceof CFixedPoint fixed) {
      return FixedPoints.binary(state, operator, a.bits(), left, b.bits(), right, fixed);
    } else if (right instanceof CPointer) {
      return difference((Pointer) a, (Pointer) b, left, e.type());
    } else if (left instanceof CPointer) {
      BigInteger index = Types.exact(b.bits(), right);
      return addresses.index(
          (Pointer) a, left, operator == BinaryOperator.ADD ? index : index.negate());
    }
    return real(operator, a, left, b, right);
  }

  private Value vector(Expr.Binary e, List<Value> a, List<Value> b) {
    BinaryOperator operator = e.operator();
    CType left = Types.lane(e.operand(0).type());
    CType right = Types.lane(e.operand(1).type());
    List<Value> lanes = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      if (operator.isComparison()) {
        lanes.add(
            Value.integer(
                Types.lane(e.type()), holds(operator, a.get(i), left, b.get(i), right) ? -1 : 0));
      } else {
        lanes.add(real(operator, a.get(i), left, b.get(i), right));
      }
    }
    return Value.of(lanes);
  }

  private boolean holds(BinaryOperator operator, Value a, CType left, Value b, CType right) {
    return (order(operator, a, left, b, right) & Order.satisfying(operator)) != 0;
  }

  private int order(BinaryOperator operator, Value a, CType left, Value b, CType right) {
    if (a instanceof Value.Lanes) {
      CType part = Types.lane(left);

      boolean equal =
          IntStream.range(0, 2)
              .allMatch(
                  i ->
                      order(operator, a.lanes().get(i), part, b.lanes().get(i), part)
                          == Order.EQUAL);
      return equal ? Order.EQUAL : Order.UNORDERED;
    } else if (a instanceof MemberPointer) {
      return a.equals(b) ? Order.EQUAL : Order.UNORDERED;
    } else if (a instanceof Pointer || b instanceof Pointer) {
      return addresses.compare(asAddress(a), asAddress(b), operator.isEquality());
    } else if (a instanceof Value.Real) {
      return switch (a.real().compare(b.real())) {
        case LESS -> Order.LESS;
        case EQUAL -> Order.EQUAL;
        case GREATER -> Order.GREATER;
        case UNORDERED -> Order.UNORDERED;
      };
    }
    BigInteger first = Types.exact(a.bits(), left).shiftLeft(FixedPointFormat.scaleOf(right));
    return Order.of(
        first.compareTo(Types.exact(b.bits(), right).shiftLeft(FixedPointFormat.scaleOf(left))));
  }

  private static Pointer asAddress(Value value) {
    return value instanceof Pointer pointer ? pointer : new Pointer(null, value.bits().word(0));
  }

  private Value difference(Pointer a, Pointer b, CType pointer, CType result) {
    long stride = Types.stride(pointer);
    long bytes = ApInt.of(Types.width(result), addresses.distance(a, b)).longValueExact();
    if (stride == 0) {
      throw new Failure(Kind.DIVISION_BY_ZERO, "subtraction of pointers to a type of size zero");
    }
    return Value.integer(result, bytes / stride);
  }

  /** Applies an operator that is no comparison to integers or to floats. */
  Value real(BinaryOperator operator, Value a, CType left, Value b, CType right) {
    if (a instanceof Value.Real) {
      return Value.of(floating(operator, a.real(), b.real()));
    } else if (a instanceof Pointer || b instanceof Pointer) {
      return withAddress(operator, a, b, left);
    }
    return Value.of(
        operator.isShift()
            ? shift(
                operator == BinaryOperator.SHIFT_LEFT, a.bits(), left, Types.exact(b.bits(), right))
            : integer(operator, a.bits(), b.bits(), left));
  }

  /** A linker can add a constant to a symbol, and two offsets from one symbol have a difference. */
  private Value withAddress(BinaryOperator operator, Value a, Value b, CType type) {
    Pointer x = asAddress(a);
    Pointer y = asAddress(b);
    if (operator == BinaryOperator.ADD && (x.region() == null || y.region() == null)) {
      return Addresses.wrapped(
          x.region() == null ? y.region() : x.region(), x.offset() + y.offset(), type);
    } else if (operator == BinaryOperator.SUBTRACT && y.region() == null) {
      return Addresses.wrapped(x.region(), x.offset() - y.offset(), type);
    } else if (operator == BinaryOperator.SUBTRACT && x.region() != null) {
      return Value.integer(type, addresses.distance(x, y));
    }
    return Value.of((a instanceof Pointer ? a : b).bits());
  }

  private ApFloat floating(BinaryOperator operator, ApFloat a, ApFloat b) {
    state.meter.work(Cost.softFloat(a.format().width()));
    if (operator == BinaryOperator.DIVIDE && b.isZero()) {
      state.undefinedSilently(new Failure(Kind.DIVISION_BY_ZERO, "division of %s by zero", a));
    }
    ApFloat result =
        switch (operator) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          default -> a.divide(b);
        };
    if (result.isNaN() && state.strict) {
      throw new Failure(Kind.NAN_RESULT, "%s %s %s is not a number", a, operator.spelling(), b);
    }
    return result;
  }

  private ApInt integer(BinaryOperator operator, ApInt a, ApInt b, CType type) {
    boolean signed = Types.isSigned(type);
    boolean divides = operator == BinaryOperator.DIVIDE || operator == BinaryOperator.REMAINDER;
    if (divides || operator == BinaryOperator.MULTIPLY) {
      state.meter.work(Cost.multiplication(a.width()));
    }
    if (divides && b.isZero()) {
      throw new Failure(Kind.DIVISION_BY_ZERO, "division of %s by zero", Types.exact(a, type));
    }
    if (signed && overflows(operator, a, b)) {
      BigInteger x = a.toBigInteger();
      BigInteger y = b.toBigInteger();
      BigInteger exact = divides ? x.negate() : exact(operator, x, y);
      state.undefined(overflow(exact, type));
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
      state.undefined(new Failure(Kind.INVALID_SHIFT, "shift of '%s' by %s", type, count));
    } else if (left && Types.isSigned(type) && !state.options.cxx) {
      if (value.isNegative()) {
        state.undefined(
            new Failure(
                Kind.INVALID_SHIFT, "left shift of the negative value %s", value.toBigInteger()));
      } else if (value.leadingZeros() < count.intValueExact() + (state.options.strict ? 1 : 0)) {
        // C leaves a shift into the sign bit undefined, but Clang folds it even for constexpr.
        state.undefined(overflow(value.toBigInteger().shiftLeft(count.intValueExact()), type));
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

  static Failure overflow(Object exact, CType type) {
    return new Failure(Kind.OVERFLOW, "%s does not fit in '%s'", exact, type);
  }
}
