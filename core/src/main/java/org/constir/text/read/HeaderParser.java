package org.constir.text.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.internal.DontInline;
import org.constir.ir.CastOpcode;
import org.constir.ir.ConstantKind;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.Intrinsic;
import org.constir.ir.Linkage;
import org.constir.ir.Omission;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads how globals are declared. It passes over their constants, which may name later globals. */
final class HeaderParser {
  private static final Set<String> TAKE_A_CONSTANT = Set.of("prefix", "prologue", "personality");

  private final Parsers parsers;
  private final Tokens in;
  private final TypeParser types;
  private final PropertyParser properties;

  /** Where the attributes of each declared function start, by the offset of its name. */
  private final Map<Integer, Integer> attributeOffsets = new HashMap<>();

  /**
   * The offsets of the names of functions with an argument or a result that is passed specially.
   */
  private final Set<Integer> specialCallees = new HashSet<>();

  private int signatureBits;

  HeaderParser(Parsers parsers, PropertyParser properties) {
    this.parsers = parsers;
    this.properties = properties;
    in = parsers.in;
    types = parsers.types;
  }

  /** Reads a variable, an alias or an ifunc. */
  Declaration readNamed() {
    int start = in.offset();
    String name = in.readName(Token.GLOBAL);
    in.expect(Token.EQUALS);
    Linkage linkage = properties.readPrefixes();
    return in.at("alias") || in.at("ifunc")
        ? readIndirect(name, start)
        : readVariable(name, start, linkage);
  }

  @DontInline
  private Declaration readVariable(String name, int start, @Nullable Linkage linkage) {
    int space = types.readAddressSpace(0);
    properties.accept("externally_initialized", Trait.EXTERNALLY_INITIALIZED);
    if (!properties.accept("constant", Trait.CONSTANT) && !in.accept("global")) {
      throw in.expected("'global', 'constant', 'alias' or 'ifunc'");
    }
    int typeStart = in.offset();
    Type type = types.read();
    if (type instanceof SpecialType || type instanceof FunctionType) {
      throw in.error(typeStart, "a variable cannot have type " + type);
    }
    int initializer = -1;
    if (linkage != Linkage.EXTERNAL && linkage != Linkage.EXTERN_WEAK) {
      properties.add(Trait.DEFINITION);
      initializer = in.offset();
      parsers.constants.skip();
    }
    properties.readSuffixes(name, start);
    return new Declaration(
        ConstantKind.VARIABLE, name, start, properties.finish(type, space), initializer);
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
    properties.readSuffixes(name, start);
    return new Declaration(
        kind, name, start, properties.finish(type, pointer.addressSpace()), target);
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

  /** A function's declaration, with what its attributes say. */
  record FunctionHeader(
      Declaration declaration,
      FunctionModes modes,
      List<Promise> ofResult,
      List<Promise> ofFunction) {}

  /**
   * Reads from {@code declare} or {@code define} up to any body. Given a body to pass the
   * parameters to, it also checks the constants in the header.
   */
  FunctionHeader readFunction(@Nullable BodyParser body) {
    int start = in.offset();
    boolean defines = in.at("define");
    in.advance();
    skipAttachments();
    properties.readPrefixes();
    if (defines) {
      properties.add(Trait.DEFINITION);
    }
    properties.readConvention();
    int earlierAttributes = parsers.attributes.count();
    signatureBits = parsers.attributes.read();
    CallPromises promises = new CallPromises(parsers.attributes.promises(), new ArrayList<>());
    Type result = types.read();
    int nameOffset = in.offset();
    String name = in.readName(Token.GLOBAL);
    FunctionType signature = readSignature(result, nameOffset, promises.arguments(), body);
    parsers.scope.callees.putIfAbsent(name, promises);
    properties.acceptUnnamedAddress();
    int space = types.readAddressSpace(parsers.scope.programAddressSpace());
    int attributesOffset = in.offset();
    int bits = parsers.attributes.read();
    if (!defines && in.offset() != attributesOffset) {
      attributeOffsets.put(nameOffset, attributesOffset);
    }
    if ((signatureBits & AttributeParser.SPECIAL_CALL) != 0) {
      specialCallees.add(nameOffset);
    }
    List<Promise> ofFunction = parsers.attributes.promises();
    long alignment = parsers.attributes.alignment();
    properties.align(alignment);
    // The alignment and a declaration's traits are kept, and LLVM knows those of its intrinsics.
    int kept = Long.signum(alignment) + (defines ? 0 : Integer.bitCount(traitBits(bits)));
    if (parsers.attributes.count() - earlierAttributes > kept && !name.startsWith("llvm.")) {
      parsers.scope.omissions.add(Omission.ATTRIBUTES);
    }
    while (properties.acceptPlacement(name) || acceptFunctionData(body != null)) {}
    if (defines) {
      skipAttachments();
    }
    GlobalAttributes attributes = properties.finish(signature, space);
    return new FunctionHeader(
        new Declaration(ConstantKind.FUNCTION, name, nameOffset, attributes, start),
        body == null ? FunctionModes.DEFAULT : modes(bits, attributesOffset),
        promises.result(),
        ofFunction);
  }

  private FunctionModes modes(int bits, int attributesOffset) {
    if ((bits & AttributeParser.HAS_MODES) == 0) {
      return new FunctionModes(bits, Map.of());
    }
    int end = in.offset();
    in.seek(attributesOffset);
    Map<String, String> strings = parsers.attributes.readStrings(() -> {});
    in.seek(end);
    return new FunctionModes(bits, strings);
  }

  /** Returns the bits that become traits of a declaration. */
  private static int traitBits(int bits) {
    boolean pure =
        (bits & (AttributeParser.PURE | AttributeParser.SPECIAL_CALL)) == AttributeParser.PURE;
    return (pure ? AttributeParser.PURE : 0) | (bits & AttributeParser.NO_BUILTIN);
  }

  /** Adds the traits that a declared function's attributes give, once all groups are known. */
  @DontInline
  GlobalAttributes withTraits(Declaration global, GlobalAttributes attributes) {
    Integer offset = attributeOffsets.get(global.nameOffset());
    if (offset == null || Intrinsic.forFunction(global.name()).isPresent()) {
      return attributes;
    }
    in.seek(offset);
    int special = specialCallees.contains(global.nameOffset()) ? AttributeParser.SPECIAL_CALL : 0;
    int bits = traitBits(parsers.attributes.read() | special);
    FunctionType type = (FunctionType) attributes.valueType();
    boolean pure =
        (bits & AttributeParser.PURE) != 0
            && !type.isVariadic()
            && !(type.resultType() instanceof SpecialType);
    GlobalAttributes known = pure ? attributes.with(Trait.PURE) : attributes;
    return (bits & AttributeParser.NO_BUILTIN) != 0 ? known.with(Trait.NO_BUILTIN) : known;
  }

  private boolean acceptFunctionData(boolean checks) {
    if (in.accept("gc")) {
      in.expect(Token.STRING);
    } else if (!in.acceptAny(TAKE_A_CONSTANT)) {
      return false;
    } else if (checks) {
      parsers.constants.read(types.read());
    } else {
      types.read();
      parsers.constants.skip();
    }
    parsers.scope.omissions.add(Omission.FUNCTION_DATA);
    return true;
  }

  private FunctionType readSignature(
      Type result, int offset, List<List<Promise>> promises, @Nullable BodyParser body) {
    List<Type> parameters = new ArrayList<>();
    boolean variadic =
        types.readParameters(
            () -> {
              Type type = types.read();
              parameters.add(type);
              signatureBits |= parsers.attributes.read();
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
      properties.skipAttachment();
    }
  }
}
