package org.constir.frontend.eval;

import java.util.function.BiPredicate;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Redirection;
import org.constir.frontend.ast.Variable;
import org.constir.ir.GlobalValue;
import org.jspecify.annotations.Nullable;

/** What the linker will make of declarations: which are one symbol, and which one address. */
final class Linking {
  private Linking() {}

  /** Returns the declaration whose IR global stands for this one. */
  static Declaration owner(Declaration declaration) {
    return follow(declaration, (from, kind) -> kind == Redirection.Kind.SAME_SYMBOL);
  }

  /** Returns what an alias or ifunc names in IR, which may not be an alias that can be replaced. */
  static Declaration aliasee(Redirection redirection) {
    return follow(
        redirection.target(),
        (from, kind) ->
            kind == Redirection.Kind.SAME_SYMBOL
                || (kind == Redirection.Kind.ALIAS && from.is(Declaration.Trait.WEAK)));
  }

  /** Returns the variable or function at the end of a chain of redirections. */
  static Declaration end(Declaration declaration) {
    return follow(declaration, (from, kind) -> true);
  }

  /** Returns whether two blocks may be one object, for all that their names differ. */
  static boolean mayBeOne(Block first, Block second) {
    Object a = objectOf(first);
    Object b = objectOf(second);
    if (isUnknown(a, b) || isUnknown(b, a)) {
      return true;
    }
    String symbol = symbolOf(a, first);
    return (a == b && a instanceof Declaration && first.storage == Block.Storage.STATIC)
        || (symbol != null && symbol.equals(symbolOf(b, second)));
  }

  /** Follows aliases as far as the linker is bound to. */
  private static Object objectOf(Block block) {
    return block.origin instanceof Declaration declaration
        ? follow(
            declaration,
            (from, kind) -> kind != Redirection.Kind.IFUNC && !from.is(Declaration.Trait.WEAK))
        : block.origin;
  }

  /** The linker may replace what is weak, and an ifunc may choose any function. */
  private static boolean isUnknown(Object object, Object other) {
    return object instanceof Declaration declaration
        && (declaration.is(Declaration.Trait.WEAK)
            || (declaration.redirection().isPresent() && !(other instanceof Variable)));
  }

  /** Returns the name in the object file, where Mach-O adds an underscore unless it is exact. */
  private static @Nullable String symbolOf(Object object, Block block) {
    String name;
    if (object instanceof GlobalValue global) {
      name = global.name();
    } else if (object instanceof Declaration declaration
        && block.storage == Block.Storage.STATIC
        && !declaration.is(Declaration.Trait.INTERNAL)) {
      name = GlobalValue.nameOfSymbol(declaration.symbol());
    } else {
      return null;
    }
    if (name.startsWith("\1")) {
      return name.substring(1);
    }
    return block.type().target().triple().contains("-apple-") ? "_" + name : name;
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
