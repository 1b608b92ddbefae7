package org.constir.frontend.c.directive;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.constir.frontend.ast.AstNode;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;

/** Where a refused rounding mode or evaluation method is in force, so that no float has a value. */
public final class FloatPragmas {
  /** A pragma. Its effect waits for the parser, which knows where the functions end. */
  private record Change(int offset, Runnable effect) {}

  private record Refused(boolean rounding, boolean method) {
    boolean any() {
      return rounding || method;
    }
  }

  private final Deque<Change> changes = new ArrayDeque<>();
  private final Deque<Refused> stack = new ArrayDeque<>();
  private final TreeMap<Integer, Boolean> refusedFromOffset = new TreeMap<>();
  private Refused current = new Refused(false, false);

  /** Reads what follows {@code STDC FENV_ROUND}. */
  void rounding(Token name, Tokens in) {
    boolean refused = !in.at("FE_TONEAREST") && !in.at("FE_DYNAMIC");
    changes.add(new Change(name.offset(), () -> current = new Refused(refused, current.method)));
    if (refused) {
      throw name.error("a rounding mode other than FE_TONEAREST is not supported");
    }
  }

  /** Reads what follows {@code clang fp}. The other options only permit optimizations. */
  void options(Token name, Tokens in) {
    while (!in.atEnd()) {
      if (in.next().is("eval_method")) {
        boolean refused = !in.peek(1).is("source");
        changes.add(
            new Change(name.offset(), () -> current = new Refused(current.rounding, refused)));
        if (refused) {
          throw name.error("an evaluation method other than 'source' is not supported");
        }
      }
    }
  }

  /** Reads what follows {@code float_control}, whose stack saves the other pragmas too. */
  void control(Token name, Tokens in) {
    while (!in.atEnd()) {
      Token word = in.next();
      if (word.is("push")) {
        changes.add(new Change(name.offset(), () -> stack.push(current)));
      } else if (word.is("pop")) {
        changes.add(
            new Change(name.offset(), () -> current = stack.isEmpty() ? current : stack.pop()));
      }
    }
  }

  /** Starts as another text has ended. */
  public void continueFrom(FloatPragmas earlier) {
    earlier.advanceTo(Integer.MAX_VALUE);
    current = earlier.current;
    stack.addAll(earlier.stack);
    if (current.any()) {
      refusedFromOffset.put(0, true);
    }
  }

  /** Ends the pragmas of a function's body with it. One that is refused spoils the whole body. */
  public void confine(Token opening, Token closing) {
    advanceTo(opening.offset());
    if (!changes.isEmpty() && changes.element().offset < closing.offset()) {
      Refused outer = current;
      advanceTo(closing.offset());
      Map<Integer, Boolean> inside = refusedFromOffset.tailMap(opening.offset());
      boolean refused = outer.any() || inside.containsValue(true);
      inside.clear();
      refusedFromOffset.put(opening.offset(), refused);
      refusedFromOffset.put(closing.offset(), outer.any());
      current = outer;
    }
  }

  public boolean areRefusedAt(Token token) {
    advanceTo(token.offset());
    Map.Entry<Integer, Boolean> entry = refusedFromOffset.floorEntry(token.offset());
    return entry != null && entry.getValue();
  }

  private void advanceTo(int offset) {
    while (!changes.isEmpty() && changes.element().offset < offset) {
      Change change = changes.remove();
      change.effect.run();
      refusedFromOffset.put(change.offset, current.any());
    }
  }

  /** Returns the types of the expressions among some nodes. */
  public static Stream<CType> typesOf(Stream<AstNode> nodes) {
    return nodes.filter(Expr.class::isInstance).map(node -> ((Expr) node).type());
  }

  /** Returns whether a type is floating, or is directly made of such. */
  public static boolean isFloating(CType type) {
    return type instanceof CFloat
        || (type instanceof CComplex complex && isFloating(complex.elementType()))
        || (type instanceof CVector vector && isFloating(vector.elementType()))
        || (type instanceof CArray array && isFloating(array.elementType()))
        || (type instanceof CAtomic atomic && isFloating(atomic.value()));
  }
}
