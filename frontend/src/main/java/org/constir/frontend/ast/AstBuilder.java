package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/**
 * Builds checked syntax trees: declarations and statements here, expressions in {@link
 * ExprBuilder}. An evaluator's {@code builder()} gives one. A builder is immutable, and as
 * thread-safe as its evaluator and its listener for warnings.
 *
 * <p>Where a {@code break} or a {@code goto} leads is checked when its function is compiled.
 */
public final class AstBuilder extends ExprBuilder {
  private AstBuilder(Site site) {
    super(site);
  }

  /** Returns a builder that gives nodes no position, and drops warnings. */
  public static AstBuilder of(Target target, Language language, IntegerEvaluator integers) {
    return new AstBuilder(
        new Site(target, language, integers, warning -> {}, SourcePosition.UNKNOWN));
  }

  /** Returns a builder like this one whose nodes and errors have a position. It is cheap. */
  public AstBuilder at(SourcePosition position) {
    return new AstBuilder(site.at(position));
  }

  /** Returns a builder like this one that reports its warnings. */
  public AstBuilder onWarning(Consumer<AstWarning> listener) {
    return new AstBuilder(
        new Site(target(), language(), site.integers(), listener, site.position()));
  }

  /** Returns a new variable with static storage, which is {@code extern} until it is defined. */
  public Variable global(String name, CType type) {
    return Declarations.variable(site, name, type, false);
  }

  /** Returns a new static variable of a function: zero, unless it is defined. */
  public Variable staticLocal(Function function, String name, CType type) {
    Variable variable = global(name, type);
    variable.add(Declaration.Trait.INTERNAL);
    variable.setSymbol(function.name() + "." + name);
    variable.setTentative();
    return variable;
  }

  /**
   * Returns a new {@code constexpr} variable with static storage and this initializer, which
   * converts as in an assignment and may hold addresses, in either language.
   */
  public Variable constant(String name, CType type, Expr initializer) {
    Variable variable = global(name, type.qualified(Qualifiers.CONST));
    // The trait comes second, since C23's narrower rule is only for a declaration that has it.
    define(variable, initializer);
    variable.add(Declaration.Trait.CONSTEXPR);
    return variable;
  }

  /** Returns a new automatic variable, whose life a {@link #declare} statement starts. */
  public Variable local(String name, CType type) {
    return Declarations.variable(site, name, type, true);
  }

  /** Returns a new parameter. An array or function type decays. */
  public Variable parameter(String name, CType type) {
    return local(name, type.decayed());
  }

  /** Returns a new function. C++ calls it in a constant only once it has the constexpr trait. */
  public Function function(String name, CFunction type) {
    return new Function(name, site.own(type), null, site.position());
  }

  /**
   * Returns a new member function of {@code owner}, whose qualifiers are those of {@code *this}.
   */
  public Function method(CType owner, String name, CFunction type) {
    if (!(site.own(owner) instanceof CRecord)) {
      throw site.error("'" + owner + "' cannot have member functions");
    }
    Variable self = local("this", owner.pointer().qualified(Qualifiers.CONST));
    return new Function(name, site.own(type), self, site.position());
  }

  /** Starts the definition of a C enum. */
  public EnumBuilder enumeration(CEnum type) {
    return new EnumBuilder(site, site.own(type));
  }

  /** Merges the type of a later declaration, which must be compatible, into a declaration's. */
  public void redeclare(Declaration declaration, CType type) {
    Declarations.redeclare(site, declaration, type);
  }

  /**
   * Gives a variable its initializer, which completes an array of unknown length. In C, one that is
   * already {@code constexpr} takes only null pointers and values that convert exactly.
   */
  public void define(Variable variable, Expr initializer) {
    Declarations.define(site, variable, initializer);
  }

  /** Records a definition without initializer, as {@code int x;} is at file scope. */
  public void defineTentatively(Variable variable) {
    if (variable.isLocal() || variable.type() instanceof CReference) {
      throw site.error("'" + variable + "' cannot be defined tentatively");
    }
    variable.setTentative();
  }

  /** Gives a function its parameters and its body. */
  public void define(Function function, List<Variable> parameters, Stmt... body) {
    Stmt block = block(body);
    defineLazily(function, parameters, () -> block);
  }

  /**
   * Defines a function whose body is built only if it is called. An {@link
   * IllegalArgumentException} from the supplier becomes that call's diagnostic.
   */
  public void defineLazily(Function function, List<Variable> parameters, Supplier<Stmt> body) {
    Declarations.define(site, function, parameters, body);
  }

  /** Returns the declaration of a local, with the initializer that {@link #define} gave, if any. */
  public Stmt declare(Variable variable) {
    return Declarations.declare(site, variable);
  }

  /** Defines a local, and returns its declaration. */
  public Stmt declare(Variable variable, Expr initializer) {
    define(variable, initializer);
    return declare(variable);
  }

  /** Returns {@code expression;}. */
  public Stmt statement(Expr expression) {
    site.own(expression.type());
    boolean assigns = expression instanceof Expr.Assignment || expression instanceof Expr.Let;
    return new Stmt.Evaluate(site.position(), assigns ? rvalue(expression) : expression);
  }

  /** Returns {@code { statements }}. */
  public Stmt block(List<Stmt> statements) {
    return new Stmt.Block(site.position(), statements);
  }

  /** Returns {@code { statements }}; with none, the empty statement. */
  public Stmt block(Stmt... statements) {
    return block(List.of(statements));
  }

  /** Returns {@code if (condition) then}. */
  public Stmt ifThen(Expr condition, Stmt then) {
    return ifElse(condition, then, block());
  }

  /** Returns {@code if (condition) then else otherwise}. */
  public Stmt ifElse(Expr condition, Stmt then, Stmt otherwise) {
    return new Stmt.If(site.position(), Conversions.condition(site, condition), then, otherwise);
  }

  /** Returns {@code while (condition) body}. */
  public Stmt whileLoop(Expr condition, Stmt body) {
    return new Stmt.Loop(
        site.position(), Conversions.condition(site, condition), body, block(), true);
  }

  /** Returns {@code do body while (condition)}. */
  public Stmt doWhile(Stmt body, Expr condition) {
    return new Stmt.Loop(
        site.position(), Conversions.condition(site, condition), body, block(), false);
  }

  /** Returns {@code for (start; condition; step) body}, where null is a part left out. */
  public Stmt forLoop(List<Stmt> start, @Nullable Expr condition, @Nullable Expr step, Stmt body) {
    List<Stmt> scope = new ArrayList<>(start);
    Expr test = condition == null ? bool(true) : Conversions.condition(site, condition);
    scope.add(
        new Stmt.Loop(site.position(), test, body, step == null ? block() : statement(step), true));
    return block(scope);
  }

  /** Returns {@code switch (value) body}, which takes the case labels in the body as its own. */
  public Stmt switchOn(Expr value, Stmt body) {
    return Statements.switchOn(site, value, body);
  }

  /** Returns the label {@code case value:}. */
  public Stmt caseLabel(Expr value) {
    BigInteger only = integerValue(value);
    return new Stmt.Case(site.position(), List.of(only, only));
  }

  /** Returns GNU's label {@code case first ... last:}. */
  public Stmt caseRange(Expr first, Expr last) {
    return new Stmt.Case(site.position(), List.of(integerValue(first), integerValue(last)));
  }

  /** Returns the label {@code default:}. */
  public Stmt defaultLabel() {
    return new Stmt.Case(site.position(), List.of());
  }

  /** Returns {@code break;}. */
  public Stmt breakOut() {
    return new Stmt.Break(site.position());
  }

  /** Returns {@code continue;}. */
  public Stmt continueLoop() {
    return new Stmt.Continue(site.position());
  }

  /** Returns {@code return result;} for a function, or {@code return;} if the result is null. */
  public Stmt returning(Function function, @Nullable Expr result) {
    return Statements.returning(site, function, result);
  }

  /** Returns the label {@code name:}. */
  public Stmt label(String name) {
    return new Stmt.Label(site.position(), name);
  }

  /** Returns {@code goto label;}. */
  public Stmt goTo(String label) {
    return new Stmt.Goto(site.position(), label);
  }
}
