package org.constir.frontend.eval.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.graph.Traverser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.frontend.ast.AstNode;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.InitRun;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Assembler;
import org.constir.frontend.eval.code.Chunk.Allocation;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.compile.Scopes.Scope;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Decides where the variables and temporaries of one chunk live. */
final class Locals {
  /** What a variable's slot holds. */
  enum Holding {
    VALUE,
    /** The address of an object that was made elsewhere: a referent or a composite argument. */
    ADDRESS,
    BLOCK
  }

  record Local(int slot, Holding holding) {}

  private final Assembler out;
  private final Scopes scopes;
  private final Map<Declaration, Local> variables = new HashMap<>();
  private final Set<Declaration> addressed = new HashSet<>();
  private final Set<Expr> extended = new HashSet<>();

  /** The variables whose initializers are being compiled, with their scopes. */
  private final Map<Declaration, Scope> initializing = new HashMap<>();

  Locals(Assembler out, Scopes scopes) {
    this.out = out;
    this.scopes = scopes;
  }

  /** Finds the variables that are used other than by reading and assigning them. */
  void findAddressed(AstNode body) {
    Traverser.<AstNode>forGraph(Locals::unpacked)
        .depthFirstPreOrder(body)
        .forEach(this::findAddressedChildren);
  }

  /** Returns the children but for packed literals, which hold no name and no temporary. */
  private static List<? extends AstNode> unpacked(AstNode node) {
    return node instanceof Expr.InitList list
        ? list.runs().stream()
            .filter(run -> !run.isPacked())
            .flatMap(run -> run.entries().stream().map(InitRun.Entry::value))
            .toList()
        : node.children();
  }

  /** Returns whether the code being compiled is outside all blocks, and so runs only once. */
  boolean isStatic() {
    return scopes.current().block == null;
  }

  private void findAddressedChildren(AstNode node) {
    boolean sparesFirst =
        node instanceof Stmt.Evaluate
            || (node instanceof Expr.Assignment assignment && !assignment.isObject())
            || (node instanceof Expr.Cast cast
                && (cast.kind() == CastKind.LVALUE_TO_RVALUE || cast.kind() == CastKind.TO_VOID));
    List<? extends AstNode> children = unpacked(node);
    for (int i = sparesFirst ? 1 : 0; i < children.size(); i++) {
      if (children.get(i) instanceof Expr.Name name) {
        addressed.add(name.declaration());
      }
    }
  }

  /** Finds the temporaries in a variable's initializer that live as long as the variable. */
  void extendTemporaries(Expr initializer) {
    Set<Expr> seen = new HashSet<>();
    Deque<Expr> work = new ArrayDeque<>(List.of(initializer));
    while (!work.isEmpty()) {
      Expr e = work.pop();
      if (e.children().isEmpty() || (!e.isObject() && e.type().isArithmetic()) || !seen.add(e)) {
        continue;
      }
      if (e instanceof Expr.Temporary) {
        extended.add(e);
        work.push(e.operand(0));
      } else if (e instanceof Expr.InitList) {
        unpacked(e).forEach(child -> work.push((Expr) child));
      } else if (e instanceof Expr.Let) {
        work.push(e.operand(2));
        if (isBackingArray(e.operand(1))) {
          work.push(e.operand(1).operand(0));
        }
      } else if (e instanceof Expr.Conditional) {
        work.push(e.operand(1));
        work.push(e.operand(2));
      } else if (e instanceof Expr.Binding
          || (e.isObject() && (e instanceof Expr.Cast || e instanceof Expr.Member))) {
        work.push(e.operand(0));
      }
    }
  }

  private static boolean isBackingArray(Expr e) {
    return e instanceof Expr.Cast
        && e.operand(0) instanceof Expr.Temporary array
        && array.origin() == Expr.Temporary.Origin.BACKING_ARRAY;
  }

  @Nullable Local find(Declaration declaration) {
    Scope scope = initializing.get(declaration);
    if (scope != null) {
      scope.hasEarlyUse = true;
    }
    return variables.get(declaration);
  }

  /** Runs {@code compile}, which queues the code of a variable's initializer. */
  void whileInitializing(Variable variable, Runnable compile) {
    initializing.put(variable, requireNonNull(scopes.current().block));
    compile.run();
    out.then(() -> initializing.remove(variable));
  }

  /** Returns the slot that holds the value of the object, or -1 if that is in memory. */
  int valueSlot(Expr object) {
    Local local = object instanceof Expr.Name name ? find(name.declaration()) : null;
    return local != null && local.holding == Holding.VALUE ? local.slot : -1;
  }

  private Holding holding(Variable variable) {
    CType type = variable.type();
    if (type instanceof CReference) {
      return Holding.ADDRESS;
    }
    return Types.isComposite(type) || type.qualifiers().isVolatile() || addressed.contains(variable)
        ? Holding.BLOCK
        : Holding.VALUE;
  }

  Local declare(Variable variable) {
    Scope scope = requireNonNull(scopes.current().block);
    Holding holding = holding(variable);
    Local local = new Local(holding == Holding.BLOCK ? scopes.own(scope) : out.newSlot(), holding);
    if (holding != Holding.BLOCK) {
      scope.scalars.add(local.slot);
    }
    variables.put(variable, local);
    return local;
  }

  /** Takes a parameter from the slot that the caller filled, moving it to memory if need be. */
  void receive(AstNode body, Variable parameter, int slot) {
    CType type = parameter.type();
    // The caller's copy of a composite serves, unless it would lack the parameter's qualifiers.
    Holding holding =
        Types.isComposite(type) && type.equals(type.unqualified())
            ? Holding.ADDRESS
            : holding(parameter);
    if (holding != Holding.BLOCK) {
      variables.put(parameter, new Local(slot, holding));
      if (Types.isComposite(type)) {
        out.owners.add(slot);
      }
      return;
    }
    out.emit(body, Opcode.ALLOCATE, null, declare(parameter).slot, allocation(parameter));
    out.emit(body, Opcode.GET, type, slot, parameter);
    if (Types.isComposite(type)) {
      out.emit(body, Opcode.COPY, null, 0, type);
    } else {
      out.emit(body, Opcode.INIT, type, 0, null);
    }
    out.emit(body, Opcode.POP);
  }

  static Allocation allocation(Variable variable) {
    return new Allocation(new Origin.Declared(variable), variable.type(), Storage.AUTOMATIC, false);
  }

  /** Pushes the address of a new object for a temporary or for a composite value. */
  void allocate(Expr e) {
    Scope block = scopes.current().block;
    boolean outlasts =
        extended.contains(e)
            || (e instanceof Expr.Temporary temporary
                && temporary.origin() == Expr.Temporary.Origin.COMPOUND_LITERAL);
    boolean isStatic = outlasts && block == null;
    int slot = isStatic ? -1 : scopes.own(outlasts && block != null ? block : scopes.current());
    Storage storage = isStatic ? Storage.STATIC : Storage.AUTOMATIC;
    Allocation allocation = new Allocation(Origin.of(e), e.type(), storage, block == null);
    out.emit(e, Opcode.ALLOCATE, null, slot, allocation);
  }
}
