package org.constir.ir;

import static java.util.Comparator.comparingLong;
import static java.util.Comparator.naturalOrder;
import static org.constir.ir.Nodes.kindOf;
import static org.constir.ir.Nodes.typeOf;

import com.google.common.collect.Comparators;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.constir.internal.DontInline;
import org.constir.internal.Names;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.FunctionType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;

/** {@link Constant#ORDER}: two nodes differ in what they hold themselves, or else in an operand. */
final class ConstantOrder implements Comparator<Constant> {
  /** Above this height the hash decides, so that comparing two long chains walks neither. */
  private static final int READABLE_HEIGHT = 3;

  private record Pair(Constant left, Constant right) {}

  @Override
  public int compare(Constant left, Constant right) {
    int order = left == right ? 0 : compareHeads(left, right);
    return order != 0 || left == right ? order : compareOperands(left, right);
  }

  @DontInline
  private static int compareOperands(Constant left, Constant right) {
    Deque<Pair> pending = new ArrayDeque<>();
    // Only constants of two contexts can be alike and not the same, and so meet again.
    Set<Pair> seen = new HashSet<>();
    pushOperands(pending, left, right);
    while (!pending.isEmpty()) {
      Pair pair = pending.pop();
      int order = compareHeads(pair.left, pair.right);
      if (order != 0) {
        return order;
      } else if (seen.add(pair)) {
        pushOperands(pending, pair.left, pair.right);
      }
    }
    return 0;
  }

  private static void pushOperands(Deque<Pair> pending, Constant left, Constant right) {
    for (int i = Nodes.operandCount(left) - 1; i >= 0; i--) {
      if (left.operand(i) != right.operand(i)) {
        pending.push(new Pair(left.operand(i), right.operand(i)));
      }
    }
  }

  /** Compares everything but the operands themselves. */
  @DontInline
  private static int compareHeads(Constant left, Constant right) {
    int order = family(left).compareTo(family(right));
    order = order != 0 ? order : Integer.compare(height(left), height(right));
    if (order == 0 && height(left) > READABLE_HEIGHT) {
      order = Integer.compare(left.hashCode(), right.hashCode());
    }
    order = order != 0 ? order : Names.compare(name(left), name(right));
    order = order != 0 ? order : kindOf(left).compareTo(kindOf(right));
    order = order != 0 ? order : compareTypes(typeOf(left), typeOf(right));
    order =
        order != 0 ? order : Integer.compare(Nodes.operandCount(left), Nodes.operandCount(right));
    return order != 0 ? order : compareFields(left, right);
  }

  /** Returns the first of the kinds that sort together with this node's. */
  private static ConstantKind family(Constant node) {
    return node instanceof GlobalNode
        ? ConstantKind.VARIABLE
        : kindOf(node).compareTo(ConstantKind.CAST) < 0 ? kindOf(node) : ConstantKind.CAST;
  }

  private static int height(Constant node) {
    return Short.toUnsignedInt(Node.of(node).summary) >> 1;
  }

  private static String name(Constant node) {
    if (node instanceof GlobalNode global) {
      return global.name();
    } else if (node instanceof Placeholder placeholder) {
      return placeholder.name();
    }
    return node instanceof BlockAddress block ? block.label() : "";
  }

  /** The nodes have one kind and one type. */
  @DontInline
  private static int compareFields(Constant left, Constant right) {
    return switch (kindOf(left)) {
      case INTEGER -> compareIntegers(((ConstantInt) left).value(), ((ConstantInt) right).value());
      case FLOAT ->
          compareFloats(
              ((ConstantFP) left).value().toBits(), ((ConstantFP) right).value().toBits());
      case DATA -> compareData((ConstantData) left, (ConstantData) right);
      default ->
          left instanceof ConstantExpr expression
              ? compareOperations(expression, (ConstantExpr) right)
              : 0;
    };
  }

  /** As they are printed: with a sign, but for false and true. */
  private static int compareIntegers(ApInt left, ApInt right) {
    return left.width() == 1 ? left.compareUnsigned(right) : left.compareSigned(right);
  }

  /** IEEE 754's totalOrder. */
  private static int compareFloats(ApInt left, ApInt right) {
    return left.isNegative() && right.isNegative()
        ? right.compareSigned(left)
        : left.compareSigned(right);
  }

  /** By the bits of the first element that differs, which sorts text alphabetically. */
  private static int compareData(ConstantData left, ConstantData right) {
    int order = 0;
    for (int i = 0; order == 0 && i < left.length(); i++) {
      order = Long.compareUnsigned(left.bitsAt(i), right.bitsAt(i));
    }
    return order;
  }

  private static int compareOperations(ConstantExpr left, ConstantExpr right) {
    if (left.opcode() != right.opcode()) {
      return left.opcode().mnemonic().compareTo(right.opcode().mnemonic());
    } else if (left.flags() != right.flags()) {
      return Integer.compare(left.flags().code, right.flags().code);
    } else if (left instanceof IntrinsicConstantExpr call) {
      return String.valueOf(call.constraint)
          .compareTo(String.valueOf(((IntrinsicConstantExpr) right).constraint));
    } else if (left instanceof IndexedNode indexed) {
      return Comparators.<Integer, Integer>lexicographical(naturalOrder())
          .compare(indexed.indices, ((IndexedNode) right).indices);
    } else if (left instanceof GetElementPtrConstantExpr gep) {
      GetElementPtrConstantExpr other = (GetElementPtrConstantExpr) right;
      int order = compareTypes(gep.sourceElementType(), other.sourceElementType());
      return order != 0
          ? order
          : Comparators.emptiesFirst(comparingLong(InRange::start).thenComparingLong(InRange::end))
              .compare(gep.inRange(), other.inRange());
    }
    return 0;
  }

  private static int compareTypes(Type left, Type right) {
    if (left == right) {
      return 0;
    }
    int order = Names.compare(shape(left), shape(right));
    return order != 0
        ? order
        : Comparators.lexicographical(ConstantOrder::compareTypes)
            .compare(left.parts(), right.parts());
  }

  /** Spells all of a type but its parts. A type's own text hides a body, and may be cut short. */
  private static String shape(Type type) {
    if (type instanceof StructType struct) {
      return "{" + struct.name().orElse("") + " " + struct.isPacked() + " " + struct.isOpaque();
    } else if (type instanceof ArrayType array) {
      return "[" + array.length();
    } else if (type instanceof FunctionType function) {
      return "(" + function.isVariadic();
    }
    return type instanceof TargetExtensionType target
        ? "target " + target.name() + " " + target.integerParameters()
        : type.toString();
  }
}
