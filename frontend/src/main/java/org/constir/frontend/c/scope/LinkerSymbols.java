package org.constir.frontend.c.scope;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Redirection;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Attributes.Flag;
import org.constir.frontend.c.attribute.Attributes.Visibility;
import org.constir.frontend.c.attribute.Conventions;
import org.constir.frontend.c.directive.SymbolPragmas;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.platform.ObjectFormat.Feature;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** Merges what a name's declarations and pragmas say about its symbol, as Clang merges it. */
public final class LinkerSymbols {
  /** What one declarator does for its name. */
  public enum Role {
    DECLARATION,
    TENTATIVE,
    DEFINITION
  }

  /** What later declarations need to know, beyond the traits. */
  private static final class Entry {
    Role role = Role.DECLARATION;
    boolean isStatic;
    boolean inline;
    boolean weak;
    boolean weakImport;
    boolean weakReference;
    boolean labeled;
    boolean inSection;
    @Nullable Visibility visibility;
  }

  public final Aliases aliases = new Aliases();

  private final Platform platform;
  private final Reports reports;
  private final Map<Declaration, Entry> entries = new HashMap<>();

  LinkerSymbols(Platform platform, Reports reports) {
    this.platform = platform;
    this.reports = reports;
  }

  /** Adds a declarator of a name with linkage. */
  public void describe(
      Declaration declaration, Declarator declarator, Role role, SymbolPragmas.State pragmas) {
    Entry entry = entries.computeIfAbsent(declaration, unused -> new Entry());
    Attributes attributes = declarator.attributes;
    Token place = declarator.place;
    declarator.specifiers.addTraitsTo(declaration);
    entry.isStatic |= declarator.specifiers.is("static") || declarator.specifiers.is("constexpr");
    entry.inline |= declarator.specifiers.is("inline");
    if (entry.role == Role.DEFINITION) {
      if (declaration instanceof Variable && saysMore(declaration, entry, attributes)) {
        warnOfLateness(place);
      }
      return;
    }
    if (entry.role == Role.DECLARATION || role != Role.DECLARATION) {
      describeStorage(declaration, entry, attributes, role, pragmas);
    } else if (attributes.has(Flag.WEAK)
        || attributes.has(Flag.COMMON)
        || attributes.section != null) {
      // Clang takes these from the last tentative definition.
      warnOfLateness(place);
    }
    describeObject(declaration, declarator, role);
    describeDll(declaration, declarator, role);
    describeVisibility(entry, declarator, pragmas);
    describeName(declaration, entry, declarator);
    entry.role = role == Role.DECLARATION ? entry.role : role;
    if (entry.weak && entry.isStatic && !entry.weakReference) {
      throw place.error(place + " is static, so it cannot be weak");
    } else if (entry.role != Role.DECLARATION
        && (aliases.isAlias(declaration)
            || entry.weakReference
            || declaration.redirection().isPresent())) {
      throw place.error(place + " is defined, so it cannot stand for another symbol");
    }
    update(declaration, entry);
  }

  /** Adds the one declarator of a variable in a block. */
  public void describeUnlinked(
      Variable variable, Declarator declarator, boolean initialized, SymbolPragmas.State pragmas) {
    Attributes attributes = declarator.attributes;
    if (attributes.redirects() || attributes.has(Flag.WEAK)) {
      throw declarator.place.error(
          declarator.place + " has no linkage, so it cannot be weak or an alias");
    }
    declarator.specifiers.addTraitsTo(variable);
    describeObject(variable, declarator, Role.DEFINITION);
    if (!variable.isLocal()) {
      Entry entry = new Entry();
      describeStorage(variable, entry, attributes, Role.TENTATIVE, pragmas);
      placeInSegment(variable, entry, initialized, pragmas);
      if (attributes.symbol != null) {
        variable.setSymbol(attributes.symbol);
      }
    }
  }

  private static boolean saysMore(Declaration declaration, Entry entry, Attributes attributes) {
    return (attributes.has(Flag.WEAK) && !entry.weak)
        || attributes.redirects()
        || attributes.alignment > declaration.requestedAlignment().orElse(0)
        || (attributes.section != null && !entry.inSection)
        || (attributes.visibility != null && attributes.visibility != entry.visibility)
        || (attributes.symbol != null && !attributes.symbol.equals(declaration.symbol()));
  }

  private void warnOfLateness(Token place) {
    reports.warn(
        place.position(),
        "this comes after the definition of %s, so it does not change the symbol, as in Clang"
            .formatted(place));
  }

  private void describeObject(Declaration declaration, Declarator declarator, Role role) {
    Attributes attributes = declarator.attributes;
    if (attributes.alignment != 0) {
      declaration.alignTo(attributes.alignment);
    }
    if (declaration instanceof Variable variable) {
      if (attributes.has(Flag.THREAD)) {
        variable.add(Trait.THREAD_LOCAL);
      }
      if (attributes.has(Flag.USED) && role != Role.DECLARATION && variable.is(Trait.INTERNAL)) {
        reports.warn(
            declarator.place.position(),
            "a module has no 'llvm.used', so an optimizer may drop " + declarator.place);
      }
    }
  }

  private void describeStorage(
      Declaration declaration,
      Entry entry,
      Attributes attributes,
      Role role,
      SymbolPragmas.State pragmas) {
    entry.weak |= attributes.has(Flag.WEAK);
    entry.weakImport |= attributes.has(Flag.WEAK_IMPORT);
    if (attributes.has(Flag.INTERNAL)) {
      declaration.add(Trait.INTERNAL);
    }
    if (!(declaration instanceof Variable variable)) {
      return;
    }
    if (attributes.has(Flag.COMMON)) {
      variable.add(Trait.COMMON);
    }
    if (attributes.has(Flag.SELECT_ANY)) {
      variable.add(Trait.SELECT_ANY);
    }
    if (attributes.section != null) {
      variable.setSection(attributes.section);
      entry.inSection = true;
    } else if (!entry.inSection
        && role != Role.DECLARATION
        && !pragmas.sections().isEmpty()
        && !variable.is(Trait.THREAD_LOCAL)
        && !attributes.has(Flag.THREAD)) {
      variable.setSections(pragmas.sections());
    }
    if (role == Role.DEFINITION) {
      placeInSegment(variable, entry, true, pragmas);
    }
  }

  /** Applies Microsoft's {@code #pragma data_seg} and its kin, once a variable is defined. */
  public void placeInSegment(Variable variable, boolean initialized, SymbolPragmas.State pragmas) {
    placeInSegment(variable, requireNonNull(entries.get(variable)), initialized, pragmas);
  }

  private static void placeInSegment(
      Variable variable, Entry entry, boolean initialized, SymbolPragmas.State pragmas) {
    CType type = variable.type();
    String segment =
        pragmas
            .segments()
            .get(type.qualifiers().isConst() ? "const_seg" : initialized ? "data_seg" : "bss_seg");
    if (segment != null && !entry.inSection && type.target().has(AbiOption.MS_EXTENSIONS)) {
      variable.setSection(segment);
    }
  }

  private void describeDll(Declaration declaration, Declarator declarator, Role role) {
    Attributes attributes = declarator.attributes;
    if (attributes.has(Flag.DLL_EXPORT) || declaration.is(Trait.DLL_EXPORT)) {
      declaration.add(Trait.DLL_EXPORT);
      declaration.remove(Trait.DLL_IMPORT);
    } else if (attributes.has(Flag.DLL_IMPORT)) {
      if (role == Role.DEFINITION && declaration instanceof Variable) {
        throw declarator.place.error(declarator.place + " is imported, so it cannot be defined");
      }
      declaration.add(Trait.DLL_IMPORT);
    } else if (declaration.is(Trait.DLL_IMPORT) && !declarator.specifiers.is("inline")) {
      // Microsoft's compiler takes the later declaration's word, and exports what it defines.
      declaration.remove(Trait.DLL_IMPORT);
      if (role != Role.DECLARATION && platform.exportsDefinedImports()) {
        declaration.add(Trait.DLL_EXPORT);
      }
    }
  }

  private static void describeVisibility(
      Entry entry, Declarator declarator, SymbolPragmas.State pragmas) {
    Visibility written =
        declarator.specifiers.is("__private_extern__")
            ? Visibility.HIDDEN
            : declarator.attributes.visibility;
    if (entry.visibility == null) {
      entry.visibility = written == null ? pragmas.visibility() : written;
    } else if (written != null && written != entry.visibility) {
      throw declarator.place.error(declarator.place + " was declared with another visibility");
    }
  }

  private void describeName(Declaration declaration, Entry entry, Declarator declarator) {
    Attributes attributes = declarator.attributes;
    Token place = declarator.place;
    String label = attributes.symbol;
    if (attributes.redirects()) {
      String target = attributes.target;
      if (target == null) {
        throw place.error("the weak reference " + place + " names no symbol");
      } else if (attributes.has(Flag.WEAK_REFERENCE)) {
        entry.weakReference = true;
        aliases.addWeakReference(declaration);
        label = target;
      } else {
        Redirection.Kind kind =
            attributes.has(Flag.IFUNC) ? Redirection.Kind.IFUNC : Redirection.Kind.ALIAS;
        aliases.link(declaration, new Aliases.Link(place, kind, target));
      }
    }
    if (label != null) {
      if ((entry.labeled || declaration.redirection().isPresent())
          && !label.equals(declaration.symbol())) {
        throw place.error(place + " was declared with another symbol");
      }
      entry.labeled = true;
      aliases.release(declaration);
      declaration.setSymbol(label);
    } else if (!entry.labeled && declaration instanceof Function function) {
      declaration.setSymbol(Conventions.symbol(platform, function));
      if (Conventions.isDecoratedByLlvm(platform, function)
          && !function.type().parameterTypes().stream().allMatch(CType::isScalar)) {
        reports.warn(
            place.position(),
            "LLVM will decorate the symbol of "
                + place
                + " by its IR parameters, which may not be those that Clang passes");
      }
    }
  }

  /** Applies {@code #pragma weak name}. */
  public void makeWeak(Declaration declaration, Token place) {
    Entry entry = requireNonNull(entries.get(declaration));
    if (declaration.isDefined()) {
      warnOfLateness(place);
    } else if (!entry.isStatic) {
      entry.weak = true;
      update(declaration, entry);
    }
  }

  /** Applies {@code #pragma redefine_extname}. */
  public void rename(Declaration declaration, Token symbol) {
    Entry entry = requireNonNull(entries.get(declaration));
    if (declaration.isDefined()) {
      warnOfLateness(symbol);
    } else if (!entry.isStatic && !entry.labeled) {
      entry.labeled = true;
      aliases.release(declaration);
      declaration.setSymbol(platform.exactSymbol(symbol.text()));
      update(declaration, entry);
    }
  }

  /** Applies {@code #pragma weak alias = target}. */
  public void makeWeakAlias(Declaration alias, Declaration target, Token place) {
    Entry entry = entries.computeIfAbsent(alias, unused -> new Entry());
    if (entry.role != Role.DECLARATION) {
      throw place.error(place + " is defined, so it cannot stand for another symbol");
    }
    if (target.is(Trait.THREAD_LOCAL)) {
      alias.add(Trait.THREAD_LOCAL);
    }
    if (entry.visibility == null && isStatic(target)) {
      entry.visibility = Visibility.DEFAULT;
    }
    entry.weak = true;
    aliases.link(alias, new Aliases.Link(place, Redirection.Kind.ALIAS, target.symbol()));
    update(alias, entry);
  }

  /** Returns whether a name was declared {@code static}, whatever attributes made of that. */
  public boolean isStatic(Declaration declaration) {
    return requireNonNull(entries.get(declaration)).isStatic;
  }

  /** Returns whether any declaration of a function says {@code inline}. */
  public boolean isInline(Declaration declaration) {
    return requireNonNull(entries.get(declaration)).inline;
  }

  public void noteUse(Declaration declaration) {
    Entry entry = entries.get(declaration);
    if (entry != null && !entry.weakReference && !entry.isStatic) {
      aliases.noteStrongUse(declaration);
    }
  }

  private void update(Declaration declaration, Entry entry) {
    boolean defines = entry.role != Role.DECLARATION || aliases.isAlias(declaration);
    set(
        declaration,
        Trait.WEAK,
        entry.weak || entry.weakReference || (entry.weakImport && !defines && !entry.isStatic));
    if (entry.weakReference) {
      declaration.remove(Trait.INTERNAL);
    }
    // Clang's driver hides the definitions of WebAssembly. An inline one may not count as such.
    boolean hiddenByDefault = platform.has(Feature.HIDDEN_BY_DEFAULT) && defines && !entry.inline;
    set(
        declaration,
        Trait.HIDDEN,
        entry.visibility == null ? hiddenByDefault : entry.visibility == Visibility.HIDDEN);
    set(declaration, Trait.PROTECTED, entry.visibility == Visibility.PROTECTED);
    aliases.add(declaration, entry.role != Role.DECLARATION);
  }

  private static void set(Declaration declaration, Trait trait, boolean present) {
    if (present) {
      declaration.add(trait);
    } else {
      declaration.remove(trait);
    }
  }
}
