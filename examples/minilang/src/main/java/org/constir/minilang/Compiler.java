package org.constir.minilang;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.RecordBuilder;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.minilang.Tokens.Token;

/** Parses a file's declarations. constir checks their types, runs them and lays them out. */
final class Compiler {
  private record TypedName(Token name, CType type) {}

  private final Target target;
  private final Tokens tokens;
  private final Evaluator evaluator;
  private final AstBuilder builder;
  private final Scope<CRecord> structs = new Scope<>();
  private final Scope<Declaration> globals = new Scope<>();
  private final List<Variable> constants = new ArrayList<>();

  Compiler(Target target, Tokens tokens) {
    this.target = target;
    this.tokens = tokens;
    this.evaluator = Evaluator.of(new Context(), target, Language.C, Evaluator.Mode.STRICT);
    this.builder = evaluator.builder();
  }

  /** Returns a module with a global for each constant, or throws {@link AstException}. */
  IrModule compile() {
    while (!tokens.atEnd()) {
      if (tokens.accept("struct")) {
        struct(tokens.name());
      } else if (tokens.accept("fn")) {
        function(tokens.name());
      } else if (tokens.accept("const")) {
        constant(tokens.name());
      } else {
        throw tokens.expected("a declaration");
      }
    }
    return evaluator.module(constants);
  }

  /** A struct is declared before its fields are read, so that they can point to it. */
  private void struct(Token name) {
    CRecord struct = target.declareStruct(name.text());
    structs.define(name, struct);
    tokens.expect("{");
    List<TypedName> fields = tokens.listUntil("}", this::typedName);
    try {
      RecordBuilder body = struct.body();
      fields.forEach(field -> body.field(field.name().text(), field.type()));
      body.define();
    } catch (IllegalArgumentException e) {
      // Types know no positions.
      throw name.error(String.valueOf(e.getMessage()));
    }
  }

  /** A function is declared before its body is read, so that it can call itself. */
  private void function(Token name) {
    AstBuilder here = builder.at(name.position());
    tokens.expect("(");
    List<TypedName> inputs = tokens.listUntil(")", this::typedName);
    tokens.expect(":");
    List<CType> types = inputs.stream().map(TypedName::type).toList();
    Function function = here.function(name.text(), type().function(types, /* variadic= */ false));
    globals.define(name, function);

    Scope<Declaration> scope = globals.copy();
    List<Variable> parameters = new ArrayList<>();
    for (TypedName input : inputs) {
      Variable parameter = here.parameter(input.name().text(), input.type());
      scope.define(input.name(), parameter);
      parameters.add(parameter);
    }
    here.define(function, parameters, here.returning(function, definition(scope)));
  }

  private void constant(Token name) {
    Expr value = definition(globals);
    Variable constant = builder.at(name.position()).constant(name.text(), value.type(), value);
    evaluator.evaluate(constant).failure().ifPresent(Compiler::refuse);
    globals.define(name, constant);
    constants.add(constant);
  }

  private static void refuse(EvalDiagnostic reason) {
    String innermostCall =
        reason.callStack().stream().findFirst().map(frame -> ", in " + frame.call()).orElse("");
    throw new AstException(reason.position(), reason.message() + innermostCall);
  }

  private Expr definition(Scope<Declaration> scope) {
    tokens.expect("=");
    Expr value = new ExpressionParser(tokens, builder, structs, scope).initializer();
    tokens.expect(";");
    return value;
  }

  private TypedName typedName() {
    Token name = tokens.name();
    tokens.expect(":");
    return new TypedName(name, type());
  }

  private CType type() {
    if (tokens.accept("*")) {
      return type().qualified(Qualifiers.CONST).pointer();
    } else if (tokens.accept("text")) {
      return target.charType().qualified(Qualifiers.CONST).pointer();
    } else if (tokens.accept("int")) {
      return target.intType();
    }
    return structs.find(tokens.name());
  }
}
