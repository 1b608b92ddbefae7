package org.constir.text;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.constir.internal.Names;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.Traversal;

/** Draws constants for Graphviz. It is thread-safe. */
public final class DotWriter {
  private static final int LONGEST_LABEL = 60;

  private final Consumer<String> out;
  private int nodes;

  private DotWriter(Consumer<String> out) {
    this.out = out;
  }

  /** Returns the graph of one constant, as {@link #toDot(Map)} does but with no caption. */
  public static String toDot(Constant constant) {
    StringBuilder text = new StringBuilder();
    new DotWriter(text::append).graph(List.of(constant), List.of());
    return text.toString();
  }

  /**
   * Returns a graph in the DOT language, with each distinct node once and its operands below it,
   * from left to right. It takes time linear in the size of the graph.
   *
   * @param roots the constants, each under a caption, which may be any text
   */
  public static String toDot(Map<String, ? extends Constant> roots) {
    StringBuilder text = new StringBuilder();
    write(roots, text::append);
    return text.toString();
  }

  /** Passes on what {@link #toDot(Map)} returns, a piece at a time, without holding all of it. */
  public static void write(Map<String, ? extends Constant> roots, Consumer<String> sink) {
    new DotWriter(sink).graph(List.copyOf(roots.values()), List.copyOf(roots.keySet()));
  }

  private void graph(List<Constant> roots, List<String> captions) {
    out.accept("digraph constants {\n  ordering=out;\n  node [fontname=\"monospace\"];\n");
    Traversal<Integer> drawing =
        Traversal.of(
            (node, operands) ->
                draw(label(node), node.operandCount() == 0 ? "box" : "ellipse", operands));
    for (int i = 0; i < roots.size(); i++) {
      int root = drawing.apply(roots.get(i));
      if (i < captions.size()) {
        draw(captions.get(i), "plaintext", List.of(root));
      }
    }
    out.accept("}\n");
  }

  private int draw(String label, String shape, List<Integer> operands) {
    int id = nodes++;
    out.accept("  n" + id + " [shape=" + shape + ", label=\"" + escape(label) + "\"];\n");
    operands.forEach(operand -> out.accept("  n" + id + " -> n" + operand + ";\n"));
    return id;
  }

  private static String label(Constant node) {
    if (node.operandCount() == 0) {
      return shorten(node.toString());
    }
    StringJoiner head = new StringJoiner(" ");
    if (node instanceof ConstantExpr expression) {
      head.add(expression.opcode().mnemonic());
      ConstantExprKeyType key = ConstantExprKeyType.of(expression);
      if (key.flags() != Flags.NONE) {
        head.add(key.flags().toString());
      }
      key.constraint().ifPresent(constraint -> head.add(constraint.toString()));
      key.inRange().ifPresent(range -> head.add(range.toString()));
      if (node instanceof GetElementPtrConstantExpr gep) {
        head.add(gep.sourceElementType().toString());
      } else if (!key.indices().isEmpty()) {
        head.add(key.indices().toString());
      }
    } else if (node instanceof BlockAddress block) {
      head.add("blockaddress").add(Names.spell('%', block.label()));
    } else {
      head.add(node instanceof ConstantPtrAuth ? "ptrauth" : Ascii.toLowerCase(node.kind().name()));
    }
    return shorten(head.toString()) + "\n" + shorten(node.type().toString());
  }

  private static String shorten(String text) {
    return Ascii.truncate(text, LONGEST_LABEL, "...");
  }

  /** Graphviz gives a meaning to backslashes and to HTML's entities, even within quotes. */
  private static String escape(String text) {
    String escaped =
        text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;").replace("\n", "\\n");
    return CharMatcher.javaIsoControl().replaceFrom(escaped, ' ');
  }
}
