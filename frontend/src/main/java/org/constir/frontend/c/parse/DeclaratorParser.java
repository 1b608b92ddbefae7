package org.constir.frontend.c.parse;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.lex.Keywords;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Declarator;
import org.constir.frontend.c.scope.Scope;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Reads declarators, parameter lists and type names. */
record DeclaratorParser(Parser p, Tokens in) {
  private enum Name {
    REQUIRED,
    OPTIONAL,
    ABSENT
  }

  /** Reads a declarator that has a name, with the asm label and attributes after it. */
  Declarator named(Specifiers specifiers) {
    Declarator declarator = read(specifiers, Name.REQUIRED);
    if (in.accept("asm")) {
      declarator.attributes.symbol = p.unit.platform.exactSymbol(p.attributes.symbol());
      p.attributes.read(declarator.attributes);
    }
    return declarator;
  }

  CType typeName() {
    Specifiers specifiers = p.specifiers.read();
    if (!specifiers.storage.isEmpty()) {
      throw specifiers.start.error("a type name cannot have a storage class");
    }
    return typeName(specifiers);
  }

  /** Reads the rest of a type name. */
  CType typeName(Specifiers specifiers) {
    if (!specifiers.typed) {
      throw p.specifiers.missingType("a type");
    }
    Declarator declarator = read(specifiers, Name.ABSENT);
    Token mode = declarator.attributes.mode;
    if (mode != null) {
      throw mode.error("Clang ignores a mode in a type name, and GCC does not; use a typedef");
    }
    return declarator.type();
  }

  private Declarator read(Specifiers specifiers, Name name) {
    Declarator declarator = new Declarator(specifiers, in.peek());
    level(declarator, name);
    p.attributes.read(declarator.attributes);
    return declarator;
  }

  /** Reads what stands within one pair of parentheses. */
  private void level(Declarator into, Name name) {
    p.descend();
    p.attributes.read(into.attributes);
    List<Declarator.Pointer> pointers = new ArrayList<>();
    while (in.at("*") || in.at("^")) {
      pointers.add(pointer(into));
    }
    if (Keywords.isUnsupported(in.peek().text())) {
      throw in.peek().error("the keyword " + in.peek() + " is not supported");
    } else if (name != Name.ABSENT && in.peek().isIdentifier()) {
      into.place = in.next();
      into.named = true;
    } else if (in.at("(") && (name == Name.REQUIRED || !startsParameters())) {
      parenthesized(into, name);
    } else if (name == Name.REQUIRED) {
      throw in.expected("a name");
    }
    suffixes(into);
    for (Declarator.Pointer pointer : Lists.reverse(pointers)) {
      into.addConvention(into.steps.size(), pointer.modifiers().attributes.convention);
      into.steps.add(pointer);
    }
    p.ascend();
  }

  private void parenthesized(Declarator into, Name name) {
    in.next();
    Attributes attributes = new Attributes();
    p.attributes.read(attributes);
    level(into, name);
    in.expect(")");
    addAt(into.steps.size(), attributes, into);
  }

  private void suffixes(Declarator into) {
    int inner = into.steps.size();
    while (in.at("(") || in.at("[")) {
      if (!p.attributes.atStandard()) {
        into.steps.add(in.next().is("(") ? parameters(into) : array());
      } else if (into.steps.size() == inner) {
        p.attributes.readStandard(into.attributes);
      } else {
        Attributes attributes = new Attributes();
        p.attributes.readStandard(attributes);
        addAt(into.steps.size() - 1, attributes, into);
      }
    }
  }

  private static void addAt(int distance, Attributes attributes, Declarator into) {
    into.addConvention(distance, attributes.convention);
    into.attributes.addThoseOfDeclaration(attributes);
    into.attributes.typeChanges.addAll(attributes.typeChanges);
  }

  private Declarator.Pointer pointer(Declarator declarator) {
    if (in.at("^") && !p.target.has(AbiOption.BLOCKS)) {
      throw in.peek().error("a block pointer needs the option -fblocks");
    }
    Specifiers modifiers = new Specifiers(in.next(), p.target.voidType());
    do {
      p.attributes.read(modifiers.attributes);
    } while (p.specifiers.qualifier(modifiers));
    declarator.attributes.addThoseOfDeclaration(modifiers.attributes);
    return new Declarator.Pointer(modifiers);
  }

  private boolean startsParameters() {
    int start = in.index();
    in.next();
    p.attributes.skip();
    boolean parameters = in.at(")") || in.at("...") || p.specifiers.isNext();
    in.seek(start);
    return parameters;
  }

  private Declarator.Step array() {
    Token start = in.peek();
    Specifiers ignored = new Specifiers(start, p.target.voidType());
    while (in.accept("static") || p.specifiers.qualifier(ignored)) {
      p.attributes.skip();
    }
    boolean inPrototype = p.scope.kind == Scope.Kind.PROTOTYPE;
    if (in.accept("]")) {
      return new Declarator.Array(Declarator.Array.UNSIZED);
    } else if (inPrototype && in.peek(1).is("]") && in.accept("*")) {
      in.next();
      return new Declarator.VariableArray();
    }
    Expr size = p.at(start).rvalue(p.expressions.assignment());
    in.expect("]");
    BigInteger length;
    try {
      length = p.at(start).integerValue(size);
    } catch (AstException e) {
      if (!(size.type() instanceof CIntegral) || p.scope.kind == Scope.Kind.FILE) {
        throw e;
      } else if (inPrototype && size.walk().noneMatch(Expr.Assignment.class::isInstance)) {
        return new Declarator.VariableArray();
      }
      throw start.error("variable-length arrays are not supported; the size is " + e.getMessage());
    }
    if (length.signum() < 0 || length.bitLength() >= Long.SIZE) {
      throw start.error("the array's size is " + (length.signum() < 0 ? "negative" : "too large"));
    }
    return new Declarator.Array(length.longValue());
  }

  private Declarator.Step parameters(Declarator function) {
    Scope outer = p.enter(Scope.Kind.PROTOTYPE);
    List<Variable> variables = new ArrayList<>();
    List<CFunction.Parameter> written = new ArrayList<>();
    List<Token> names = new ArrayList<>();
    boolean prototype = !in.at(")") && !atIdentifierList();
    boolean variadic = false;
    while (!in.at(")") || in.peek(-1).is(",")) {
      if (!prototype) {
        names.add(in.identifier());
      } else if (in.accept("...")) {
        variadic = true;
        break;
      } else {
        parameter(function, variables, written);
      }
      if (!in.accept(",")) {
        break;
      }
    }
    in.expect(")");
    Scope scope = p.scope;
    p.scope = outer;
    return new Declarator.Parameters(variables, written, variadic, prototype, names, scope);
  }

  /** Returns whether these are the parameter names of an old-style definition. */
  private boolean atIdentifierList() {
    int ahead = 0;
    while (in.peek(ahead).isIdentifier() && !p.specifiers.isStart(in.peek(ahead))) {
      if (in.peek(ahead + 1).is(")")) {
        Token after = in.peek(ahead + 2);
        return after.is("{") || (p.specifiers.isStart(after) && !after.is("__attribute__"));
      } else if (!in.peek(ahead + 1).is(",")) {
        break;
      }
      ahead += 2;
    }
    return false;
  }

  private void parameter(
      Declarator function, List<Variable> into, List<CFunction.Parameter> written) {
    int start = in.index();
    Specifiers specifiers = p.specifiers.read();
    if (in.index() == start) {
      throw p.specifiers.missingType("a parameter");
    }
    Declarator declarator = read(specifiers, Name.OPTIONAL);
    if (declarator.attributes.unsupported != null) {
      function.attributes.unsupported = declarator.attributes.unsupported;
      declarator.attributes.unsupported = null;
    }
    CType type = declarator.type();
    if (type instanceof CVoid && into.isEmpty() && !declarator.named && in.at(")")) {
      return;
    }
    Variable variable = p.at(declarator.place).parameter(declarator.name(), type);
    into.add(variable);
    written.add(new CFunction.Parameter(declarator.name(), type));
    if (declarator.named) {
      p.scope.declare(declarator.place, new Symbol.Declared(variable));
    }
  }
}
