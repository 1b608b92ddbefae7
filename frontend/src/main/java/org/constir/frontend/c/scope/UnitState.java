package org.constir.frontend.c.scope;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.directive.FloatPragmas;
import org.constir.frontend.c.directive.SymbolPragmas;
import org.constir.frontend.c.directive.TokenizedText;
import org.constir.frontend.c.lex.Keywords;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.platform.Platform;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/** What all the parsers of one translation unit share. */
public final class UnitState {
  public final Evaluator evaluator;
  public final AstBuilder builder;
  public final Reports reports = new Reports();
  public final Platform platform;
  public final Scope fileScope;
  public final Outline outline = new Outline();
  public final CfStrings cfStrings = new CfStrings();
  public final LinkerSymbols symbols;

  /** The variables and functions with linkage, in whatever scope they were declared. */
  public final Map<String, Declaration> linked = new HashMap<>();

  /** The pragmas that wait for a declaration, by its name. */
  public final ListMultimap<String, SymbolPragmas.Naming> namings = ArrayListMultimap.create();

  /** The names of the file's enumerators and defined variables, in order. */
  public final Set<String> valueNames = new LinkedHashSet<>();

  /** The variables that are zero unless the rest of the file initializes them. */
  public final Set<Variable> tentative = new HashSet<>();

  /** The variables whose initializer was refused. They have no value, not even zero. */
  public final Set<Variable> refused = new HashSet<>();

  /** GNU's {@code extern inline} functions, which may be defined a second time. */
  public final Set<Function> replaceable = new HashSet<>();

  /** The floating-point pragmas of the last file, which hold for the texts after it. */
  public @Nullable FloatPragmas floats;

  /** How deeply parsers are nested. An array's size may call a function, and so parse its body. */
  public int depth;

  private final OptionalLong stepsPerText;
  private final Map<String, String> keywords;

  public UnitState(Evaluator evaluator, OptionalLong stepsPerText) {
    this.stepsPerText = stepsPerText;
    this.evaluator = evaluator;
    this.builder =
        evaluator
            .builder()
            .onWarning(warning -> reports.warn(warning.position(), warning.message()));
    this.platform = Platform.of(builder.target());
    this.keywords = Keywords.of(builder.target());
    this.symbols = new LinkerSymbols(platform, reports);
    this.fileScope = new Scope(Scope.Kind.FILE, Predeclared.scope(builder));
  }

  /** Starts the work on another of the host's texts, unless one limit covers them all. */
  public void renewSteps() {
    stepsPerText.ifPresent(evaluator::limitTotalSteps);
  }

  /** Starts the work on a text, and cuts it into tokens. */
  public TokenizedText start(SourceText text) {
    renewSteps();
    TokenizedText source = new TokenizedText(text, keywords, reports);
    if (floats != null) {
      source.pragmas.floats.continueFrom(floats);
    }
    return source;
  }
}
