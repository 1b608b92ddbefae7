package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAddress;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.type.FunctionType;
import org.jspecify.annotations.Nullable;

/** One run of the rules over existing nodes, with some of them replaced. For one thread. */
final class FoldingPass {
  /** The most operands in a tree that is folded by recursion. */
  private static final int SMALL = 24;

  private final Rules rules;
  private final Map<Constant, Constant> replacements = new HashMap<>();
  private final Rewrite deep;
  private final Rewrite rewrite;
  private boolean bindsAddresses;

  FoldingPass(Rules rules, boolean keepsMembers) {
    this.rules = rules;
    this.deep = new Rewrite(rules, this::leaf, this::rebuild, UnaryOperator.identity());
    this.rewrite = keepsMembers ? keepingMembers() : deep;
  }

  static Constant foldOne(Rules rules, Constant constant) {
    return foldOne(rules, false, constant);
  }

  /** Folds one constant. A small one, the usual case, needs no table of what has been visited. */
  static Constant foldOne(Rules rules, boolean keepsMembers, Constant constant) {
    if (constant.operandCount() == 0) {
      return constant;
    }
    return !rules.isExplained() && remainingBudget(constant, keepsMembers, SMALL) >= 0
        ? foldSmall(rules, constant)
        : new FoldingPass(rules, keepsMembers).apply(constant);
  }

  /** Counts the operands of a tree, and gives a negative number if it needs a whole pass. */
  private static int remainingBudget(Constant node, boolean keepsMembers, int budget) {
    int count = node.operandCount();
    if (count == 0) {
      return budget;
    } else if (count > budget || (keepsMembers && holdsMembers(node)) || Rewrite.inserts(node)) {
      return -1;
    }
    int left = budget - count;
    for (int i = 0; i < count && left >= 0; i++) {
      left = remainingBudget(node.operand(i), keepsMembers, left);
    }
    return left;
  }

  private static Constant foldSmall(Rules rules, Constant node) {
    Constant[] operands = new Constant[node.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Constant operand = node.operand(i);
      operands[i] = operand.operandCount() == 0 ? operand : foldSmall(rules, operand);
    }
    return rebuildWith(rules, node, Arrays.asList(operands));
  }

  FoldingPass replacing(Map<? extends Constant, ? extends Constant> pairs) {
    FoldingPass plain = new FoldingPass(rules, false);
    pairs.forEach(
        (from, to) -> {
          rules.context().checkOwns(from);
          rules.context().checkOwns(to);
          checkArgument(from.type() == to.type(), "cannot replace %s with %s", from, to);
          replacements.put(from, plain.apply(to));
        });
    return this;
  }

  /** Gives addresses to some globals, and to the aliases of those among the mentioned ones. */
  FoldingPass binding(
      Map<? extends GlobalValue, Long> addresses, Collection<GlobalValue> mentioned) {
    bindsAddresses = true;
    addresses.forEach(
        (global, address) -> {
          rules.context().checkOwns(global);
          replacements.put(global, Address.numeric(rules, global, address));
        });
    for (GlobalAlias alias : Symbols.aliasesInDefinitionOrder(rules, mentioned)) {
      Constant aliasee = rules.sameAddress(alias);
      if (aliasee != null && !replacements.containsKey(alias)) {
        replacements.put(alias, apply(aliasee));
      }
    }
    return this;
  }

  Constant apply(Constant constant) {
    return rewrite.apply(constant);
  }

  IrModule apply(IrModule module) {
    IrModule.Builder folded = module.toBuilder();
    for (GlobalValue global : module.globals()) {
      Constant value = module.definition(global).map(this::apply).orElse(null);
      if (value != null) {
        switch (global.kind()) {
          case VARIABLE -> folded.define((GlobalVariable) global, value);
          case ALIAS -> folded.define((GlobalAlias) global, value);
          default -> folded.define((GlobalIFunc) global, value);
        }
      }
    }
    return folded.build();
  }

  /** Rewrites the operands of each function's body. It takes no step, so each load stays. */
  IrModule applyToBodies(IrModule module) {
    IrModule.Builder rewritten = module.toBuilder();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function) {
        module
            .body(function)
            .ifPresent(
                body -> rewritten.define(function, rewritten(body), module.traits(function)));
      }
    }
    return rewritten.build();
  }

  private FunctionBody rewritten(FunctionBody body) {
    List<FunctionBody.Step> steps = new ArrayList<>();
    for (FunctionBody.Step step : body.steps()) {
      if (step instanceof FunctionBody.Load load) {
        steps.add(new FunctionBody.Load(load.result(), apply(load.pointer())));
      } else if (step instanceof FunctionBody.Freeze freeze) {
        steps.add(new FunctionBody.Freeze(freeze.result(), apply(freeze.operand())));
      } else {
        steps.add(step);
      }
    }
    return new FunctionBody(body.parameters(), steps, apply(body.result()));
  }

  Constant apply(FunctionBody body) {
    Definedness definedness = new Definedness(rules);
    for (FunctionBody.Step step : body.steps()) {
      Constant value = null;
      if (step instanceof FunctionBody.Load load) {
        value = LoadRules.load(rules, load.result().type(), apply(load.pointer()));
      } else if (step instanceof FunctionBody.Freeze freeze) {
        value = definedness.freeze(apply(freeze.operand()));
      } else {
        Explainer.unknown(rules, step.result());
      }
      if (value != null) {
        replacements.put(step.result(), apply(value));
      }
    }
    return apply(body.result());
  }

  private @Nullable Constant leaf(Constant node) {
    Constant replacement = replacements.isEmpty() ? null : replacements.get(node);
    return replacement == null && node.operandCount() == 0 ? node : replacement;
  }

  private Constant rebuild(Constant node, List<Constant> operands) {
    Constant result = rebuildWith(rules, node, operands);
    return bindsAddresses ? BeyondLlvm.finish(rules, result) : result;
  }

  private static Constant rebuildWith(Rules rules, Constant node, List<Constant> operands) {
    boolean same = true;
    for (int i = 0; same && i < operands.size(); i++) {
      same = operands.get(i) == node.operand(i);
    }
    if (Literals.isExpression(node.kind())) {
      ConstantExprKeyType key = ConstantExprKeyType.of((ConstantExpr) node);
      return rules.build(same ? key : key.withOperands(operands));
    } else if (same) {
      return node;
    } else if (node instanceof BlockAddress && !(operands.get(0) instanceof GlobalFunction)) {
      return node; // The address of a function says nothing about that of its label.
    } else if (node instanceof ConstantAddress
        && !(node instanceof ConstantPtrAuth)
        && !isFunction(operands.get(0))) {
      return operands.get(0); // A plain address has no stub and no jump table entry.
    }
    return rules.withOperands(node, operands);
  }

  private static boolean isFunction(Constant address) {
    return address instanceof GlobalValue global
        && global.attributes().valueType() instanceof FunctionType;
  }

  /**
   * LLVM's folder does not look inside arrays, structs and signed pointers, so their members get
   * only what it does to every constant as it makes it. A member that LLVM could not hold has no
   * spelling to keep, and neither has one that is taken out again.
   */
  private Rewrite keepingMembers() {
    Rules withoutLayout = rules.withoutLayout();
    Rewrite members =
        new Rewrite(
            withoutLayout,
            node -> hasSpellingInLlvm(node) ? leaf(node) : deep.apply(node),
            (node, operands) -> rebuildWith(withoutLayout, node, operands),
            UnaryOperator.identity());
    return new Rewrite(
        rules,
        node -> holdsMembers(node) ? members.apply(node) : leaf(node),
        this::rebuild,
        member -> holdsMembers(member) ? member : foldOne(rules, member));
  }

  private static boolean holdsMembers(Constant node) {
    return node instanceof ConstantPtrAuth
        || (node.type().isAggregate() && !Literals.isExpression(node.kind()));
  }

  private static boolean hasSpellingInLlvm(Constant node) {
    return !(node instanceof ConstantExpr expression) || expression.opcode().isLlvmConstant();
  }
}
