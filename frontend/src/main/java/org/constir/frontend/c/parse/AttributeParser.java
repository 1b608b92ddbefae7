package org.constir.frontend.c.parse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.math.BigInteger;
import java.util.Set;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Attributes.Flag;
import org.constir.frontend.c.attribute.Attributes.Visibility;
import org.constir.frontend.c.attribute.Availability;
import org.constir.frontend.c.attribute.Conventions;
import org.constir.frontend.c.attribute.KnownAttributes;
import org.constir.frontend.c.attribute.KnownAttributes.Treatment;
import org.constir.frontend.c.lex.TextLiterals;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;
import org.constir.frontend.platform.ObjectFormat.Feature;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.constir.frontend.type.Qualifiers;

/**
 * Reads attributes in the GNU, C23 and Microsoft forms, and treats each as {@link KnownAttributes}
 * says.
 */
record AttributeParser(Parser p, Tokens in) {
  private static final ImmutableSet<String> CONVENTION_KEYWORDS =
      ImmutableSet.of(
          "__cdecl",
          "__stdcall",
          "__fastcall",
          "__thiscall",
          "__vectorcall",
          "__regcall",
          "__pascal");

  boolean isNext() {
    return in.at("__attribute__") || in.at("__declspec") || atConvention() || atStandard();
  }

  private boolean atConvention() {
    return in.peek().kind() == Token.Kind.KEYWORD && CONVENTION_KEYWORDS.contains(in.peek().text());
  }

  boolean atStandard() {
    return in.at("[") && in.peek(1).is("[");
  }

  /** Reads any attributes that stand here. */
  void read(Attributes into) {
    while (isNext()) {
      if (atStandard()) {
        readStandard(into);
      } else if (in.accept("__declspec")) {
        microsoft(into);
      } else if (atConvention()) {
        Token keyword = in.next();
        convention(keyword, keyword.text().substring("__".length()), into);
      } else {
        readGnu(into);
      }
    }
  }

  /** Reads only GNU's, which after a closing brace belong to the struct or enum. */
  void readGnu(Attributes into) {
    while (in.accept("__attribute__")) {
      in.expect("(");
      in.expect("(");
      do {
        if (in.peek().isWord()) {
          attribute(in.next(), KnownAttributes.GNU, into);
        }
      } while (in.accept(","));
      in.expect(")");
      in.expect(")");
    }
  }

  /** Passes over attributes that belong to a statement or an enumerator, or to look past them. */
  void skip() {
    while (isNext()) {
      if (atStandard()) {
        in.skipBrackets();
      } else if (atConvention()) {
        in.next();
      } else {
        in.next();
        in.skipParentheses();
      }
    }
  }

  /** Reads the parentheses after {@code alignas}. */
  void alignas(Attributes into) {
    Token start = in.expect("(");
    int bytes =
        p.specifiers.isNext()
            ? p.at(start).integerValue(p.at(start).alignOf(p.declarators.typeName())).intValue()
            : number();
    if (bytes != 0) {
      into.alignTo(checkAlignment(start, bytes));
    }
    in.expect(")");
  }

  /** Reads one pair of double brackets. */
  void readStandard(Attributes into) {
    in.expect("[");
    in.expect("[");
    do {
      if (in.peek().isWord()) {
        Token first = in.next();
        if (in.accept(":")) {
          attribute(scopedName(), prefix(first), into);
        } else {
          attribute(first, KnownAttributes.STANDARD, into);
        }
      }
    } while (in.accept(","));
    in.expect("]");
    in.expect("]");
  }

  private static String prefix(Token vendor) {
    return switch (KnownAttributes.plain(vendor)) {
      case "clang", "_Clang" -> "clang";
      case "gnu", "msvc", "riscv" -> KnownAttributes.plain(vendor);
      default -> "";
    };
  }

  /** Reads what follows the first colon of {@code vendor::name}. */
  private Token scopedName() {
    in.expect(":");
    return in.peek().isWord() ? in.next() : in.identifier();
  }

  private void microsoft(Attributes into) {
    in.expect("(");
    while (in.peek().isWord()) {
      attribute(in.next(), KnownAttributes.DECLSPEC, into);
      in.accept(",");
    }
    in.expect(")");
  }

  /** Adds what {@code #pragma clang attribute} gives to a declaration that these rules match. */
  void addFromPragmas(Token place, Set<String> rules, Attributes into) {
    for (Tokens written : p.source.pragmas.attributes.at(place, rules)) {
      Attributes given = new Attributes();
      new AttributeParser(p, written).read(given);
      if (given.has(Flag.PACKED)
          || given.alignment != 0
          || given.mode != null
          || !given.typeChanges.isEmpty()
          || !given.convention.equals(CallingConvention.DEFAULT)) {
        throw place.error("#pragma clang attribute cannot change the type of " + place);
      }
      into.addThoseOfDeclaration(given);
    }
  }

  private void attribute(Token word, String spelling, Attributes into) {
    String name =
        spelling.equals(KnownAttributes.DECLSPEC) ? word.text() : KnownAttributes.plain(word);
    switch (isOfOtherTarget(name) ? Treatment.UNKNOWN : KnownAttributes.find(name, spelling)) {
      case HONOURED -> honour(word, name, into);
      case CONVENTION -> convention(word, name, into);
      case REFUSED_WHERE_USED -> into.unsupported = word;
      case REFUSED -> throw KnownAttributes.unsupported(word);
      case HARMLESS -> {}
      case UNKNOWN ->
          p.warn(
              word,
              "the attribute "
                  + word
                  + " is ignored: Clang does not know it in this form on this target");
    }
    if (name.equals("dllimport") && KnownAttributes.find(name, spelling) == Treatment.HONOURED) {
      into.flags.add(Flag.EXTERN);
    }
    if (in.at("(")) {
      in.skipBrackets();
    }
  }

  private boolean isOfOtherTarget(String name) {
    Platform platform = p.unit.platform;
    return switch (name) {
      case "dllimport", "dllexport" -> !platform.has(Feature.DLL_STORAGE);
      case "ifunc" -> !platform.hasIfuncs();
      case "import_name", "import_module" -> !platform.has(Feature.IMPORT_NAMES);
      default -> false;
    };
  }

  private void convention(Token word, String name, Attributes into) {
    CallingConvention asked =
        switch (name) {
          case "regparm" -> Conventions.regparm(p.target, word, argument());
          case "pcs" -> {
            String standard = text();
            if (!standard.equals("aapcs") && !standard.equals("aapcs-vfp")) {
              throw word.error("the argument of 'pcs' is \"aapcs\" or \"aapcs-vfp\"");
            }
            yield Conventions.named(p.target, word, standard.replace('-', '_'));
          }
          case "vector_cc" -> Conventions.named(p.target, word, "riscv_vector_cc");
          default -> Conventions.named(p.target, word, name);
        };
    into.convention = into.convention.with(asked);
  }

  private void honour(Token word, String name, Attributes into) {
    switch (name) {
      case "aligned" -> {
        if (in.at("(") && !in.peek(1).is(")")) {
          into.alignTo(checkAlignment(word, argument()));
        } else {
          into.alignTo(p.target.defaultAttributeAlignment());
        }
      }
      case "align" -> {
        into.declspecAlignment = checkAlignment(word, argument());
        into.alignTo(into.declspecAlignment);
      }
      case "packed" -> into.flags.add(Flag.PACKED);
      case "ms_struct" -> into.flags.add(Flag.MS_STRUCT);
      case "gcc_struct" -> into.flags.add(Flag.GCC_STRUCT);
      case "transparent_union" -> into.flags.add(Flag.TRANSPARENT_UNION);
      case "mode" -> {
        in.expect("(");
        into.mode = in.identifier();
        in.expect(")");
      }
      case "vector_size" -> {
        int bytes = argument();
        into.typeChanges.add(type -> vectorOfSize(word, type, bytes));
      }
      case "ext_vector_type" -> {
        int lanes = argument();
        into.typeChanges.add(
            type -> lane(word, type).extVector(lanes).qualified(type.qualifiers()));
      }
      case "neon_vector_type", "neon_polyvector_type" -> {
        int lanes = argument();
        into.typeChanges.add(type -> lane(word, type).vector(lanes).qualified(type.qualifiers()));
      }
      case "address_space" -> {
        Qualifiers space = Qualifiers.inAddressSpace(argument());
        if (space.isEmpty()) {
          throw word.error("address_space(0) makes a distinct type, which is not supported");
        } else if (p.unit.platform.reservesAddressSpace(space.addressSpace())) {
          throw word.error("this address space stands for '__ptr32' or '__ptr64' on " + p.target);
        }
        into.typeChanges.add(type -> type.qualified(space));
      }
      default -> honourOfSymbol(word, name, into);
    }
  }

  private void honourOfSymbol(Token word, String name, Attributes into) {
    Platform platform = p.unit.platform;
    switch (name) {
      case "weak" -> into.flags.add(Flag.WEAK);
      case "weak_import" -> into.flags.add(Flag.WEAK_IMPORT);
      case "common" -> into.flags.add(Flag.COMMON);
      case "selectany" -> into.flags.add(Flag.SELECT_ANY);
      case "internal_linkage" -> into.flags.add(Flag.INTERNAL);
      case "dllimport" -> into.flags.add(Flag.DLL_IMPORT);
      case "dllexport" -> into.flags.add(Flag.DLL_EXPORT);
      case "thread" -> into.flags.add(Flag.THREAD);
      case "used", "retain" -> into.flags.add(Flag.USED);
      case "gnu_inline" -> into.flags.add(Flag.GNU_INLINE);
      case "availability" -> {
        if (platform.has(Feature.AVAILABILITY) && Availability.mayBeMissing(in, platform)) {
          into.flags.add(Flag.WEAK_IMPORT);
        }
      }
      case "alias", "ifunc" -> {
        if (name.equals("alias") && !platform.has(Feature.ALIASES)) {
          throw word.error("there are no aliases on " + p.target);
        }
        into.flags.add(name.equals("alias") ? Flag.ALIAS : Flag.IFUNC);
        into.target = symbol();
      }
      case "weakref" -> {
        into.flags.add(Flag.WEAK_REFERENCE);
        into.target = in.at("(") && !in.peek(1).is(")") ? symbol() : into.target;
      }
      case "section", "allocate" -> {
        String section = text();
        if (platform.has(Feature.SEGMENTS) && !section.contains(",")) {
          throw word.error("a section of Mach-O is named as \"segment,section\"");
        }
        into.section = into.section == null ? section : into.section;
      }
      case "visibility" -> {
        Visibility visibility = Visibility.named(word, text());
        boolean missing =
            visibility == Visibility.PROTECTED && !platform.has(Feature.PROTECTED_VISIBILITY);
        into.visibility = missing ? Visibility.DEFAULT : visibility;
      }
      case "target" -> {
        // Only this marks one of several versions, whose symbol is that of a resolver.
        if (in.at("(") && in.peek(1).is("\"default\"")) {
          into.unsupported = word;
        }
      }
      default -> throw new AssertionError(name);
    }
  }

  /** Reads the parentheses of an asm label, or of an attribute that names a symbol. */
  String symbol() {
    Token start = in.peek(1);
    String symbol = text();
    if (symbol.isEmpty() || CharMatcher.anyOf("\0\uFFFD").matchesAnyOf(symbol)) {
      throw start.error("a symbol must be UTF-8, not empty, and without a null character");
    }
    return symbol;
  }

  private static CType vectorOfSize(Token name, CType type, int bytes) {
    CType lane = lane(name, type);
    if (lane.isBool() || bytes % lane.size() != 0) {
      throw name.error("there is no vector of " + bytes + " bytes of '" + lane + "'");
    }
    return lane.vector((int) (bytes / lane.size())).qualified(type.qualifiers());
  }

  private static CType lane(Token name, CType type) {
    if (!(type instanceof CInteger || type instanceof CFloat || type instanceof CEnum)) {
      throw name.error("there is no vector of '" + type + "'");
    }
    return type instanceof CEnum enumeration ? enumeration.underlying() : type.unqualified();
  }

  private static int checkAlignment(Token at, int bytes) {
    if (Integer.bitCount(bytes) != 1) {
      throw at.error("the alignment " + bytes + " is not a power of two");
    }
    return bytes;
  }

  private String text() {
    in.expect("(");
    String text = TextLiterals.text(in);
    in.expect(")");
    return text;
  }

  private int argument() {
    in.expect("(");
    int value = number();
    in.expect(")");
    return value;
  }

  /** Reads a width, a size or an alignment. */
  int number() {
    Token start = in.peek();
    BigInteger value = p.expressions.constant();
    if (value.signum() < 0 || value.bitLength() >= Integer.SIZE) {
      throw start.error("this number is " + (value.signum() < 0 ? "negative" : "too large"));
    }
    return value.intValue();
  }
}
