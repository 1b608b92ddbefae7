package org.constir.frontend.eval.memory;

import java.util.function.BiPredicate;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Redirection;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.platform.Platform;
import org.constir.ir.GlobalValue;
import org.jspecify.annotations.Nullable;

/** What the linker will make of declarations: which are one symbol, and which one address. */
public final class Linking {
  private Linking() {}

  /** Returns the declaration whose IR global stands for this one. */
  public static Declaration owner(Declaration declaration) {
    return follow(declaration, (from, kind) -> kind == Redirection.Kind.SAME_SYMBOL);
  }

  /** Returns what an alias or ifunc names in IR, which may not be an alias that can be replaced. */
  public static Declaration aliasee(Redirection redirection) {
    return follow(
        redirection.target(),
        (from, kind) ->
            kind == Redirection.Kind.SAME_SYMBOL
                || (kind == Redirection.Kind.ALIAS && from.is(Declaration.Trait.WEAK)));
  }

  /** Returns the variable or function at the end of a chain of redirections. */
  public static Declaration end(Declaration declaration) {
    return follow(declaration, (from, kind) -> true);
  }

  /** Returns whether two blocks may be one object, for all that their names differ. */
  public static boolean mayBeOne(Block first, Block second) {
    Origin a = objectOf(first);
    Origin b = objectOf(second);
    if (isUnknown(a, b) || isUnknown(b, a)) {
      return true;
    }
    String symbol = symbolOf(a, first);
    return (a.equals(b) && a instanceof Origin.Declared && first.storage == Block.Storage.STATIC)
        || (symbol != null && symbol.equals(symbolOf(b, second)));
  }

  /** Follows aliases as far as the linker is bound to. */
  private static Origin objectOf(Block block) {
    return block.origin instanceof Origin.Declared declared
        ? new Origin.Declared(
            follow(
                declared.declaration(),
                (from, kind) -> kind != Redirection.Kind.IFUNC && !from.is(Declaration.Trait.WEAK)))
        : block.origin;
  }

  /** The linker may replace what is weak, and an ifunc may choose any function. */
  private static boolean isUnknown(Origin object, Origin other) {
    boolean mayBeFunction =
        !(other instanceof Origin.Declared known && known.declaration() instanceof Variable);
    return object instanceof Origin.Declared declared
        && (declared.declaration().is(Declaration.Trait.WEAK)
            || (declared.declaration().redirection().isPresent() && mayBeFunction));
  }

  /** Returns the name in the object file, or null if no other unit can name the object. */
  private static @Nullable String symbolOf(Origin object, Block block) {
    String name;
    if (object instanceof Origin.Host host) {
      name = host.global().name();
    } else if (object instanceof Origin.Declared declared
        && block.storage == Block.Storage.STATIC
        && !declared.declaration().is(Declaration.Trait.INTERNAL)) {
      name = GlobalValue.nameOfSymbol(declared.declaration().symbol());
    } else {
      return null;
    }
    return Platform.of(block.type().target()).objectSymbol(name);
  }

  private static Declaration follow(
      Declaration start, BiPredicate<Declaration, Redirection.Kind> goesOn) {
    Declaration declaration = start;
    Redirection next = start.redirection().orElse(null);
    while (next != null && goesOn.test(declaration, next.kind())) {
      declaration = next.target();
      next = declaration.redirection().orElse(null);
    }
    return declaration;
  }
}
