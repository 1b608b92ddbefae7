package org.constir.text.syntax;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.constir.internal.Names;
import org.constir.ir.Constant;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;

/** The names and marks on which the writer and the reader must agree. */
public final class Spellings {
  /** Marks the last of the instructions that build an aggregate or a splat, or name a literal. */
  public static final String CONSTANT = "!constir.constant";

  /** Carries the {@code inrange} of a GEP, which an instruction cannot have. */
  public static final String IN_RANGE = "!constir.inrange";

  /** The function whose call stands for {@code ptrauth}, which has no instruction. */
  public static final String PTR_AUTH = "constir.ptrauth";

  /** The module flag under which a definition that is not {@code dso_local} may be replaced. */
  public static final String INTERPOSITION_FLAG = "\"SemanticInterposition\"";

  /** Orders numbers by value and before names, which it leaves as they are. */
  public static final Comparator<String> NUMBERS_FIRST =
      Comparator.comparing(
              (String name) -> Names.isNumber(name) ? name.length() : Integer.MAX_VALUE)
          .thenComparing(name -> Names.isNumber(name) ? name : "");

  /** The traits that are a keyword after the linkage, in LLVM's order. */
  public static final List<Trait> SYMBOL_TRAITS =
      List.of(Trait.DSO_LOCAL, Trait.HIDDEN, Trait.PROTECTED, Trait.DLL_IMPORT, Trait.DLL_EXPORT);

  /** The traits that are a keyword after an initializer, in LLVM's order. */
  public static final List<Trait> SANITIZER_TRAITS =
      List.of(
          Trait.NO_SANITIZE_ADDRESS,
          Trait.NO_SANITIZE_HWADDRESS,
          Trait.SANITIZE_MEMTAG,
          Trait.SANITIZE_ADDRESS_DYNINIT);

  private Spellings() {}

  /** Returns the keyword of a trait that has one. */
  public static String keyword(Trait trait) {
    return Ascii.toLowerCase(trait.name()).replace("dll_", "dll");
  }

  /**
   * Returns the placeholders in order of appearance, but numbers first and rising, as LLVM asks.
   */
  public static List<Placeholder> placeholdersIn(Constant root) {
    List<Placeholder> found = new ArrayList<>();
    Traversal.forEachNode(root, node -> node.tryAs(Placeholder.class).ifPresent(found::add));
    found.sort(Comparator.comparing(Placeholder::name, NUMBERS_FIRST));
    return found;
  }

  /** Returns a string that starts none of the names. */
  public static String unusedPrefix(String wanted, Collection<String> names) {
    StringBuilder prefix = new StringBuilder(wanted);
    for (String name : names) {
      if (name.startsWith(prefix.toString())) {
        prefix.append(name.startsWith(".", prefix.length()) ? '_' : '.');
      }
    }
    return prefix.toString();
  }
}
