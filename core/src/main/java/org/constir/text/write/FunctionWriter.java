package org.constir.text.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.constir.internal.Names;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.Intrinsic;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.text.syntax.Spellings;

/** Writes a constant as a function of one block, with a line for each operation. */
public final class FunctionWriter {
  private FunctionWriter() {}

  public static String write(String name, Constant root) {
    List<Placeholder> parameters = Spellings.placeholdersIn(root);
    BlockWriter block = new BlockWriter(parameters, List.of(root), /* exact= */ true);
    String list = parameters.stream().map(block::emit).collect(joining(", ", "(", ") "));
    List<Constant> nodes = new ArrayList<>();
    Traversal.forEachNode(root, nodes::add);
    return "define "
        + root.type().toLlvm()
        + " "
        + Names.spell('@', name)
        + list
        + (isStrict(nodes) ? "strictfp " : "")
        + block.finish(root)
        + "\n";
  }

  /**
   * Returns whether a function of these nodes is {@code strictfp}, as LLVM asks of one with
   * constrained operations. That would change what a plain one beside them means.
   */
  static boolean isStrict(Collection<Constant> nodes) {
    boolean constrained = false;
    for (Constant node : nodes) {
      if (node instanceof ConstantExpr operation) {
        if (operation.opcode() == Intrinsic.EXPERIMENTAL_CONSTRAINED) {
          constrained = true;
        } else if (FloatEnvironment.affects(ConstantExprKeyType.of(operation))) {
          return false;
        }
      }
    }
    return constrained;
  }
}
