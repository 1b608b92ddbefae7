package org.constir.frontend.c;

import java.util.HashSet;
import java.util.Set;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;

/** What stands before the declarators of a declaration. */
final class Specifiers {
  final Token start;
  final Attributes attributes = new Attributes();

  /** The storage classes, and {@code inline}. */
  final Set<String> storage = new HashSet<>();

  Qualifiers qualifiers = Qualifiers.NONE;
  boolean atomic;

  /** The type that is named, without the qualifiers written here; {@code int} if none is. */
  CType named;

  /** Whether any type is named. */
  boolean typed;

  /** Whether a struct or union without a tag is defined here, and may be an anonymous member. */
  boolean anonymousRecord;

  Specifiers(Token start, CType implicit) {
    this.start = start;
    this.named = implicit;
  }

  boolean is(String storageClass) {
    return storage.contains(storageClass);
  }

  /** Returns whether the initializer gives the type. */
  boolean isInferred() {
    return !typed && is("auto");
  }

  /** Returns a type with the qualifiers written here. */
  CType qualify(CType type) {
    return (atomic ? SpecifierParser.atomic(type) : type).qualified(qualifiers);
  }
}
