package org.constir.folding.pass;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalValue;
import org.constir.ir.Placeholder;
import org.constir.number.ApInt;
import org.jspecify.annotations.Nullable;

/** One run of the rules over existing nodes, with some of them replaced. For one thread. */
public final class FoldingPass {
  private final Rules rules;
  private final Map<Constant, Constant> replacements = new HashMap<>();
  private final Rewrite deep;
  private final Rewrite rewrite;
  private boolean bindsAddresses;

  public FoldingPass(Rules rules, boolean keepsMembers) {
    this.rules = rules;
    this.deep = new Rewrite(rules, this::leaf, this::rebuild, UnaryOperator.identity());
    this.rewrite = keepsMembers ? keepingMembers() : deep;
  }

  /** Folds one constant. A small one, the usual case, needs no table of what has been visited. */
  public static Constant foldOne(Rules rules, boolean keepsMembers, Constant constant) {
    Constant small = SmallTrees.fold(rules, keepsMembers, constant);
    return small != null ? small : new FoldingPass(rules, keepsMembers).apply(constant);
  }

  public FoldingPass replacing(Map<? extends Constant, ? extends Constant> pairs) {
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
  public FoldingPass binding(
      Map<? extends GlobalValue, Long> addresses, Collection<GlobalValue> mentioned) {
    bindsAddresses = true;
    addresses.forEach(
        (global, address) -> {
          rules.context().checkOwns(global);
          replacements.put(global, numeric(global, address));
        });
    for (GlobalAlias alias : rules.module().aliasesInDefinitionOrder(mentioned)) {
      Constant aliasee = rules.module().sameAddress(alias);
      if (aliasee != null && !replacements.containsKey(alias)) {
        replacements.put(alias, apply(aliasee));
      }
    }
    return this;
  }

  /** Returns the pointer with a numeric address, for a global that is placed there. */
  private Constant numeric(GlobalValue global, long address) {
    int width = rules.layout().pointerWidth(global.type());
    ApInt bits = ApInt.ofUnsigned(Long.SIZE, address);
    checkArgument(
        bits.fitsUnsigned(width),
        "address %s does not fit %s",
        Long.toUnsignedString(address),
        global);
    Constant number = rules.context().integer(bits.zeroExtendOrTruncate(width));
    return rules.below().intToPtr(number, global.type());
  }

  /** Rewrites what defines a global. */
  Constant definition(GlobalValue global, Constant value) {
    // The address of an aliasee's name need not be that of the definition which the alias names.
    return bindsAddresses && global instanceof GlobalAlias
        ? replacements.getOrDefault(global, value)
        : apply(value);
  }

  /** Gives a placeholder its value from here on. */
  public void bind(Placeholder placeholder, Constant value) {
    replacements.put(placeholder, apply(value));
  }

  public Constant apply(Constant constant) {
    return rewrite.apply(constant);
  }

  private @Nullable Constant leaf(Constant node) {
    Constant replacement = replacements.isEmpty() ? null : replacements.get(node);
    return replacement == null && Literals.isLeaf(node) ? node : replacement;
  }

  private Constant rebuild(Constant node, List<Constant> operands) {
    Constant result = Rebuilding.withOperands(rules, node, operands);
    return bindsAddresses ? ExtraFolds.finish(rules, result) : result;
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
            node -> Rebuilding.hasSpellingInLlvm(node) ? leaf(node) : deep.apply(node),
            (node, operands) -> Rebuilding.withOperands(withoutLayout, node, operands),
            UnaryOperator.identity());
    return new Rewrite(
        rules,
        node -> Rebuilding.holdsMembers(node) ? members.apply(node) : leaf(node),
        this::rebuild,
        member -> Rebuilding.holdsMembers(member) ? member : foldOne(rules, false, member));
  }
}
