package org.constir.frontend.c;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.SymbolDecl.Linkage;
import org.constir.frontend.c.directive.MacroPragma;
import org.constir.frontend.c.directive.TokenizedText;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.parse.Parser;
import org.constir.frontend.c.scope.Outline;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CVoid;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;
import org.jspecify.annotations.Nullable;

/** Turns the outline of a unit into its public declarations. */
record Listing(UnitState unit) {
  List<CDeclaration> declarations() {
    return unit.outline.entries().stream().map(this::declaration).filter(Objects::nonNull).toList();
  }

  private @Nullable CDeclaration declaration(Outline.Entry entry) {
    if (entry instanceof Outline.Name name) {
      return name(name);
    } else if (entry instanceof Outline.Tagged tagged) {
      return tag(tagged.place().position(), tagged.tag());
    } else if (entry instanceof Outline.Unusable function) {
      return new FunctionDecl(
          function.place(),
          function.written(),
          function.storage().contains("static") ? Linkage.INTERNAL : Linkage.EXTERNAL,
          function.storage().contains("inline"),
          null,
          List::of);
    }
    return macro(((Outline.Macro) entry).definition());
  }

  /** Returns null if a later declaration was refused, or the host has given the name away. */
  private @Nullable CDeclaration name(Outline.Name entry) {
    Token place = entry.place();
    Symbol symbol = unit.fileScope.findHere(place.text());
    if (symbol instanceof Symbol.TypeName name) {
      return new TypedefDecl(
          place.text(), place.position(), name.type().typedef().orElseThrow().type());
    } else if (symbol instanceof Symbol.Value enumerator
        && enumerator.value() instanceof Expr.IntegerLiteral literal
        && entry.written() instanceof CEnum owner) {
      CIntegral type = (CIntegral) literal.type();
      return new EnumeratorDecl(
          place.text(),
          place.position(),
          type,
          type.isSigned() ? literal.value().toBigInteger() : literal.value().toUnsignedBigInteger(),
          owner);
    }
    return symbol instanceof Symbol.Declared declared
        ? symbol(entry, declared.declaration())
        : null;
  }

  private SymbolDecl symbol(Outline.Name entry, Declaration declaration) {
    Linkage linkage =
        unit.symbols.isStatic(declaration) || declaration.is(Declaration.Trait.INTERNAL)
            ? Linkage.INTERNAL
            : Linkage.EXTERNAL;
    if (declaration instanceof Variable variable) {
      return variable(entry.place().position(), linkage, variable, true);
    }
    Function function = (Function) declaration;
    return new FunctionDecl(
        entry.place(),
        signature(function.type(), (CFunction) entry.written()),
        linkage,
        unit.symbols.isInline(function),
        function,
        Suppliers.memoize(() -> statics(function)));
  }

  /** Returns a function's type as it was written, unless the other declarations add to that. */
  private static CFunction signature(CFunction merged, CFunction written) {
    if (written.equals(merged)) {
      return written;
    }
    List<CFunction.Parameter> parameters = new ArrayList<>(merged.parameters());
    for (int i = 0; i < Math.min(parameters.size(), written.parameters().size()); i++) {
      parameters.set(
          i, new CFunction.Parameter(written.parameters().get(i).name(), parameters.get(i).type()));
    }
    return merged.hasPrototype() ? merged.withParameters(parameters) : merged;
  }

  private VariableDecl variable(
      SourcePosition position, Linkage linkage, Variable variable, boolean symbolIsKnown) {
    CValue value =
        variable.isDefined()
            ? new CValue(unit, variable.name(), unit.builder.name(variable), null, List.of())
            : null;
    return new VariableDecl(position, linkage, variable, symbolIsKnown, value);
  }

  private List<VariableDecl> statics(Function function) {
    if (!unit.outline.mayHaveStatics(function)) {
      return List.of();
    }
    unit.renewSteps();
    try {
      function.body();
    } catch (AstException e) {
      throw new SourceException(unit.reports.describe(e));
    } finally {
      unit.reports.discard();
    }
    List<Variable> statics = unit.outline.statics(function);
    Multiset<String> symbols = HashMultiset.create(Lists.transform(statics, Variable::symbol));
    return statics.stream()
        .map(
            each ->
                variable(each.position(), Linkage.NONE, each, symbols.count(each.symbol()) == 1))
        .toList();
  }

  /** One without a tag that failed is left out, since nothing can name it. */
  private @Nullable TagDecl tag(SourcePosition position, Scope.Tag tag) {
    Diagnostic failure = tag.failure == null ? null : unit.reports.describe(tag.failure);
    TagDecl declaration =
        tag.type instanceof CRecord record
            ? new RecordDecl(position, record, failure)
            : new EnumDecl(position, (CEnum) tag.type, failure);
    return declaration.name().isEmpty() && declaration.state() != TagDecl.State.DEFINED
        ? null
        : declaration;
  }

  private @Nullable MacroDecl macro(MacroPragma macro) {
    TokenizedText source = unit.start(macro.source());
    Expr parsed = Parser.macro(unit, source);
    if (unit.reports.discard() || parsed == null || parsed.type() instanceof CVoid) {
      return null;
    }
    CValue value = new CValue(unit, "", parsed, source.lines, List.of());
    return value.isConstant() ? new MacroDecl(macro, value) : null;
  }
}
