package org.constir.folding.engine;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.constir.folding.address.ModuleFacts;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.Nodes;
import org.constir.ir.OtherOpcode;
import org.constir.layout.DataLayout;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The builder that a rule is given, and through which it builds its result.
 *
 * <p>A rule returns its result, or null to decline. It is given the {@code Rules} one level below
 * the caller's, and the lowest level does not fold, so rules that build on each other cannot run
 * out of stack on any input.
 */
public final class Rules implements ConstantBuilder {
  /** All the rules. They are written on this class, so it knows them only by this interface. */
  public interface Book {
    /** Returns what an operation folds to, or null if no rule applies. */
    @Nullable Constant fold(Rules rules, ConstantExprKeyType key);

    /** Like {@link #fold}. Binary operations and casts are too common to make a key for each. */
    @Nullable Constant binary(
        Rules rules, BinaryOpcode opcode, Flags flags, Constant left, Constant right);

    /** Like {@link #fold}, for a cast. */
    @Nullable Constant cast(Rules rules, CastOpcode opcode, Flags flags, Constant value, Type to);
  }

  private static final int LEVELS = 32;
  private static final int LONGEST_BOUNDED_WALK = 256;

  private final Book book;
  private final Settings settings;
  private final Context context;
  private final DataLayout layout;
  private final @Nullable Explainer explainer;
  private final boolean reports;
  private final boolean usesLayout;
  private final int level;

  // Made on first use. A race makes an equal object, whose other fields are final.
  private @Nullable Rules below;
  private @Nullable Rules withoutLayout;

  public Rules(Book book, Settings settings) {
    this(book, settings, true);
  }

  private Rules(Book book, Settings settings, boolean usesLayout) {
    this.book = book;
    this.settings = settings;
    this.context = settings.context();
    this.layout = settings.module().layout();
    this.explainer = settings.explainer();
    this.level = settings.level();
    this.reports = explainer != null && level == 0;
    this.usesLayout = usesLayout;
  }

  /** Returns only the rules that LLVM applies to every constant as it makes it. */
  public Rules withoutLayout() {
    Rules rules = withoutLayout;
    if (rules == null) {
      rules = new Rules(book, settings, false);
      withoutLayout = rules;
    }
    return rules;
  }

  /** Returns the rules to work with on behalf of a step, whose own steps are not reported. */
  public Rules below() {
    Rules rules = below;
    if (rules == null) {
      rules = new Rules(book, settings.oneLevelDown(), usesLayout);
      below = rules;
    }
    return rules;
  }

  @DontInline
  @Override
  public Constant build(ConstantExprKeyType key) {
    return reports
        ? requireNonNull(explainer).operation(key, () -> foldOrIntern(key, null))
        : foldOrIntern(key, null);
  }

  /** Folds a node that exists. If it stays as it is, it need not be looked up. */
  @DontInline
  public Constant refold(ConstantExpr node) {
    ConstantExprKeyType key = ConstantExprKeyType.of(node);
    return reports ? build(key) : foldOrIntern(key, node);
  }

  private Constant foldOrIntern(ConstantExprKeyType key, @Nullable Constant existing) {
    Constant folded = level < LEVELS ? book.fold(below(), key) : null;
    if (folded != null) {
      return folded;
    } else if (usesLayout && carriedFlags(key) != key.flags()) {
      return context.build(key.withFlags(Flags.NONE));
    }
    return existing != null ? existing : context.build(key);
  }

  /** Unlike a key, this does not check its operands: the folder has, or they come from a rule. */
  @DontInline
  @Override
  public Constant binary(BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    if (reports) {
      return build(ConstantExprKeyType.binary(opcode, flags, left, right));
    }
    Constant folded = level < LEVELS ? book.binary(below(), opcode, flags, left, right) : null;
    return folded != null
        ? folded
        : context.binary(
            opcode, usesLayout ? carriedFlags(flags, left, right) : flags, left, right);
  }

  /** Like {@link #binary}, this does not check its operand. */
  @DontInline
  @Override
  public Constant cast(CastOpcode opcode, Flags flags, Constant value, Type to) {
    if (reports) {
      return build(ConstantExprKeyType.cast(opcode, flags, value, to));
    }
    Constant folded = level < LEVELS ? book.cast(below(), opcode, flags, value, to) : null;
    return folded != null
        ? folded
        : context.cast(opcode, usesLayout ? carriedFlags(flags, value, value) : flags, value, to);
  }

  /** Returns the flags for an operation that stays, or that a rule makes in place of this one. */
  public Flags carriedFlags(ConstantExprKeyType key) {
    Flags flags = key.flags();
    boolean carried =
        flags == Flags.NONE || isStrict() || key.opcode() == OtherOpcode.GET_ELEMENT_PTR;
    for (int i = 0; !carried && i < key.operandCount(); i++) {
      carried = Nodes.hasPlaceholder(key.operand(i));
    }
    return carried ? flags : Flags.NONE;
  }

  /** LLVM's folder drops the flags of a link-time value. A run-time value keeps them. */
  public Flags carriedFlags(Flags flags, Constant first, Constant last) {
    return flags == Flags.NONE
            || isStrict()
            || Nodes.hasPlaceholder(first)
            || Nodes.hasPlaceholder(last)
        ? flags
        : Flags.NONE;
  }

  /** Runs a step that is no node, such as a load, and reports it if anyone is listening. */
  public @Nullable Constant query(Supplier<String> operation, Supplier<@Nullable Constant> step) {
    return explainer == null ? step.get() : explainer.query(operation, step);
  }

  @Override
  public Context context() {
    return context;
  }

  public Settings settings() {
    return settings;
  }

  public ModuleFacts module() {
    return settings.module();
  }

  public DataLayout layout() {
    return layout;
  }

  public boolean usesLayout() {
    return usesLayout;
  }

  public boolean isExplained() {
    return explainer != null;
  }

  public boolean isStrict() {
    return settings.strict();
  }

  /** Returns how many insertions a rule may look through. The simplifier bounds all its work. */
  public int longestWalk() {
    return settings.simplifies() ? LONGEST_BOUNDED_WALK : Integer.MAX_VALUE;
  }

  /** Names the law that gave the result, if anyone is listening. */
  public void cite(String law) {
    if (explainer != null) {
      explainer.cite(law);
    }
  }

  /** Returns poison, for a reason that is formatted only if someone is listening. */
  public Constant poison(Type type, String reason, Object... arguments) {
    decline(reason, arguments);
    return context.poison(type);
  }

  /** Returns null, for a reason that is formatted only if someone is listening. */
  public @Nullable Constant decline(String reason, Object... arguments) {
    if (explainer != null) {
      explainer.note(reason, arguments);
    }
    return null;
  }
}
