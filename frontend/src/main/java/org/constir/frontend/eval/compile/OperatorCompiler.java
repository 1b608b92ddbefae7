package org.constir.frontend.eval.compile;

import java.util.List;
import java.util.Optional;
import org.constir.frontend.ast.BinaryOperator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Order;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk.Label;
import org.constir.frontend.eval.code.Chunk.Span;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.memory.BitCast;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Chooses the instructions for operators and casts: a typed one if there is one. */
record OperatorCompiler(Options options, Assembler out, ExprCompiler expressions) {

  void unary(Expr.Unary e) {
    UnaryOperator operator = e.operator();
    if (operator == UnaryOperator.ADDRESS_OF) {
      expressions.unread(e.operand(0));
    } else if (operator == UnaryOperator.DEREFERENCE) {
      expressions.compile(e.operand(0));
    } else if (operator == UnaryOperator.NOT) {
      typed(e, Opcode.NOT, e.type(), 0);
    } else if (isWord(e.type())) {
      typed(e, operator == UnaryOperator.NEGATE ? Opcode.NEG : Opcode.COMPLEMENT, e.type(), 0);
    } else if (isHardwareFloat(e.type())) {
      typed(e, Opcode.FNEG, e.type(), 0);
    } else {
      expressions.general(e, Opcode.UNARY);
    }
  }

  void binary(Expr.Binary e) {
    BinaryOperator operator = e.operator();
    CType left = e.operand(0).type();
    CType right = e.operand(1).type();
    if (operator == BinaryOperator.COMMA) {
      expressions.effects(e.operand(0));
      expressions.compile(e.operand(1));
    } else if (operator == BinaryOperator.LOGICAL_AND || operator == BinaryOperator.LOGICAL_OR) {
      shortCircuit(e);
    } else if (operator.isComparison() && left instanceof CPointer) {
      typed(e, Opcode.PCMP, left, Order.satisfying(operator));
    } else if (operator.isComparison() && isWord(left) && isWord(right)) {
      typed(e, Opcode.CMP, left, Order.satisfying(operator));
    } else if (isWord(left) && isWord(right)) {
      typed(e, integerOpcode(operator), left, 0);
    } else if (isHardwareFloat(left) && isHardwareFloat(right)) {
      int orders = operator.isComparison() ? Order.satisfying(operator) : 0;
      typed(e, floatOpcode(operator), left, orders);
    } else if (left instanceof CPointer
        && isWord(right)
        && Types.stride(left) <= Integer.MAX_VALUE) {
      int sign = operator == BinaryOperator.ADD ? 1 : -1;
      typed(e, Opcode.INDEX, right, sign * (int) Types.stride(left));
    } else if (right instanceof CPointer
        && Types.stride(left) > 0
        && Types.stride(left) <= Integer.MAX_VALUE) {
      typed(e, Opcode.PDIFF, e.type(), (int) Types.stride(left));
    } else {
      expressions.general(e, Opcode.BINARY);
    }
  }

  private void shortCircuit(Expr.Binary e) {
    boolean decisive = e.operator() == BinaryOperator.LOGICAL_OR;
    Label decided = new Label();
    Label end = new Label();
    expressions.value(e.operand(0));
    out.jump(e, decisive ? Opcode.JUMP_IF : Opcode.JUMP_UNLESS, decided);
    expressions.value(e.operand(1));
    out.jump(e, Opcode.JUMP, end);
    out.bind(decided);
    out.emit(e, Opcode.CONST, e.type(), decisive ? 1 : 0, null);
    out.bind(end);
  }

  private static Opcode integerOpcode(BinaryOperator operator) {
    return switch (operator) {
      case ADD -> Opcode.ADD;
      case SUBTRACT -> Opcode.SUB;
      case MULTIPLY -> Opcode.MUL;
      case DIVIDE -> Opcode.DIV;
      case REMAINDER -> Opcode.REM;
      case SHIFT_LEFT -> Opcode.SHL;
      case SHIFT_RIGHT -> Opcode.SHR;
      case AND -> Opcode.AND;
      case OR -> Opcode.OR;
      default -> Opcode.XOR;
    };
  }

  private static Opcode floatOpcode(BinaryOperator operator) {
    return switch (operator) {
      case ADD -> Opcode.FADD;
      case SUBTRACT -> Opcode.FSUB;
      case MULTIPLY -> Opcode.FMUL;
      case DIVIDE -> Opcode.FDIV;
      default -> Opcode.FCMP;
    };
  }

  void cast(Expr.Cast e) {
    Expr operand = e.operand(0);
    switch (e.kind()) {
      case LVALUE_TO_RVALUE -> expressions.read(e, operand);
      case LVALUE_TO_RVALUE_BIT_CAST -> bitCast(e);
      case NO_OP, FUNCTION_TO_POINTER_DECAY, NON_ATOMIC_TO_ATOMIC -> expressions.compile(operand);
      case ATOMIC_TO_NON_ATOMIC -> fromAtomic(e);
      case ARRAY_TO_POINTER_DECAY -> typed(e, Opcode.DECAY, null, 0);
      case TO_VOID -> {
        expressions.effects(operand);
        out.emit(e, Opcode.CONST);
      }
      case NULL_TO_POINTER, NULL_TO_MEMBER_POINTER -> {
        expressions.effects(operand);
        expressions.push(e, Scalars.zero(e.type()));
      }
      case TO_UNION -> toUnion(e);
      case DERIVED_TO_BASE -> toBase(e);
      default -> convert(e, operand.type(), e.type());
    }
  }

  private void convert(Expr.Cast e, CType from, CType to) {
    CastKind kind = e.kind();
    if (kind == CastKind.INTEGRAL_TO_BOOLEAN || kind == CastKind.POINTER_TO_BOOLEAN) {
      if (e.operand(0).type() instanceof CInteger && isTruthValue(e.operand(0))) {
        expressions.compile(e.operand(0));
      } else if (isWord(from) || (from instanceof CPointer && Types.nullAddress(from) == 0)) {
        typed(e, isWord(from) ? Opcode.TEST : Opcode.PTEST, from, 0);
      } else {
        expressions.general(e, Opcode.CAST);
      }
    } else if (kind == CastKind.INTEGRAL_CAST
        && isWord(from)
        && isWord(to)
        && !(options.cxx && to instanceof CEnum)) {
      typed(e, Opcode.RESIZE, to, 0);
    } else if (kind == CastKind.INTEGRAL_TO_FLOATING && isWord(from) && isHardwareFloat(to)) {
      typed(e, Opcode.TO_FLOAT, from, (int) to.size());
    } else if (kind == CastKind.FLOATING_TO_INTEGRAL && isHardwareFloat(from) && isWord(to)) {
      typed(e, Opcode.TO_INT, to, (int) from.size());
    } else if (kind == CastKind.FLOATING_CAST
        && isHardwareFloat(from)
        && isHardwareFloat(to)
        && from.size() != to.size()) {
      typed(e, Opcode.FRESIZE, to, 0);
    } else {
      expressions.general(e, Opcode.CAST);
    }
  }

  /** In C these have type int, but their values already are those of bool. */
  private static boolean isTruthValue(Expr e) {
    if (e instanceof Expr.Binary binary) {
      BinaryOperator operator = binary.operator();
      return operator.isComparison()
          || operator == BinaryOperator.LOGICAL_AND
          || operator == BinaryOperator.LOGICAL_OR;
    }
    return e instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NOT;
  }

  private void bitCast(Expr.Cast e) {
    Expr operand = e.operand(0);
    if (!BitCast.isAllowed(e.type()) || !BitCast.isAllowed(operand.type())) {
      expressions.fail(
          e,
          new Failure(
              Kind.INVALID_CAST,
              "a bit cast from '%s' to '%s' involves a pointer, a union or a volatile",
              operand.type(),
              e.type()));
      return;
    }
    expressions.inMemory(
        e,
        () -> {
          expressions.compile(operand);
          out.emit(e, Opcode.BIT_CAST);
        });
  }

  private void fromAtomic(Expr.Cast e) {
    expressions.value(e.operand(0));
    if (ExprCompiler.buildsInPlace(e)) {
      out.emit(e, Opcode.COPY, null, 0, e.type());
    }
  }

  private void toUnion(Expr.Cast e) {
    CType type = e.operand(0).type().unqualified();
    CField member =
        ((CRecord) e.type())
            .fields().stream()
                .filter(
                    field -> !field.isUnnamedBitField() && field.type().unqualified().equals(type))
                .findFirst()
                .orElseThrow();
    out.emit(e, Opcode.ZERO, null, 0, Span.of(e));
    expressions.value(e.operand(0));
    out.emit(
        e,
        Opcode.SCATTER,
        type,
        0,
        List.of(new Expr.InitList.Step(type, member.offset(), 1, Optional.of(member))));
  }

  private void toBase(Expr.Cast e) {
    if (!ExprCompiler.buildsInPlace(e)) {
      expressions.general(e, Opcode.CAST);
      return;
    }
    expressions.value(e.operand(0));
    out.emit(e, Opcode.PART, null, 0, ((CRecord) e.operand(0).type()).offsetOf((CRecord) e.type()));
    out.emit(e, Opcode.COPY, null, 0, e.type());
  }

  private void typed(Expr e, Opcode opcode, @Nullable CType type, int operand) {
    e.children().forEach(child -> expressions.value((Expr) child));
    out.emit(e, opcode, type, operand, e);
  }

  private static boolean isWord(CType type) {
    return type instanceof CIntegral && Types.isUnboxed(type);
  }

  private static boolean isHardwareFloat(CType type) {
    return type instanceof CFloat && Types.isUnboxed(type);
  }
}
