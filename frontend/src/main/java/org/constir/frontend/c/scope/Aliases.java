package org.constir.frontend.c.scope;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Redirection;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CPointer;
import org.jspecify.annotations.Nullable;

/** Leads aliases, and second names of one symbol, to the definitions that they stand for. */
public final class Aliases {
  /** An alias or ifunc that is written at some place, and the symbol that it names. */
  record Link(Token place, Redirection.Kind kind, String target) {}

  private final Map<String, Declaration> definitions = new HashMap<>();
  private final SetMultimap<String, Declaration> waiting = LinkedHashMultimap.create();
  private final Map<Declaration, Link> links = new LinkedHashMap<>();
  private final Set<Declaration> unchecked = new LinkedHashSet<>();
  private final Set<Declaration> weakReferences = new LinkedHashSet<>();
  private final Map<String, Declaration> stronglyUsed = new HashMap<>();

  boolean isAlias(Declaration declaration) {
    return links.containsKey(declaration);
  }

  /** Returns the aliases and ifuncs, in order. */
  public List<Declaration> all() {
    return List.copyOf(links.keySet());
  }

  void link(Declaration alias, Link link) {
    links.putIfAbsent(alias, link);
    unchecked.add(alias);
  }

  void addWeakReference(Declaration reference) {
    weakReferences.add(reference);
  }

  void noteStrongUse(Declaration declaration) {
    stronglyUsed.put(declaration.symbol(), declaration);
  }

  /** Takes note of a declaration under its present symbol. */
  void add(Declaration declaration, boolean hasDefinition) {
    if (hasDefinition || isAlias(declaration)) {
      String symbol = declaration.symbol();
      definitions.put(symbol, declaration);
      for (Declaration other : waiting.removeAll(symbol)) {
        if (other != declaration && wanted(other).equals(symbol)) {
          lead(other);
        }
      }
    }
    if (!hasDefinition) {
      lead(declaration);
    }
  }

  /** Forgets a symbol that its declaration is about to give up. */
  void release(Declaration declaration) {
    definitions.remove(declaration.symbol(), declaration);
  }

  private String wanted(Declaration declaration) {
    Link link = links.get(declaration);
    return link == null ? declaration.symbol() : link.target;
  }

  private void lead(Declaration declaration) {
    Link link = links.get(declaration);
    Declaration target = definitions.get(wanted(declaration));
    if (target == null) {
      waiting.put(wanted(declaration), declaration);
    } else if (declaration.redirection().isEmpty()) {
      declaration.redirect(link == null ? Redirection.Kind.SAME_SYMBOL : link.kind, target);
    }
  }

  /** Reports the aliases that have no fit target at the end of a file. */
  public void finishFile(Reports reports) {
    for (Declaration alias : unchecked) {
      Link link = requireNonNull(links.get(alias));
      String fault = fault(alias, link.kind);
      if (fault != null) {
        reports.error(link.place.error(link.place + " " + fault));
        links.remove(alias);
        release(alias);
      }
    }
    // One ordinary use makes the symbol strong for all its names.
    for (Declaration reference : weakReferences) {
      Declaration strong = stronglyUsed.get(reference.symbol());
      if (strong != null && strong != reference && reference.redirection().isEmpty()) {
        reference.redirect(Redirection.Kind.SAME_SYMBOL, strong);
      }
    }
    unchecked.clear();
    weakReferences.clear();
  }

  private static @Nullable String fault(Declaration alias, Redirection.Kind kind) {
    Declaration target = alias.redirection().map(Redirection::target).orElse(null);
    if (target == null) {
      return "stands for a symbol that this file does not define";
    } else if (kind == Redirection.Kind.IFUNC) {
      boolean fits =
          alias instanceof Function
              && target instanceof Function resolver
              && resolver.type().resultType() instanceof CPointer;
      return fits ? null : "must be a function whose resolver returns a pointer";
    }
    boolean common =
        target instanceof Variable variable
            && variable.is(Trait.COMMON)
            && variable.initializer().isEmpty();
    return common ? "cannot be an alias of a common variable" : null;
  }
}
