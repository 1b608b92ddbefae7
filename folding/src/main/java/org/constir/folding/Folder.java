package org.constir.folding;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.address.SymbolSum;
import org.constir.folding.address.Symbols;
import org.constir.folding.analysis.Analysis;
import org.constir.folding.analysis.BitAnalysis;
import org.constir.folding.analysis.Definedness;
import org.constir.folding.engine.Explainer;
import org.constir.folding.engine.OwnRules;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.memory.Loads;
import org.constir.folding.memory.Strings;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.value.FloatLanes;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantBuilder;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.ir.Opcode;
import org.constir.layout.DataLayout;
import org.constir.number.FloatClass;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * Gives LLVM 22's answer for an operation on constants, and answers questions about them.
 *
 * <p>As a {@link ConstantBuilder} it folds one operation and takes the operands as they are. {@link
 * #fold(Constant)} folds a whole DAG. An operation that does not fold is returned as a node.
 *
 * <p>A folder is immutable and thread-safe, unless it is {@link #explaining}. Passes and questions
 * take time linear in the number of distinct nodes, and a bounded stack at any depth. Every method
 * throws {@link IllegalArgumentException} for a constant of another context.
 */
public final class Folder implements ConstantBuilder {
  private final Context context;
  private final Rules rules;
  private final boolean keepsMembers;

  private Folder(Settings settings, boolean keepsMembers) {
    this(Books.open(settings), keepsMembers);
  }

  private Folder(Rules rules, boolean keepsMembers) {
    this.context = rules.context();
    this.rules = rules;
    this.keepsMembers = keepsMembers;
  }

  private Folder with(Settings settings) {
    return settings == rules.settings() ? this : new Folder(settings, keepsMembers);
  }

  /** Returns a folder that knows a target's layout, but not what any global holds. */
  public static Folder of(Context context, DataLayout layout) {
    return new Folder(new Settings(context, ModuleFacts.none(layout)), false);
  }

  /** Returns a folder that also sees a module's initializers and aliasees. */
  public static Folder of(IrModule module) {
    return new Folder(new Settings(module.context(), ModuleFacts.of(module)), false);
  }

  /**
   * Returns a folder like this one, for which a broken {@code nsw}, {@code nuw}, {@code exact},
   * {@code disjoint}, {@code nneg}, {@code samesign} or GEP flag gives poison, as the language
   * reference says. By default it gives the plain result, as LLVM's folder does.
   */
  public Folder strict() {
    return with(rules.settings().strictly());
  }

  /**
   * Returns a folder like this one that also simplifies operations on values that are not known:
   * {@code x - x} is 0, and {@code y + x} is the node {@code x + y}. A result may be more defined
   * than its operation, never less, and has no more operations. The work for each node is bounded.
   */
  public Folder simplifying() {
    return with(rules.settings().simplifying());
  }

  /**
   * Returns a folder like this one that also takes some facts as true. Its questions use them, and
   * so do its laws if it is {@link #simplifying}. This folder does not change, so each branch of a
   * program can have its own. Where a fact is false, the answers mean nothing.
   */
  public Folder assuming(Collection<? extends Fact> facts) {
    return with(Assumptions.with(rules.settings(), facts));
  }

  /** Like {@link #assuming(Collection)}. */
  public Folder assuming(Fact... facts) {
    return assuming(List.of(facts));
  }

  /** Assumes that an integer is in a range, unless it is poison. An empty range is ignored. */
  public Folder assuming(Constant value, IntRange range) {
    checkDescribes(value, range.width());
    return range.isFull() || range.isEmpty()
        ? this
        : assuming(new Fact.Range(value, range.lower(), range.upper()));
  }

  /** Assumes that an integer has some bits, unless it is poison. */
  public Folder assuming(Constant value, KnownBits bits) {
    checkDescribes(value, bits.width());
    return assuming(new Fact.Bits(value, bits.zeros(), bits.ones()));
  }

  private static void checkDescribes(Constant value, int width) {
    checkArgument(
        value.type().scalarType() == IntegerType.of(width),
        "numbers of %s bits describe only an integer of that width, and not %s",
        width,
        value);
  }

  /**
   * Returns a folder like this one whose float operations run in another environment. What it
   * leaves at the default, the rounding or the denormal modes, a function's traits may still set.
   */
  public Folder withFloatEnvironment(FloatEnvironment environment) {
    return with(rules.settings().withEnvironment(requireNonNull(environment)));
  }

  /** Returns the environment that this folder's float operations run in. */
  public FloatEnvironment floatEnvironment() {
    return rules.settings().environment();
  }

  /**
   * Returns a folder like this one that also has a rule for a built-in operation. Such rules are
   * tried in the order given, before the folder's own. Building throws {@link
   * IllegalArgumentException} if one gives a value of another type or context.
   */
  public Folder withRule(Opcode opcode, FoldRule rule) {
    return with(
        rules
            .settings()
            .withOwnRules(rules.settings().ownRules().with(requireNonNull(opcode), adapted(rule))));
  }

  /**
   * Like {@link #withRule(Opcode, FoldRule)}, for the calls of a {@linkplain Context#operation pure
   * operation} or of a {@link org.constir.ir.LibraryFunction}.
   */
  public Folder withRule(GlobalFunction function, FoldRule rule) {
    context.checkOwns(function);
    return with(
        rules.settings().withOwnRules(rules.settings().ownRules().with(function, adapted(rule))));
  }

  private static OwnRules.Rule adapted(FoldRule rule) {
    requireNonNull(rule);
    return (below, operation) -> {
      Optional<? extends Constant> result = rule.apply(new Folder(below, false), operation);
      checkArgument(
          Objects.nonNull(result), "a rule for %s gave null, and not an Optional", operation);
      return result.orElse(null);
    };
  }

  /**
   * Returns a folder like this one that reports each step, with the law that it used or the reason
   * for a poison or for stopping. It is slower, and for one thread at a time.
   */
  public Folder explaining(Consumer<? super FoldStep> steps) {
    return with(rules.settings().explainedBy(new Explainer(steps)));
  }

  /**
   * Returns a folder like this one whose passes leave the members of arrays and structs as LLVM's
   * folder does: simplified only as far as needs no data layout. The values are the same either
   * way; use this where the text must equal LLVM's.
   */
  public Folder keepingMemberSpelling() {
    return new Folder(rules.settings(), true);
  }

  /**
   * Returns a folder like this one for the code of a function of its module, whose {@linkplain
   * IrModule#traits traits} it honours and whose {@linkplain IrModule#facts facts} it assumes, in
   * place of any other function's and of what was assumed since. {@link #foldBody} needs that only
   * for a body other than the very object that the module holds.
   *
   * @throws IllegalArgumentException if this folder was not made for a module
   */
  public Folder within(GlobalFunction function) {
    context.checkOwns(function);
    return with(Bodies.within(rules.settings(), function));
  }

  @Override
  public Context context() {
    return context;
  }

  /** Returns the data layout. */
  public DataLayout layout() {
    return rules.layout();
  }

  @Override
  public Constant build(ConstantExprKeyType key) {
    for (int i = 0; i < key.operandCount(); i++) {
      context.checkOwns(key.operand(i));
    }
    return rules.build(key);
  }

  @Override
  public Constant binary(BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    opcode.check(flags, left, right);
    context.checkOwns(left);
    context.checkOwns(right);
    return rules.binary(opcode, flags, left, right);
  }

  @Override
  public Constant cast(CastOpcode opcode, Flags flags, Constant value, Type type) {
    opcode.check(flags, value, type);
    context.checkOwns(value);
    return rules.cast(opcode, flags, value, type);
  }

  /** Folds every node of a constant, operands first. */
  public Constant fold(Constant constant) {
    context.checkOwns(constant);
    return FoldingPass.foldOne(rules, keepsMembers, constant);
  }

  /** Returns the module with each initializer, aliasee and resolver folded. */
  public IrModule fold(IrModule module) {
    return passesOver(module).fold();
  }

  /**
   * Returns what a function returns, unless that {@linkplain #dependsOnRunTime depends on run
   * time}. The function may {@linkplain IrModule#mayHaveEffects have effects} all the same.
   */
  public Optional<Constant> foldBody(FunctionBody body) {
    Constant result = reduce(body).result();
    FloatEnvironment floats = Bodies.withTraitsOf(rules.settings(), body).environment();
    return Bodies.dependsOnRunTime(floats, result) ? Optional.empty() : Optional.of(result);
  }

  /**
   * Returns whether a folded value is left to the running program. It is if it has a placeholder,
   * {@code vscale}, a call of a function, a constrained operation, a read of memory, or a float
   * operation outside the default environment.
   */
  public boolean dependsOnRunTime(Constant constant) {
    context.checkOwns(constant);
    return Bodies.dependsOnRunTime(floatEnvironment(), constant);
  }

  /**
   * Returns a body with its operations folded, and without the loads and freezes whose values are
   * known. If it is the very object that the module holds, its function's traits and facts count,
   * and the result is a {@linkplain IrModule#fullBody full body}, to be folded further only {@link
   * #within} that function.
   */
  public FunctionBody reduce(FunctionBody body) {
    context.checkOwns(body.result());
    return Bodies.reduce(rules, keepsMembers, body);
  }

  /**
   * Returns the module {@linkplain #fold(IrModule) folded}, and with each body {@linkplain
   * #reduce(FunctionBody) reduced}. A function keeps the facts about its parameters and about the
   * steps that are left.
   */
  public IrModule reduce(IrModule module) {
    return passesOver(module).reduce();
  }

  /**
   * Replaces placeholders, globals or any other nodes, and folds. Each replacement has the type of
   * what it replaces. The replacements are made all at once, so none is searched for others.
   */
  public Constant substitute(
      Constant constant, Map<? extends Constant, ? extends Constant> replacements) {
    context.checkOwns(constant);
    return new FoldingPass(rules, keepsMembers).replacing(replacements).apply(constant);
  }

  /**
   * Substitutes in every definition and body of a module, in one linear pass. The placeholders of a
   * body are its own, and are not replaced.
   *
   * @throws IllegalArgumentException if a replacement brings a placeholder where there was none
   */
  public IrModule substitute(
      IrModule module, Map<? extends Constant, ? extends Constant> replacements) {
    return passesOver(module).substitute(replacements);
  }

  /**
   * Gives globals numeric addresses, as a linker or a JIT does, and folds. An integer over these
   * globals becomes a literal, and a pointer becomes {@code inttoptr} of one. An alias with no
   * address of its own follows its aliasee, unless the linker may replace either. What only the
   * target can compute stays: {@code addrspacecast}, {@code blockaddress}, {@code ptrauth} and
   * non-integral pointers. Each call reads the whole map, so bind many constants as a module.
   */
  public Constant bindAddresses(Constant constant, Map<? extends GlobalValue, Long> addresses) {
    return new FoldingPass(rules, false).binding(addresses, globals(constant)).apply(constant);
  }

  /** Binds addresses in every definition and body of a module, in one linear pass. */
  public IrModule bindAddresses(IrModule module, Map<? extends GlobalValue, Long> addresses) {
    return passesOver(module).bindAddresses(addresses);
  }

  /**
   * Returns the value of a type that a pointer points to. That is known only within a constant
   * variable of this folder's module that the linker cannot replace. As in LLVM, padding reads as
   * zero, a load wholly outside the variable is poison, and one partly outside reads zeros there.
   */
  public Optional<Constant> load(Type type, Constant pointer) {
    context.checkOwns(pointer);
    Constant value = Loads.foldAndLoad(asking(), type, pointer);
    return value == null ? Optional.empty() : Optional.of(fold(value));
  }

  /** Returns {@code freeze} of a value, which is known when it holds no undef and no poison. */
  public Optional<Constant> freeze(Constant value) {
    context.checkOwns(value);
    return Optional.ofNullable(
        new Definedness(rules).freeze(FoldingPass.foldOne(asking(), keepsMembers, value)));
  }

  /** Returns a pointer, or an integer that holds one whole, as a symbol plus an offset in bytes. */
  public Optional<SymbolOffset> symbolOffset(Constant constant) {
    return Optional.ofNullable(SymbolSum.symbolOffset(layout(), deeplyFolded(constant)));
  }

  /** Returns the globals that a constant mentions, in the order of their first mention. */
  public Set<GlobalValue> globals(Constant constant) {
    context.checkOwns(constant);
    return Symbols.globals(constant);
  }

  /**
   * Returns whether a constant's value depends on where symbols are placed. The distance between
   * two addresses within one global, or between two labels of one function, does not.
   */
  public boolean needsRelocation(Constant constant) {
    return Symbols.needsRelocation(deeplyFolded(constant));
  }

  /** Returns false only if no part of a constant can be undef or poison. */
  public boolean mayBeUndefOrPoison(Constant constant) {
    context.checkOwns(constant);
    return new Definedness(rules).mayBeUndefOrPoison(constant);
  }

  /**
   * Returns the bits that are certain in an integer or a pointer, unless it is poison. For a vector
   * of them, these are the bits on which all lanes agree. Flags and intrinsics count only if this
   * folder is strict, simplifies or has facts.
   *
   * @throws IllegalArgumentException for a constant of any other type
   */
  public KnownBits knownBits(Constant constant) {
    checkHasBits(constant);
    Constant folded = deeplyFolded(constant);
    KnownBits bits = BitAnalysis.exhaustive(rules, folded);
    // The default folder gives a number where a flag is broken, and its bits must allow for that.
    Settings settings = rules.settings();
    return settings.strict() || settings.simplifies() || !settings.knowledge().isEmpty()
        ? bits.intersect(Analysis.forQuestion(rules).estimate(folded).bits()).orElse(bits)
        : bits;
  }

  /**
   * Returns a range that holds each lane of an integer or a pointer that is not poison.
   *
   * <p>Like the questions that follow, it takes the constant as it is, trusts its flags, and looks
   * only a few operations deep. So it takes constant time, and can be asked of every instruction.
   */
  public IntRange range(Constant constant) {
    return analysisOf(constant).estimate(constant).range();
  }

  /** Returns how many high bits are certain to equal the sign bit, which is one of them. */
  public int signBits(Constant constant) {
    return analysisOf(constant).estimate(constant).signBits();
  }

  /** Returns true only if no lane of an integer or a pointer can be zero. A lane may be poison. */
  public boolean isNonZero(Constant constant) {
    return analysisOf(constant).isNonZero(constant);
  }

  /** Returns true only if each lane of an integer has exactly one bit set, or is poison. */
  public boolean isPowerOfTwo(Constant constant) {
    return analysisOf(constant).isPowerOfTwo(constant);
  }

  /**
   * Returns the classes that a float, or any lane of a vector of them, may be in unless it is
   * poison. It allows for fast-math flags and the float environment, and looks only a few
   * operations deep.
   *
   * @throws IllegalArgumentException if the constant is not made of floats
   */
  public Set<FloatClass> floatClasses(Constant constant) {
    checkArgument(
        FloatLanes.areFloats(constant.type()), "%s is not made of floats", constant.type());
    context.checkOwns(constant);
    return Collections.unmodifiableSet(
        Analysis.forQuestion(rules).floats().estimate(constant).classes());
  }

  /**
   * Returns true only if the second condition is true or poison in each lane where the first is
   * true. To ask whether it is false there, negate it.
   *
   * @throws IllegalArgumentException unless both are {@code i1}, or the same vector of it
   */
  public boolean implies(Constant condition, Constant consequence) {
    checkArgument(
        Shapes.isBoolean(condition.type()) && condition.type() == consequence.type(),
        "%s and %s are not two conditions of one type",
        condition.type(),
        consequence.type());
    context.checkOwns(consequence);
    return analysisOf(condition).implies(condition, consequence);
  }

  private Analysis analysisOf(Constant constant) {
    checkHasBits(constant);
    return Analysis.forQuestion(rules);
  }

  private void checkHasBits(Constant constant) {
    context.checkOwns(constant);
    checkArgument(
        Shapes.hasBits(constant.type()), "%s is not made of integers or pointers", constant.type());
  }

  /**
   * Returns the bytes before the first zero, in an array of {@code i8} or where a pointer points.
   * There are none unless they and that zero are all known, by the rules of {@link #load}.
   */
  public Optional<byte[]> cString(Constant constant) {
    return Optional.ofNullable(Strings.cString(rules, deeplyFolded(constant)));
  }

  private Modules passesOver(IrModule module) {
    checkArgument(module.context() == context, "the module belongs to another context");
    checkArgument(module.layout().equals(layout()), "the module has another data layout");
    return new Modules(module, rules.settings(), keepsMembers);
  }

  private Constant deeplyFolded(Constant constant) {
    context.checkOwns(constant);
    return FoldingPass.foldOne(asking(), false, constant);
  }

  /** A rule that asked about its operands would otherwise run again on each of their nodes. */
  private Rules asking() {
    Settings settings = rules.settings();
    return settings.level() == 0 ? rules : Books.open(settings.withOwnRules(OwnRules.NONE));
  }
}
