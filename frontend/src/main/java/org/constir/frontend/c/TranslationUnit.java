package org.constir.frontend.c;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.directive.TokenizedText;
import org.constir.frontend.c.parse.Parser;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/**
 * The declarations that a {@link CReader} has read, and the scope in which expressions are
 * evaluated. A variable is evaluated when its value is first needed, and a function's body is
 * parsed when it is first called. Not thread-safe.
 */
public final class TranslationUnit {
  private final Context context;
  private final UnitState unit;
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private @Nullable List<CDeclaration> declarations;
  private @Nullable ListMultimap<String, CDeclaration> byName;

  TranslationUnit(Context context, UnitState unit) {
    this.context = context;
    this.unit = unit;
  }

  /** Returns the target that the types belong to. */
  public Target target() {
    return unit.builder.target();
  }

  /** Returns the context that the constants belong to. */
  public Context context() {
    return context;
  }

  /** Reads more declarations, and returns this unit. Those that fail add to its diagnostics. */
  public TranslationUnit read(SourceText text) {
    TokenizedText source = unit.start(text);
    declarations = null;
    unit.reports.keep(source.lines);
    unit.floats = source.pragmas.floats;
    Parser.file(unit, source);
    diagnostics.addAll(unit.reports.take(null));
    return this;
  }

  /** Reads more declarations from a string, as {@link #read(SourceText)} does. */
  public TranslationUnit read(String text) {
    return read(SourceText.of("<text>", text));
  }

  /** Adds a typedef, in place of whatever had that name, and returns this unit. */
  public TranslationUnit defineType(String name, CType type) {
    checkArgument(type.target() == target(), "'%s' does not belong to %s", type, target());
    return define(name, new Symbol.TypeName(type.named(name)));
  }

  /** Gives a name to an integer, converted to its type, and returns this unit. */
  public TranslationUnit defineConstant(String name, CIntegral type, long value) {
    return define(name, new Symbol.Value(unit.builder.integer(type, value)));
  }

  /**
   * Gives a name to a constant, and returns this unit.
   *
   * @throws IllegalArgumentException if {@link org.constir.frontend.ast.ExprBuilder#precomputed}
   *     refuses it
   */
  public TranslationUnit defineConstant(String name, CType type, Constant value) {
    return define(name, new Symbol.Value(unit.builder.precomputed(type, value)));
  }

  private TranslationUnit define(String name, Symbol symbol) {
    declarations = null;
    unit.fileScope.put(name, symbol);
    return this;
  }

  /** Returns the errors and warnings from reading. Each value has those from its evaluation. */
  public List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  /**
   * Returns what the texts so far declare at file scope, once each and in order: functions,
   * variables, typedefs, structs, unions, enums, enumerators and {@linkplain MacroDecl macros}. A
   * declaration that was refused is only among the {@link #diagnostics}, but a struct, union or
   * enum is listed as {@linkplain TagDecl.State#FAILED failed}. The first call evaluates the
   * macros.
   */
  public List<CDeclaration> declarations() {
    if (declarations == null) {
      declarations = new Listing(unit).declarations();
      byName = null;
    }
    return declarations;
  }

  /** Returns the {@link #declarations()} of one kind, such as {@code FunctionDecl.class}. */
  public <T extends CDeclaration> List<T> declarations(Class<T> kind) {
    return declarations().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /**
   * Returns the declaration of one kind that has a name or a tag, or nothing if it is absent. The
   * kind tells {@code struct stat} from the function {@code stat}.
   */
  public <T extends CDeclaration> Optional<T> find(Class<T> kind, String name) {
    List<CDeclaration> all = declarations();
    if (byName == null) {
      byName = Multimaps.index(all, CDeclaration::name);
    }
    return byName.get(name).stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  /** Returns the enumerators and the defined variables of file scope, in order. */
  public List<CValue> values() {
    List<CValue> values = new ArrayList<>();
    for (String name : unit.valueNames) {
      Symbol symbol = unit.fileScope.findHere(name);
      if (symbol instanceof Symbol.Value enumerator) {
        values.add(new CValue(unit, name, enumerator.value(), null, List.of()));
      } else if (symbol instanceof Symbol.Declared declared && declared.declaration().isDefined()) {
        Expr variable = unit.builder.name(declared.declaration());
        values.add(new CValue(unit, name, variable, null, List.of()));
      }
    }
    return List.copyOf(values);
  }

  /** Returns the defined variables of file scope, in order. */
  public List<CValue> variables() {
    return values().stream().filter(value -> value.variable() != null).toList();
  }

  /**
   * Evaluates an expression in the scope of this unit, which it leaves as it was. The name of a
   * variable alone gives the value that the variable starts with, const or not.
   *
   * @throws SourceException if the text is not a valid expression
   */
  public CValue evaluate(String expression) {
    return evaluate(SourceText.of("<expression>", expression));
  }

  /** Evaluates an expression that has a name for diagnostics, as {@link #evaluate(String)} does. */
  public CValue evaluate(SourceText expression) {
    TokenizedText source = unit.start(expression);
    List<Diagnostic> warnings = new ArrayList<>();
    Expr parsed = checked(Parser.expression(unit, source), source, warnings);
    return new CValue(unit, "", parsed, source.lines, warnings);
  }

  /**
   * Returns the type that a type name such as {@code struct stat *} means in this unit.
   *
   * @throws SourceException if the text is not a valid type name
   */
  public CType type(String typeName) {
    TokenizedText source = unit.start(SourceText.of("<type>", typeName));
    return checked(Parser.typeName(unit, source), source, new ArrayList<>());
  }

  /** Returns a module of the variables and aliases, and of all that they point to. */
  public IrModule module() {
    return module(variables(), unit.symbols.aliases.all());
  }

  /**
   * Returns a module of some of this unit's values, and of all that they point to. A variable that
   * is not constant is only declared. Other values become globals whose names start with a dot, if
   * they are constant and not void.
   *
   * @throws IllegalArgumentException as {@link Evaluator#module} does
   */
  public IrModule module(List<CValue> values) {
    return module(values, List.of());
  }

  private IrModule module(List<CValue> values, List<Declaration> aliases) {
    List<Variable> variables = new ArrayList<>();
    for (CValue value : values) {
      value.asVariable(unit).ifPresent(variables::add);
    }
    return unit.evaluator.module(variables, aliases);
  }

  /** Returns what was parsed and collects its warnings, or throws its first error. */
  private <T> T checked(@Nullable T result, TokenizedText source, List<Diagnostic> warnings) {
    for (Diagnostic diagnostic : unit.reports.take(source.lines)) {
      if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
        throw new SourceException(diagnostic);
      }
      warnings.add(diagnostic);
    }
    return requireNonNull(result);
  }
}
