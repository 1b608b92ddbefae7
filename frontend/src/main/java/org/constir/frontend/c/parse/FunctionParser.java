package org.constir.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.directive.FloatPragmas;
import org.constir.frontend.c.directive.TokenizedText;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Declarator;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.cast.Promotions;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;

/** Reads function definitions. A body is passed over, and parsed only when it is first called. */
record FunctionParser(Parser p, Tokens in) {

  boolean isDefinition(Declarator declarator) {
    Declarator.Parameters parameters = declarator.parameters();
    return parameters != null && (in.at("{") || !parameters.names().isEmpty());
  }

  void define(Declarator declarator) {
    Declarator.Parameters list = (Declarator.Parameters) declarator.steps.get(0);
    if (p.scope.kind != Scope.Kind.FILE) {
      throw declarator.place.error("nested functions are not supported");
    }
    AstBuilder b = p.at(declarator.place);
    CFunction type = (CFunction) declarator.type();
    List<Variable> parameters = new ArrayList<>(list.variables());
    List<Stmt> prologue = new ArrayList<>();
    if (!list.prototype()) {
      oldStyleParameters(declarator, list, parameters, prologue);
      type =
          type.withParameters(
              parameters.stream()
                  .map(each -> new CFunction.Parameter(each.name(), each.type()))
                  .toList());
    }
    if (p.unit.linked.get(declarator.name()) instanceof Function earlier
        && p.unit.replaceable.remove(earlier)) {
      p.definitions.forget(earlier);
    }
    Function function = p.definitions.function(declarator, type, true);
    int start = in.index();
    if (!in.at("{")) {
      throw in.expected("'{'");
    }
    Token brace = in.peek();
    in.skipBrackets();
    p.source.pragmas.floats.confine(brace, in.peek(-1));
    if (function == null) {
      return;
    }
    int length = in.index() - start;
    UnitState unit = p.unit;
    TokenizedText source = p.source;
    b.defineLazily(
        function,
        parameters,
        () -> {
          Parser body = new Parser(unit, source, start, list.scope(), function);
          prologue.addAll(
              DeepStack.run(unit, length, () -> body.guarded(body.statements::blockItems)));
          Stmt block = b.block(prologue);
          body.checkFloats(brace, () -> FloatPragmas.typesOf(block.walk()));
          return block;
        });
    unit.outline.addBody(function, source.tokens.subList(start, start + length));
    if (declarator.attributes.has(Attributes.Flag.GNU_INLINE)) {
      unit.replaceable.add(function);
    }
  }

  /**
   * Reads the declarations between {@code f(a, b)} and the body. The arguments arrive promoted,
   * unless there is a prototype, and the prologue converts them to the declared types.
   */
  private void oldStyleParameters(
      Declarator declarator,
      Declarator.Parameters list,
      List<Variable> parameters,
      List<Stmt> prologue) {
    Scope outer = p.scope;
    p.scope = list.scope();
    while (p.specifiers.isNext()) {
      Specifiers specifiers = p.specifiers.read();
      do {
        Declarator parameter = p.declarators.named(specifiers);
        Variable variable = p.at(parameter.place).parameter(parameter.name(), parameter.type());
        p.scope.declare(parameter.place, new Symbol.Declared(variable));
      } while (in.accept(","));
      in.expect(";");
    }
    p.scope = outer;
    List<CType> prototype =
        p.unit.linked.get(declarator.name()) instanceof Function earlier
            ? earlier.type().parameterTypes()
            : List.of();
    for (Token name : list.names()) {
      AstBuilder b = p.at(name);
      Variable local =
          list.scope().findHere(name.text()) instanceof Symbol.Declared declared
              ? (Variable) declared.declaration()
              : b.local(name.text(), p.target.intType());
      list.scope().put(name.text(), new Symbol.Declared(local));
      CType passed =
          prototype.size() == list.names().size()
              ? prototype.get(parameters.size())
              : Promotions.promoteArgument(local.type(), Language.C);
      Variable parameter = b.parameter(name.text(), passed);
      parameters.add(parameter);
      prologue.add(b.declare(local, b.name(parameter)));
    }
  }
}
