package org.constir.text.syntax;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregateZero;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalValue;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.type.PointerType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Which of constir's nodes LLVM 22 has as constants. */
public final class LlvmConstants {
  private static final Set<String> SPIRV_WITHOUT_ZERO =
      Set.of("spirv.Image", "spirv.SignedImage", "spirv.Type", "spirv.Padding");

  private LlvmConstants() {}

  /** Applies the one typing rule that depends on the layout, and so is not the context's. */
  public static ConstantExprKeyType checkAgainst(DataLayout layout, ConstantExprKeyType key) {
    if (key.opcode() == CastOpcode.PTR_TO_ADDR) {
      Type address = addressType(key.operand(0), layout);
      checkArgument(key.type() == address, "ptrtoaddr gives %s here, not %s", address, key.type());
    }
    return key;
  }

  private static Type addressType(Constant pointer, DataLayout layout) {
    Type type = pointer.type();
    return type.withScalarType(layout.indexType((PointerType) type.scalarType()));
  }

  /** Returns what keeps a constant from being an initializer, such as {@code "mul"}, or null. */
  public static @Nullable String obstacle(Constant root, DataLayout layout) {
    if (root.type().isScalable() || !root.type().isSized()) {
      return "a value of type " + root.type();
    }
    List<String> found = new ArrayList<>();
    Traversal.forEachNode(
        root,
        node -> {
          String obstacle = found.isEmpty() ? obstacleIn(node, layout) : null;
          if (obstacle != null) {
            found.add(obstacle);
          }
        });
    return Iterables.getFirst(found, null);
  }

  private static @Nullable String obstacleIn(Constant node, DataLayout layout) {
    if (node instanceof Placeholder) {
      return "the placeholder " + ConstantPrinter.printValue(node);
    } else if (node instanceof ConstantAggregateZero
        && node.type() instanceof TargetExtensionType type
        && (!type.name().startsWith("spirv.") || SPIRV_WITHOUT_ZERO.contains(type.name()))) {
      return "a zero of type " + type;
    } else if (node instanceof ConstantPtrAuth signed) {
      Constant symbol = signed.deactivationSymbol();
      return symbol.isZero() || symbol instanceof GlobalValue
          ? null
          : "a ptrauth whose deactivation symbol is no global";
    }
    return node instanceof ConstantExpr expression ? obstacleIn(expression, layout) : null;
  }

  private static @Nullable String obstacleIn(ConstantExpr node, DataLayout layout) {
    return node.opcode() == CastOpcode.PTR_TO_ADDR
            && node.type() != addressType(node.operand(0), layout)
        ? "ptrtoaddr to " + node.type()
        : missingOperation(node);
  }

  /** Returns whether LLVM has a constant expression for a node's own operation. */
  public static boolean hasOperation(ConstantExpr node) {
    return missingOperation(node) == null;
  }

  private static @Nullable String missingOperation(ConstantExpr node) {
    Opcode opcode = node.opcode();
    if (!opcode.isLlvmConstant()) {
      return opcode.mnemonic();
    } else if (opcode == CastOpcode.TRUNC && node.flags() != Flags.NONE) {
      return "trunc " + node.flags();
    } else if (node instanceof GetElementPtrConstantExpr gep
        && gep.sourceElementType().isScalable()) {
      return "getelementptr over " + gep.sourceElementType();
    }
    return null;
  }
}
