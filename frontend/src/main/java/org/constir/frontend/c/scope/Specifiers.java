package org.constir.frontend.c.scope;

import java.util.HashSet;
import java.util.Set;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;

/** What stands before the declarators of a declaration. */
public final class Specifiers {
  public final Token start;
  public final Attributes attributes = new Attributes();

  /** The storage classes, and {@code inline}. */
  public final Set<String> storage = new HashSet<>();

  public Qualifiers qualifiers = Qualifiers.NONE;
  public boolean atomic;

  /** Microsoft's {@code __ptr32}, {@code __ptr64}, {@code __sptr} and {@code __uptr}. */
  public final Set<String> pointerKeywords = new HashSet<>();

  /** The type that is named, without the qualifiers written here; {@code int} if none is. */
  public CType named;

  /** Whether any type is named. */
  public boolean typed;

  /** Whether a struct or union without a tag is defined here, and may be an anonymous member. */
  public boolean anonymousRecord;

  public Specifiers(Token start, CType implicit) {
    this.start = start;
    this.named = implicit;
  }

  public boolean is(String storageClass) {
    return storage.contains(storageClass);
  }

  /** Returns whether the initializer gives the type. */
  public boolean isInferred() {
    return !typed && is("auto");
  }

  /** Gives a declaration the traits that the storage classes stand for. */
  public void addTraitsTo(Declaration declaration) {
    if (is("static") || is("constexpr")) {
      declaration.add(Trait.INTERNAL);
    }
    if (is("constexpr")) {
      declaration.add(Trait.CONSTEXPR);
    }
    if (is("thread_local")) {
      declaration.add(Trait.THREAD_LOCAL);
    }
  }

  /** Returns a type with the qualifiers written here. */
  CType qualify(CType type) {
    CType sized = pointerKeywords.isEmpty() ? type : withWidth(type);
    return (atomic ? withAtomic(sized) : sized).qualified(qualifiers);
  }

  private CType withWidth(CType type) {
    if (!(type instanceof CPointer pointer)) {
      throw start.error("'" + type + "' is not a pointer, so it cannot be given a pointer's width");
    } else if (pointerKeywords.containsAll(Set.of("__ptr32", "__ptr64"))
        || pointerKeywords.containsAll(Set.of("__sptr", "__uptr"))) {
      throw start.error("these keywords of a pointer contradict each other");
    }
    boolean narrow =
        pointerKeywords.contains("__ptr32")
            || (!pointerKeywords.contains("__ptr64") && pointer.size() < Long.BYTES);
    return pointer.withWidth(
        !narrow
            ? CPointer.Width.FULL_64
            : pointerKeywords.contains("__uptr")
                ? CPointer.Width.UNSIGNED_32
                : CPointer.Width.SIGNED_32);
  }

  private static CType withAtomic(CType type) {
    return type instanceof CAtomic
        ? type
        : type.unqualified().atomic().qualified(type.qualifiers());
  }
}
