package org.constir.frontend.c.scope;

import java.util.HashSet;
import java.util.Set;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CAtomic;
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
    return (atomic ? withAtomic(type) : type).qualified(qualifiers);
  }

  private static CType withAtomic(CType type) {
    return type instanceof CAtomic
        ? type
        : type.unqualified().atomic().qualified(type.qualifiers());
  }
}
