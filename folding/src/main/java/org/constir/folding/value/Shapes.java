package org.constir.folding.value;

import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.Nodes.flagsOf;
import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.opcodeOf;

import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.ir.Nodes;
import org.constir.ir.Opcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Recognises the common shapes of an expression. A poison lane of a literal fits any number. */
public final class Shapes {
  private Shapes() {}

  /** Returns the operation that a node stands for, if it is an expression. */
  public static @Nullable ConstantExprKeyType operation(Constant node) {
    return Literals.isExpression(kindOf(node)) ? ConstantExprKeyType.of((ConstantExpr) node) : null;
  }

  public static boolean is(Constant node, Opcode opcode) {
    return opcodeOf(node) == opcode;
  }

  /** Returns whether a node is an operation that makes at least these promises. */
  public static boolean is(Constant node, Opcode opcode, Flags flags) {
    return opcodeOf(node) == opcode && flagsOf(node).contains(flags);
  }

  /** Returns whether the first two operands of an operation may change places. */
  public static boolean isCommutative(Opcode opcode) {
    return opcode instanceof BinaryOpcode binary
        ? binary.isCommutative()
        : opcode instanceof Intrinsic intrinsic && intrinsic.isCommutative();
  }

  /** Returns the integer that is in every lane that is not poison. */
  public static @Nullable ApInt number(Constant node) {
    Constant lane = node instanceof ConstantVector ? repeatedLane(node) : node;
    return lane == null ? null : Literals.integer(lane);
  }

  /** Returns the scalar that is in every lane of a vector that is not poison. */
  @DontInline
  public static @Nullable Constant repeatedLane(Constant vector) {
    if (!(vector instanceof ConstantVector)) {
      return vector.splatValue().orElse(null);
    }
    Constant repeated = null;
    for (int i = 0; i < vector.operandCount(); i++) {
      Constant lane = vector.operand(i);
      if (!(lane instanceof PoisonValue)) {
        if (repeated != null && repeated != lane) {
          return null;
        }
        repeated = lane;
      }
    }
    return repeated;
  }

  /** Returns whether a node is zero or null. */
  public static boolean isZero(Constant node) {
    Constant lane = node instanceof ConstantVector ? repeatedLane(node) : node;
    return lane != null && Literals.isZero(lane);
  }

  public static boolean isAllOnes(Constant node) {
    ApInt number = number(node);
    return number != null && number.isAllOnes();
  }

  /** Returns x for {@code xor x, -1}. */
  public static @Nullable Constant complemented(Constant node) {
    return is(node, XOR) && isAllOnes(node.operand(1)) ? node.operand(0) : null;
  }

  /** Returns whether a node is a literal, or a vector of literals. */
  public static boolean isLiteral(Constant node) {
    return !Nodes.hasPlaceholder(node) && !Literals.isSymbolic(node);
  }

  /** Is {@link Constant#isUndefOrPoison}, without a virtual call. */
  public static boolean isUndefOrPoison(Constant node) {
    return node instanceof UndefValue || node instanceof PoisonValue;
  }

  /** Returns whether a node is undef, or a vector with an undef lane. */
  public static boolean hasUndefLane(Constant node) {
    if (node instanceof ConstantVector vector) {
      for (int lane = 0; lane < vector.operandCount(); lane++) {
        if (vector.operand(lane) instanceof UndefValue) {
          return true;
        }
      }
    }
    return node instanceof UndefValue;
  }

  /** Returns whether a type is {@code i1} or a vector of it. */
  public static boolean isBoolean(Type type) {
    return type.scalarType() == IntegerType.I1;
  }

  /** Returns whether a type is an integer, a pointer, or a vector of either. */
  public static boolean hasBits(Type type) {
    Type scalar = type.scalarType();
    return scalar instanceof IntegerType || scalar instanceof PointerType;
  }

  /** Returns whether two types are scalars, or vectors of as many lanes. */
  public static boolean haveSameLanes(Type a, Type b) {
    return a instanceof VectorType x
        ? b instanceof VectorType y && x.length() == y.length() && x.isScalable() == y.isScalable()
        : !(b instanceof VectorType);
  }

  /** Returns whether each lane of a result depends on that lane of the operands alone. */
  public static boolean isLanewise(ConstantExprKeyType operation) {
    return switch (operation.kind()) {
      case BINARY, COMPARE, FNEG, SELECT, GET_ELEMENT_PTR -> true;
      case CAST -> haveSameLanes(operation.type(), operation.operand(0).type());
      case INTRINSIC -> isIntegerArithmetic((Intrinsic) operation.opcode());
      default -> false;
    };
  }

  /**
   * Returns whether an intrinsic maps integers to an integer lane by lane, and poison to poison.
   */
  public static boolean isIntegerArithmetic(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS, SMIN, SMAX, UMIN, UMAX, SCMP, UCMP, CTPOP, CTLZ, CTTZ, BSWAP, BITREVERSE -> true;
      case FSHL, FSHR, SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT, USHL_SAT, SSHL_SAT, PTRMASK -> true;
      default -> false;
    };
  }
}
