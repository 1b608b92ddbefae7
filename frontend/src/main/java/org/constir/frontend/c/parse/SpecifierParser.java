package org.constir.frontend.c.parse;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.c.scope.Specifiers;
import org.constir.frontend.c.scope.Symbol;
import org.constir.frontend.type.CAtomic;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Qualifiers;
import org.jspecify.annotations.Nullable;

/** Reads the storage classes, qualifiers and type specifiers that start a declaration. */
record SpecifierParser(Parser p, Tokens in) {
  private static final ImmutableSet<String> EXCLUSIVE_STORAGE =
      ImmutableSet.of("typedef", "extern", "static", "register", "__private_extern__");
  private static final ImmutableSet<String> OTHER_STORAGE =
      ImmutableSet.of("auto", "constexpr", "thread_local", "inline");
  private static final ImmutableSet<String> OTHER_STARTS =
      ImmutableSet.of(
          "const",
          "volatile",
          "restrict",
          "_Atomic",
          "_Nullable",
          "__unaligned",
          "__w64",
          "__ptr32",
          "__ptr64",
          "__sptr",
          "__uptr",
          "__seg_fs",
          "__seg_gs",
          "_Noreturn",
          "_Complex",
          "alignas",
          "struct",
          "union",
          "enum",
          "typeof",
          "typeof_unqual",
          "__auto_type",
          "__attribute__",
          "__declspec");

  private static final Qualifiers SEGMENT_GS = Qualifiers.inAddressSpace(256);
  private static final Qualifiers SEGMENT_FS = Qualifiers.inAddressSpace(257);

  boolean isNext() {
    return isStart(in.peek());
  }

  boolean isStart(Token token) {
    String word = token.text();
    return token.kind() == Token.Kind.KEYWORD
        ? BasicType.KEYWORDS.contains(word) || OTHER_STARTS.contains(word) || isStorage(word)
        : typedef(token) != null;
  }

  private static boolean isStorage(String word) {
    return EXCLUSIVE_STORAGE.contains(word) || OTHER_STORAGE.contains(word);
  }

  private @Nullable CType typedef(Token token) {
    return token.isIdentifier() && p.scope.find(token.text()) instanceof Symbol.TypeName name
        ? name.type()
        : null;
  }

  Specifiers read() {
    p.descend();
    Specifiers result = new Specifiers(in.peek(), p.target.intType());
    BasicType basic = new BasicType();
    boolean complex = false;
    while (true) {
      Token token = in.peek();
      if (in.accept("_Complex")) {
        complex = true;
      } else if (token.kind() == Token.Kind.KEYWORD && BasicType.KEYWORDS.contains(token.text())) {
        basic.add(in.next());
        if (token.is("_BitInt")) {
          in.expect("(");
          basic.bitWidth = p.attributes.number();
          in.expect(")");
        }
      } else if (!modifier(result) && !namedType(result, !basic.isEmpty())) {
        break;
      }
    }
    if (!basic.isEmpty()) {
      name(result, basic.resolve(p.target, result.start));
    } else if (complex && !result.typed) {
      name(result, p.target.doubleType());
    } else if (!result.typed) {
      checkNotMeantAsType(result);
    }
    if (complex) {
      result.named = result.named.complex();
    }
    p.ascend();
    return result;
  }

  /** Reads a storage class, a qualifier or an attribute, if one is here. */
  private boolean modifier(Specifiers into) {
    Token token = in.peek();
    if (isStorage(token.text())) {
      into.storage.add(in.next().text());
      if (Sets.intersection(into.storage, EXCLUSIVE_STORAGE).size() > 1) {
        throw token.error("a declaration cannot have a second storage class, " + token);
      }
    } else if (in.accept("__auto_type")) {
      into.storage.add("auto");
    } else if (in.accept("alignas")) {
      p.attributes.alignas(into.attributes);
    } else if (p.attributes.isNext()) {
      p.attributes.read(into.attributes);
    } else {
      return qualifier(into) || in.accept("_Noreturn") || in.accept("__extension__");
    }
    return true;
  }

  /** Reads a qualifier, if one is here. */
  boolean qualifier(Specifiers into) {
    Token token = in.peek();
    switch (token.kind() == Token.Kind.KEYWORD ? token.text() : "") {
      case "const" -> into.qualifiers = into.qualifiers.with(Qualifiers.CONST);
      case "volatile" -> into.qualifiers = into.qualifiers.with(Qualifiers.VOLATILE);
      case "restrict" -> into.qualifiers = into.qualifiers.with(Qualifiers.RESTRICT);
      case "__unaligned" -> into.qualifiers = into.qualifiers.with(Qualifiers.UNALIGNED);
      case "__seg_gs" -> into.qualifiers = into.qualifiers.with(SEGMENT_GS);
      case "__seg_fs" -> into.qualifiers = into.qualifiers.with(SEGMENT_FS);
      case "__ptr32", "__ptr64", "__sptr", "__uptr" -> into.pointerKeywords.add(token.text());
      case "_Nullable", "__w64" -> {}
      case "_Atomic" -> {
        if (in.peek(1).is("(")) {
          return false;
        }
        into.atomic = true;
      }
      default -> {
        return false;
      }
    }
    in.next();
    return true;
  }

  /** Reads a specifier that is a whole type by itself, if one is here. */
  private boolean namedType(Specifiers into, boolean afterKeyword) {
    Token token = in.peek();
    switch (token.text()) {
      case "struct", "union" -> name(into, p.records.read(into));
      case "enum" -> name(into, p.enums.read());
      case "typeof" -> name(into, typeOf());
      case "typeof_unqual" -> {
        CType type = typeOf();
        name(into, type instanceof CAtomic atomic ? atomic.value() : type.unqualified());
      }
      case "_Atomic" -> name(into, typeOf().atomic());
      default -> {
        CType type = into.typed || afterKeyword ? null : typedef(token);
        if (type == null || (into.is("auto") && in.peek(1).is("="))) {
          return false;
        }
        in.next();
        name(into, type);
      }
    }
    return true;
  }

  private CType typeOf() {
    Token keyword = in.next();
    in.expect("(");
    CType type =
        isNext() ? p.declarators.typeName() : p.at(keyword).typeOf(p.expressions.expression());
    in.expect(")");
    return type;
  }

  private void name(Specifiers into, CType type) {
    if (into.typed) {
      throw into.start.error(
          "two types in one declaration, '%s' and '%s'; is a ';' missing?"
              .formatted(into.named, type));
    }
    into.named = type;
    into.typed = true;
  }

  /** A name that is followed by a declarator was meant as a type, not as an implicit int. */
  private void checkNotMeantAsType(Specifiers specifiers) {
    Token next = in.peek(1);
    boolean declaratorFollows =
        next.is("*")
            || (next.isWord() && !next.is("asm") && !next.is("__attribute__"))
            || (next.is("(") && in.peek(2).is("*"));
    if (in.peek().isIdentifier() && declaratorFollows && !specifiers.isInferred()) {
      throw missingType("a type");
    }
  }

  /** Returns the error for a place where a type should start. */
  AstException missingType(String expected) {
    return in.peek().isIdentifier()
        ? p.operands.unknown(in.peek(), "unknown type name ")
        : in.expected(expected);
  }
}
