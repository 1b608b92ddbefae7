package org.constir.folding.analysis;

import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.constir.folding.KnownBits;
import org.constir.folding.address.GepCursor;
import org.constir.folding.address.Globals;
import org.constir.folding.arithmetic.IntegerArithmetic;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.Nodes;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The known bits that the default folder uses. It is quicker and weaker than {@link Analysis}, and
 * takes no notice of flags and facts, so that the default answers stay LLVM's.
 */
public final class BitAnalysis {
  /** How far a rule looks down, so that folding a long chain stays linear. */
  private static final int SHALLOW_DEPTH = 6;

  private BitAnalysis() {}

  public static KnownBits exhaustive(Rules rules, Constant value) {
    return Traversal.<KnownBits>withShortcut(
            node -> outright(rules, node, SHALLOW_DEPTH),
            (node, operands) -> fromOperands(rules.layout(), node, operands))
        .apply(value);
  }

  public static KnownBits shallow(Rules rules, Constant value) {
    return toDepth(rules, value, SHALLOW_DEPTH);
  }

  @DontInline
  private static KnownBits toDepth(Rules rules, Constant node, int depth) {
    KnownBits known = outright(rules, node, depth);
    if (known != null || depth == 0) {
      return known != null ? known : KnownBits.unknown(width(rules.layout(), node));
    }
    List<KnownBits> operands = new ArrayList<>(Nodes.operandCount(node));
    for (int i = 0; i < Nodes.operandCount(node); i++) {
      operands.add(toDepth(rules, node.operand(i), depth - 1));
    }
    return fromOperands(rules.layout(), node, operands);
  }

  /** Returns the bits of a node whose operands do not matter, and null for any other. */
  @DontInline
  private static @Nullable KnownBits outright(Rules rules, Constant node, int depth) {
    if (node instanceof ConstantInt n) {
      return KnownBits.of(n.value());
    }
    int width = width(rules.layout(), node);
    if (Literals.isZero(node)) {
      return KnownBits.of(ApInt.zero(width));
    } else if (node instanceof ConstantData data && hasBits(node)) {
      return IntStream.range(0, data.length())
          .mapToObj(i -> KnownBits.of(ApInt.of(width, data.bitsAt(i))))
          .reduce(KnownBits::inCommonWith)
          .orElseThrow();
    } else if (node instanceof GlobalValue global) {
      Constant aliasee =
          node instanceof GlobalAlias ? rules.module().finalDefinition(global) : null;
      if (aliasee != null && depth > 0) {
        return toDepth(rules, aliasee, depth - 1);
      }
      ApInt belowAlignment = ApInt.of(width, Globals.alignment(rules.layout(), global) - 1);
      return new KnownBits(belowAlignment, ApInt.zero(width));
    }
    boolean followsOperands =
        switch (kindOf(node)) {
          case BINARY, CAST, SELECT, GET_ELEMENT_PTR, VECTOR, SPLAT, EXTRACT_ELEMENT ->
              hasBits(node);
          default -> false;
        };
    return followsOperands ? null : KnownBits.unknown(width);
  }

  @DontInline
  private static KnownBits fromOperands(
      DataLayout layout, Constant node, List<KnownBits> operands) {
    KnownBits first = operands.get(0);
    int width = width(layout, node);
    return switch (kindOf(node)) {
      case BINARY -> binary(((BinaryConstantExpr) node).opcode(), first, operands.get(1));
      case CAST ->
          switch (((CastConstantExpr) node).opcode()) {
            case TRUNC, ZEXT, PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR ->
                first.zeroExtendOrTruncate(width);
            case SEXT -> first.signExtendOrTruncate(width);
            default -> KnownBits.unknown(width);
          };
      case SELECT -> operands.get(1).inCommonWith(operands.get(2));
      case GET_ELEMENT_PTR -> address(layout, (GetElementPtrConstantExpr) node, operands);
      case EXTRACT_ELEMENT -> first;
      default -> operands.stream().reduce(first, KnownBits::inCommonWith);
    };
  }

  @DontInline
  public static KnownBits binary(BinaryOpcode opcode, KnownBits a, KnownBits b) {
    KnownBits unknown = KnownBits.unknown(a.width());
    ApInt number = b.value().orElse(null);
    if ((opcode.isShift() || opcode.isIntegerDivision())
        && (number == null || !IntegerArithmetic.isDefinedFor(opcode, number))) {
      return unknown;
    }
    ApInt right = b.ones();
    return switch (opcode) {
      case ADD -> a.add(b);
      case SUB -> a.subtract(b);
      case MUL -> a.multiply(b);
      case AND -> a.and(b);
      case OR -> a.or(b);
      case XOR -> a.xor(b);
      case SHL -> a.shiftLeft((int) right.word(0));
      case LSHR -> a.shiftRightLogical((int) right.word(0));
      case ASHR -> a.shiftRightArithmetic((int) right.word(0));
      case UDIV -> right.isPowerOfTwo() ? a.shiftRightLogical(right.trailingZeros()) : unknown;
      case UREM ->
          right.isPowerOfTwo()
              ? a.and(KnownBits.of(ApInt.lowBitsSet(a.width(), right.trailingZeros())))
              : unknown;
      default -> unknown;
    };
  }

  private static KnownBits address(
      DataLayout layout, GetElementPtrConstantExpr gep, List<KnownBits> operands) {
    if (!layout.hasFixedSize(gep.sourceElementType())) {
      return KnownBits.unknown(operands.get(0).width());
    }
    int width = layout.indexWidth((PointerType) gep.type().scalarType());
    KnownBits sum = operands.get(0).zeroExtendOrTruncate(width);
    ApInt offset = GepCursor.knownOffset(layout, ConstantExprKeyType.of(gep), width);
    if (offset != null) {
      return withLowBits(operands.get(0), sum.add(KnownBits.of(offset)));
    }
    for (GepCursor step = new GepCursor(ConstantExprKeyType.of(gep)); step.next(); ) {
      if (step.isField()) {
        sum = sum.add(KnownBits.of(ApInt.of(width, step.fieldOffset(layout))));
      } else {
        KnownBits stride = KnownBits.of(ApInt.of(width, step.stride(layout)));
        sum = sum.add(operands.get(step.position()).signExtendOrTruncate(width).multiply(stride));
      }
    }
    return withLowBits(operands.get(0), sum);
  }

  private static KnownBits withLowBits(KnownBits all, KnownBits low) {
    return low.width() == all.width()
        ? low
        : new KnownBits(
            all.zeros().insertBits(0, low.zeros()), all.ones().insertBits(0, low.ones()));
  }

  private static boolean hasBits(Constant node) {
    Type scalar = typeOf(node).scalarType();
    return scalar instanceof IntegerType || scalar instanceof PointerType;
  }

  /** Any width does for other types, whose bits no rule reads. */
  private static int width(DataLayout layout, Constant node) {
    return hasBits(node) ? (int) layout.sizeInBits(typeOf(node).scalarType()) : 1;
  }
}
