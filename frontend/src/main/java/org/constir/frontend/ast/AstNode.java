package org.constir.frontend.ast;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.stream.Stream;

/** An immutable expression or statement, equal only to itself. Trees may share nodes. */
public abstract sealed class AstNode permits Expr, Stmt {
  private final SourcePosition position;
  private final List<AstNode> children;

  AstNode(SourcePosition position, List<? extends AstNode> children) {
    this.position = position;
    // A vast table must stay packed.
    this.children = children instanceof InitRuns view ? view : List.copyOf(children);
  }

  /** Returns where the node was written. */
  public final SourcePosition position() {
    return position;
  }

  /** Returns the nodes directly below this one, in the order that its class describes. */
  public final List<AstNode> children() {
    return children;
  }

  /** Returns the child at {@code index}, which must be an expression. */
  public final Expr operand(int index) {
    return (Expr) children.get(index);
  }

  /** Returns this node and all below it, each once, parents first. Depth costs no Java stack. */
  public final Stream<AstNode> walk() {
    return Streams.stream(Traverser.forGraph(AstNode::children).depthFirstPreOrder(this));
  }
}
