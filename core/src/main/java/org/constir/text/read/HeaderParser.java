package org.constir.text.read;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.constir.ir.CastOpcode;
import org.constir.ir.ConstantKind;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.Linkage;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads how globals are declared. It passes over their constants, which may name later globals. */
final class HeaderParser {
  private static final Map<String, Linkage> LINKAGES =
      Maps.uniqueIndex(Arrays.asList(Linkage.values()), Linkage::keyword);
  private static final Set<String> IGNORED_PREFIXES = Set.of("dso_preemptable", "default");
  private static final Set<String> TAKE_A_STRING = Set.of("partition", "code_model", "gc");
  private static final Set<String> TAKE_A_CONSTANT = Set.of("prefix", "prologue", "personality");
  private static final Set<String> SANITIZERS =
      Set.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_address_dyninit",
          "sanitize_memtag");

  private final Parsers parsers;
  private final Tokens in;
  private final TypeParser types;
  private final Map<String, Integer> comdatUses = new LinkedHashMap<>();
  private final Set<String> comdats = new HashSet<>();
  // Many globals are declared alike, and can share one object.
  private final Map<GlobalAttributes, GlobalAttributes> distinctAttributes = new HashMap<>();

  // What the keywords of the current global have said.
  private @Nullable Linkage linkage;
  private String section = "";
  private final List<Trait> traits = new ArrayList<>();

  HeaderParser(Parsers parsers) {
    this.parsers = parsers;
    in = parsers.in;
    types = parsers.types;
  }

  /** Reads {@code $name = comdat any}. */
  void readComdat() {
    comdats.add(in.readName(Token.COMDAT));
    in.expect(Token.EQUALS);
    in.expect("comdat");
    in.expect(Token.WORD);
  }

  void checkComdats() {
    comdatUses.forEach(
        (name, offset) -> {
          if (!comdats.contains(name)) {
            throw in.error(offset, "this comdat is not defined");
          }
        });
  }

  /** Reads a variable, an alias or an ifunc. */
  Declaration readNamed() {
    int start = in.offset();
    String name = in.readName(Token.GLOBAL);
    in.expect(Token.EQUALS);
    readPrefixes();
    return in.at("alias") || in.at("ifunc") ? readIndirect(name, start) : readVariable(name, start);
  }

  private Declaration readVariable(String name, int start) {
    int space = types.readAddressSpace(0);
    if (in.accept("externally_initialized")) {
      traits.add(Trait.EXTERNALLY_INITIALIZED);
    }
    if (in.accept("constant")) {
      traits.add(Trait.CONSTANT);
    } else if (!in.accept("global")) {
      throw in.expected("'global', 'constant', 'alias' or 'ifunc'");
    }
    int typeStart = in.offset();
    Type type = types.read();
    if (type instanceof SpecialType || type instanceof FunctionType) {
      throw in.error(typeStart, "a variable cannot have type " + type);
    }
    int initializer = -1;
    if (linkage != Linkage.EXTERNAL && linkage != Linkage.EXTERN_WEAK) {
      traits.add(Trait.DEFINITION);
      initializer = in.offset();
      parsers.constants.skip();
    }
    long alignment = readProperties(name);
    return new Declaration(
        ConstantKind.VARIABLE, name, start, attributes(type, space, alignment), initializer);
  }

  private Declaration readIndirect(String name, int start) {
    ConstantKind kind = in.at("alias") ? ConstantKind.ALIAS : ConstantKind.IFUNC;
    in.advance();
    Type type = types.read();
    in.expect(Token.COMMA);
    int target = in.offset();
    if (!(readTargetType() instanceof PointerType pointer)) {
      throw in.error(target, "an alias or an ifunc must stand for a pointer");
    }
    parsers.constants.skip();
    readProperties(name);
    return new Declaration(kind, name, start, attributes(type, pointer.addressSpace(), 0), target);
  }

  /** Reads the type of an aliasee. Before an expression it is left out, and is found within. */
  Type readTargetType() {
    if (!Operation.startsWith(in.word())) {
      return types.read();
    }
    int start = in.offset();
    Operation operation = new Operation(in, types);
    in.expect(Token.LEFT_PAREN);
    operation.readBeforeOperands();
    Type type = types.read();
    if (operation.opcode instanceof CastOpcode) {
      parsers.constants.skip();
      in.expect("to");
      type = types.read();
    }
    in.seek(start);
    return type;
  }

  private long readProperties(String name) {
    long alignment = 0;
    while (in.accept(Token.COMMA)) {
      if (in.at("align")) {
        alignment = parsers.attributes.readAlignment();
      } else if (in.at(Token.METADATA_NAME)) {
        parsers.metadata.skipAttachment();
      } else if (!in.acceptAny(SANITIZERS) && !acceptPlacement(name)) {
        throw in.expected("a property of a global");
      }
    }
    parsers.attributes.read();
    return alignment;
  }

  private boolean acceptPlacement(String name) {
    int start = in.offset();
    if (in.accept("section")) {
      section = in.readString();
    } else if (in.acceptAny(TAKE_A_STRING)) {
      in.expect(Token.STRING);
    } else if (!in.accept("comdat")) {
      return false;
    } else if (in.accept(Token.LEFT_PAREN)) {
      comdatUses.putIfAbsent(in.readName(Token.COMDAT), start);
      in.expect(Token.RIGHT_PAREN);
    } else {
      comdatUses.putIfAbsent(name, start);
    }
    return true;
  }

  /** A function's declaration, with the bits that {@link AttributeParser#read} gave for it. */
  record FunctionHeader(Declaration declaration, int attributeBits, List<Promise> ofResult) {}

  /**
   * Reads from {@code declare} or {@code define} up to any body. Given a body to pass the
   * parameters to, it also checks the constants in the header.
   */
  FunctionHeader readFunction(@Nullable BodyParser body) {
    int start = in.offset();
    boolean defines = in.at("define");
    in.advance();
    skipAttachments();
    readPrefixes();
    if (defines) {
      traits.add(Trait.DEFINITION);
    }
    parsers.attributes.skipConvention();
    parsers.attributes.read();
    CallPromises promises = new CallPromises(parsers.attributes.promises(), new ArrayList<>());
    Type result = types.read();
    int nameOffset = in.offset();
    String name = in.readName(Token.GLOBAL);
    FunctionType signature = readSignature(result, nameOffset, promises.arguments(), body);
    parsers.scope.callees.putIfAbsent(name, promises);
    acceptUnnamedAddress();
    int space = types.readAddressSpace(parsers.scope.programAddressSpace());
    int bits = parsers.attributes.read();
    long alignment = parsers.attributes.alignment();
    while (true) {
      if (in.at("align")) {
        alignment = parsers.attributes.readAlignment();
      } else if (in.acceptAny(TAKE_A_CONSTANT)) {
        Type type = types.read();
        if (body != null) {
          parsers.constants.read(type);
        } else {
          parsers.constants.skip();
        }
      } else if (!acceptPlacement(name)) {
        break;
      }
    }
    if (defines) {
      skipAttachments();
    }
    GlobalAttributes attributes = attributes(signature, space, alignment);
    return new FunctionHeader(
        new Declaration(ConstantKind.FUNCTION, name, nameOffset, attributes, start),
        bits,
        promises.result());
  }

  private FunctionType readSignature(
      Type result, int offset, List<List<Promise>> promises, @Nullable BodyParser body) {
    List<Type> parameters = new ArrayList<>();
    boolean variadic =
        types.readParameters(
            () -> {
              Type type = types.read();
              parameters.add(type);
              parsers.attributes.read();
              promises.add(parsers.attributes.promises());
              int start = in.offset();
              String name = in.at(Token.LOCAL) ? in.readName(Token.LOCAL) : "";
              if (body != null) {
                body.addParameter(name, type, start);
              }
            });
    return in.checked(
        offset,
        () ->
            variadic
                ? FunctionType.variadic(result, parameters)
                : FunctionType.of(result, parameters));
  }

  private void skipAttachments() {
    while (in.at(Token.METADATA_NAME)) {
      parsers.metadata.skipAttachment();
    }
  }

  private void readPrefixes() {
    traits.clear();
    section = "";
    linkage = LINKAGES.get(in.word());
    if (linkage != null) {
      in.advance();
    }
    while (true) {
      if (in.accept("dso_local")) {
        traits.add(Trait.DSO_LOCAL);
      } else if (in.accept("hidden")) {
        traits.add(Trait.HIDDEN);
      } else if (in.accept("protected")) {
        traits.add(Trait.PROTECTED);
      } else if (in.accept("dllimport")) {
        traits.add(Trait.DLL_IMPORT);
      } else if (in.accept("dllexport")) {
        traits.add(Trait.DLL_EXPORT);
      } else if (in.accept("thread_local")) {
        traits.add(Trait.THREAD_LOCAL);
        if (in.at(Token.LEFT_PAREN)) {
          in.skipGroup();
        }
      } else if (!acceptUnnamedAddress() && !in.acceptAny(IGNORED_PREFIXES)) {
        return;
      }
    }
  }

  private boolean acceptUnnamedAddress() {
    return (in.accept("unnamed_addr") && traits.add(Trait.UNNAMED_ADDR))
        || (in.accept("local_unnamed_addr") && traits.add(Trait.LOCAL_UNNAMED_ADDR));
  }

  private GlobalAttributes attributes(Type type, int space, long alignment) {
    GlobalAttributes attributes =
        GlobalAttributes.declaration(type)
            .withLinkage(linkage != null ? linkage : Linkage.EXTERNAL)
            .withAddressSpace(space)
            .withAlignment(alignment)
            .withSection(section);
    for (Trait trait : traits) {
      attributes = attributes.with(trait);
    }
    return distinctAttributes.computeIfAbsent(attributes, Function.identity());
  }
}
