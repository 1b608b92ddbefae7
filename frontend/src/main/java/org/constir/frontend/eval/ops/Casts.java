package org.constir.frontend.eval.ops;

import java.util.Collections;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounded;
import org.constir.number.Rounding;

/** The conversions that compute something, on boxed values. */
public record Casts(EvalState state, Addresses addresses) {

  public Value convert(Expr.Cast e, Value value) {
    CType from = e.operand(0).type();
    CType to = e.type();
    return switch (e.kind()) {
      case INTEGRAL_TO_BOOLEAN,
          FLOATING_TO_BOOLEAN,
          FIXED_POINT_TO_BOOLEAN,
          POINTER_TO_BOOLEAN,
          MEMBER_POINTER_TO_BOOLEAN,
          INTEGRAL_COMPLEX_TO_BOOLEAN,
          FLOATING_COMPLEX_TO_BOOLEAN ->
          Value.truth(to, isTrue(value, from));
      case INTEGRAL_CAST,
          INTEGRAL_TO_FLOATING,
          FLOATING_TO_INTEGRAL,
          FLOATING_CAST,
          MATRIX_CAST,
          INTEGRAL_COMPLEX_CAST,
          FLOATING_COMPLEX_CAST,
          INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX,
          FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX ->
          number(e, value, from, to);
      case FIXED_POINT_CAST,
          INTEGRAL_TO_FIXED_POINT,
          FIXED_POINT_TO_INTEGRAL,
          FIXED_POINT_TO_FLOATING,
          FLOATING_TO_FIXED_POINT ->
          FixedPoints.convert(state, value, from, to);
      case BOOLEAN_TO_SIGNED_INTEGRAL -> Value.of(value.bits().signExtend(Types.width(to)));
      case VECTOR_SPLAT -> Value.of(Collections.nCopies(Types.laneCount(to), value));
      case INTEGRAL_REAL_TO_COMPLEX, FLOATING_REAL_TO_COMPLEX ->
          Value.complex(value, Scalars.zero(from));
      case INTEGRAL_COMPLEX_TO_REAL, FLOATING_COMPLEX_TO_REAL -> value.lanes().get(0);
      case INTEGRAL_TO_POINTER -> toPointer(value, from, to);
      case POINTER_TO_INTEGRAL -> toInteger((Pointer) value, from, to);
      case BIT_CAST ->
          to instanceof CPointer pointer
              ? repoint((Pointer) value, from, pointer)
              : sameBits(value, from, to);
      case LVALUE_BIT_CAST -> {
        checkNotStrict(from, to);
        yield value;
      }
      case DERIVED_TO_BASE, UNCHECKED_DERIVED_TO_BASE, BASE_TO_DERIVED ->
          alongHierarchy((Pointer) value, from, to);
      case BASE_TO_DERIVED_MEMBER_POINTER, DERIVED_TO_BASE_MEMBER_POINTER ->
          memberPointer((MemberPointer) value, (CMemberPointer) to);
      case REINTERPRET_MEMBER_POINTER -> throw reinterprets(from, to);
      case ADDRESS_SPACE_CONVERSION -> {
        if (e.isObject() || !((Pointer) value).isNull(from)) {
          throw unsupported(e);
        }
        yield Scalars.zero(to);
      }
      default -> throw unsupported(e);
    };
  }

  private static Failure unsupported(Expr.Cast e) {
    return new Failure(
        Kind.UNSUPPORTED,
        "the conversion from '%s' to '%s' is up to the target",
        e.operand(0).type(),
        e.type());
  }

  private boolean isTrue(Value value, CType type) {
    if (value instanceof Value.Lanes) {
      return value.lanes().stream().anyMatch(part -> isTrue(part, Types.lane(type)));
    } else if (value instanceof Pointer pointer) {
      return addresses.isTrue(pointer, type);
    } else if (value instanceof MemberPointer member) {
      return !member.isNull();
    }
    return value instanceof Value.Real ? !value.real().isZero() : !value.bits().isZero();
  }

  private Value number(Expr.Cast e, Value value, CType from, CType to) {
    if (value instanceof Value.Lanes) {
      return Value.of(
          value.lanes().stream()
              .map(lane -> number(e, lane, Types.lane(from), Types.lane(to)))
              .toList());
    } else if (value instanceof Pointer
        && to instanceof CIntegral
        && Types.width(to) == Types.width(from)) {
      return value;
    } else if (value instanceof Value.Real) {
      return to instanceof CFloat goal
          ? Value.of(withFormat(value.real(), goal.format()))
          : Value.of(truncate(e, value.real(), to));
    }
    ApInt bits = value.bits();
    if (to instanceof CFloat goal) {
      return Value.of(
          Types.isSigned(from)
              ? ApFloat.fromSigned(goal.format(), bits)
              : ApFloat.fromUnsigned(goal.format(), bits));
    }
    ApInt result = Scalars.resize(bits, from, Types.width(to));
    if (state.strict
        && state.options.cxx
        && to instanceof CEnum type
        && !type.hasFixedUnderlyingType()
        && !type.isInRange(Types.exact(bits, from))) {
      throw outOfRange(Types.exact(bits, from), to);
    }
    return Value.of(result);
  }

  private static ApFloat withFormat(ApFloat value, FloatFormat format) {
    return value.format() == format ? value : value.convert(format);
  }

  /** Out of range, Clang's initializers saturate, and take a NaN for zero. */
  private ApInt truncate(Expr.Cast e, ApFloat value, CType to) {
    int width = Types.width(to);
    Rounded<ApInt> result =
        Types.isSigned(to)
            ? value.toSigned(width, Rounding.TOWARD_ZERO)
            : value.toUnsigned(width, Rounding.TOWARD_ZERO);
    if (result.status().isInvalid()) {
      Failure failure = outOfRange(value, to);
      if (e.isImplicit()) {
        state.undefined(failure);
      } else {
        state.undefinedSilently(failure);
      }
    }
    return result.value();
  }

  private Pointer toPointer(Value value, CType from, CType to) {
    checkNotStrict(from, to);
    if (value instanceof Pointer pointer && from.size() == to.size()) {
      return pointer;
    }
    return new Pointer(null, Scalars.resize(value.bits(), from, Types.width(to)).word(0));
  }

  private Value toInteger(Pointer pointer, CType from, CType to) {
    checkNotStrict(from, to);
    if (pointer.region() == null) {
      return Value.of(ApInt.ofUnsigned(Types.width(to), pointer.offset()));
    } else if (Types.width(to) != Types.width(from)) {
      throw new Failure(
          Kind.UNKNOWN_ADDRESS,
          "%s is constant only in an integer as wide as a pointer, not in '%s'",
          pointer,
          to);
    }
    return pointer;
  }

  private Pointer repoint(Pointer pointer, CType from, CPointer to) {
    if (!(to.pointee() instanceof CVoid) && !(!state.options.cxx && pointer.isNull(from))) {
      checkNotStrict(from, to);
    }
    return pointer;
  }

  private Value sameBits(Value value, CType from, CType to) {
    Contents buffer = new Contents(Math.max(from.size(), to.size()), false, state.meter);
    Scalars.write(buffer, 0, from, value instanceof Pointer ? Value.of(value.bits()) : value);
    Value result = Scalars.read(buffer, 0, to);
    buffer.free();
    if (result == null) {
      throw new Failure(
          Kind.UNINITIALIZED, "'%s' would take bits from the padding of '%s'", to, from);
    }
    return result;
  }

  private Pointer alongHierarchy(Pointer pointer, CType from, CType to) {
    if (from instanceof CPointer source && to instanceof CPointer goal) {
      return pointer.isNull(from)
          ? pointer
          : alongHierarchy(pointer, source.pointee(), goal.pointee());
    }
    return addresses.rebase(pointer, (CRecord) from, (CRecord) to);
  }

  private static MemberPointer memberPointer(MemberPointer member, CMemberPointer to) {
    if (!member.isNull()
        && !member.owner().equals(to.owner())
        && to.owner().pathsTo(member.owner()).size() + member.owner().pathsTo(to.owner()).size()
            != 1) {
      throw new Failure(
          Kind.INVALID_CAST,
          "%s is not a member of '%s', of a base or of a derived class",
          member,
          to.owner());
    }
    return member;
  }

  private void checkNotStrict(CType from, CType to) {
    if (state.strict) {
      throw reinterprets(from, to);
    }
  }

  static Failure outOfRange(Object value, CType type) {
    return new Failure(Kind.OUT_OF_RANGE, "%s is outside the range of '%s'", value, type);
  }

  private static Failure reinterprets(CType from, CType to) {
    return new Failure(
        Kind.INVALID_CAST, "the cast from '%s' to '%s' reinterprets its operand", from, to);
  }
}
