package org.constir.frontend.c.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Scope;
import org.jspecify.annotations.Nullable;

/** Reads statements. */
record StatementParser(Parser p, Tokens in) {
  /** {@code if (condition) then}, waiting for what follows its {@code else}. */
  private record Branch(AstBuilder builder, Expr condition, Stmt then) {}

  /** Reads braces, and returns the statements in them. */
  List<Stmt> blockItems() {
    Scope outer = p.enter(Scope.Kind.BLOCK);
    in.expect("{");
    List<Stmt> items = new ArrayList<>();
    while (!in.accept("}")) {
      if (in.accept("__label__")) {
        do {
          p.scope.declareLabel(in.identifier());
        } while (in.accept(","));
        in.expect(";");
      } else if (atDeclaration()) {
        Token start = in.peek();
        p.declarations.read(items);
        // A declaration that ends a statement expression leaves it without a value.
        if (in.at("}")) {
          items.add(p.at(start).block());
        }
      } else if (!label(items)) {
        items.add(statement());
      }
    }
    p.scope = outer;
    return items;
  }

  private boolean atDeclaration() {
    int start = in.index();
    do {
      p.attributes.skip();
    } while (in.accept("__extension__"));
    boolean declaration =
        in.peek().isIdentifier()
            ? !in.peek(1).is(":") && (p.specifiers.isNext() || in.peek(1).isIdentifier())
            : p.specifiers.isNext() || in.at("static_assert");
    in.seek(start);
    return declaration;
  }

  /** Reads a label, if one is here. */
  private boolean label(List<Stmt> into) {
    p.attributes.skip();
    Token token = in.peek();
    AstBuilder b = p.at(token);
    if (in.accept("case")) {
      Expr first = p.expressions.conditional();
      into.add(
          in.accept("...") ? b.caseRange(first, p.expressions.conditional()) : b.caseLabel(first));
    } else if (in.accept("default")) {
      into.add(b.defaultLabel());
    } else if (token.isIdentifier() && in.peek(1).is(":")) {
      into.add(b.label(p.scope.label(in.next().text())));
    } else {
      return false;
    }
    in.expect(":");
    return true;
  }

  private Stmt statement() {
    p.descend();
    Scope outer = p.enter(Scope.Kind.BLOCK);
    Token start = in.peek();
    List<Stmt> labeled = new ArrayList<>();
    while (label(labeled)) {}
    labeled.add(unlabeled(p.at(in.peek())));
    p.scope = outer;
    p.ascend();
    return labeled.size() == 1 ? labeled.get(0) : p.at(start).block(labeled);
  }

  private Stmt unlabeled(AstBuilder b) {
    return switch (in.peek().text()) {
      case "{" -> b.block(blockItems());
      case "if" -> ifChain();
      case "switch" -> b.switchOn(headed(), statement());
      case "while" -> b.whileLoop(headed(), statement());
      case "for" -> forLoop(b);
      default -> {
        Stmt simple = simple(b);
        in.expect(";");
        yield simple;
      }
    };
  }

  /** Reads a statement that ends in a semicolon, up to that. */
  private Stmt simple(AstBuilder b) {
    Token token = in.peek();
    if (in.at(";")) {
      return b.block();
    } else if (in.accept("break")) {
      return b.breakOut();
    } else if (in.accept("continue")) {
      return b.continueLoop();
    } else if (in.accept("do")) {
      Stmt body = statement();
      if (!in.at("while")) {
        throw in.expected("'while'");
      }
      return b.doWhile(body, headed());
    } else if (in.accept("return")) {
      if (p.function == null) {
        throw token.error("there is no function to return from");
      }
      return b.returning(p.function, optional(";"));
    } else if (in.accept("goto")) {
      if (!in.accept("*")) {
        return b.goTo(p.scope.label(in.identifier().text()));
      }
      p.expressions.expression();
      return b.statement(b.nonConstant(p.target.voidType(), "a computed goto"));
    } else if (in.accept("asm")) {
      while (in.peek().kind() == Token.Kind.KEYWORD) {
        in.next();
      }
      in.skipParentheses();
      return b.statement(b.nonConstant(p.target.voidType(), "inline assembly"));
    }
    return b.statement(p.expressions.expression());
  }

  /** A chain of {@code else if} takes no stack. */
  private Stmt ifChain() {
    Deque<Branch> branches = new ArrayDeque<>();
    boolean hasElse;
    do {
      branches.push(new Branch(p.at(in.peek()), headed(), statement()));
      hasElse = in.accept("else");
    } while (hasElse && in.at("if"));
    Stmt result = hasElse ? statement() : branches.element().builder.block();
    for (Branch branch : branches) {
      result = branch.builder.ifElse(branch.condition, branch.then, result);
    }
    return result;
  }

  private Stmt forLoop(AstBuilder b) {
    in.next();
    in.expect("(");
    List<Stmt> start = new ArrayList<>();
    if (atDeclaration()) {
      p.declarations.read(start);
    } else if (!in.accept(";")) {
      start.add(b.statement(p.expressions.expression()));
      in.expect(";");
    }
    Expr condition = optional(";");
    in.expect(";");
    Expr step = optional(")");
    in.expect(")");
    return b.forLoop(start, condition, step, statement());
  }

  /** Reads a keyword, and the expression in parentheses after it. */
  private Expr headed() {
    in.next();
    in.expect("(");
    Expr expression = p.expressions.expression();
    in.expect(")");
    return expression;
  }

  private @Nullable Expr optional(String end) {
    return in.at(end) ? null : p.expressions.expression();
  }
}
