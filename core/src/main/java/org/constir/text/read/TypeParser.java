package org.constir.text.read;

import static org.constir.type.IntegerType.I64;
import static org.constir.type.PointerType.PTR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.constir.internal.DontInline;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.StructType;
import org.constir.type.TargetExtensionType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads types. A named type is read when it is first needed, so its definition may come later. */
final class TypeParser {
  /** An alias is expanded at each use, so a few lines could otherwise spell terabytes. */
  private static final int LONGEST_ALIAS = 1 << 20;

  private final Tokens in;
  private final Scope scope;
  private final TypesByText recent;
  private final Map<String, Integer> definitions = new LinkedHashMap<>();
  private final Map<String, Type> resolved = new HashMap<>();
  private final Set<String> resolving = new HashSet<>();
  private final Map<Type, Long> spelledParts = new HashMap<>();
  private final Function<String, Optional<StructType>> outerTypes;
  private boolean scannedAhead;
  private int depth;
  private Consumer<Type> listener = type -> {};

  TypeParser(Tokens in, Scope scope, Function<String, Optional<StructType>> outerTypes) {
    this.in = in;
    this.scope = scope;
    this.recent = new TypesByText(in);
    this.outerTypes = outerTypes;
  }

  /** Passes each type that is read from now on to a listener, but not the types within it. */
  void listen(Consumer<Type> newListener) {
    listener = newListener;
  }

  /** Returns whether a type starts at the next token. */
  boolean atType() {
    return switch (in.token()) {
      case INTEGER_TYPE, LOCAL, LEFT_BRACKET, LEFT_BRACE, LESS -> true;
      default -> in.at("target") || keywordType(in.word()) != null;
    };
  }

  @DontInline
  Type read() {
    int start = in.offset();
    if (++depth > Type.MAX_DEPTH) {
      throw in.error("types nest more than " + Type.MAX_DEPTH + " deep");
    }
    Type type;
    try {
      type = resolving.isEmpty() ? null : readTypedPointer();
      type = type != null ? type : readSuffixes(readPrimary());
    } catch (IllegalArgumentException e) {
      throw in.error(start, e);
    }
    if (--depth == 0 && resolving.isEmpty()) {
      listener.accept(type);
    }
    return type;
  }

  private Type readPrimary() {
    switch (in.token()) {
      case INTEGER_TYPE -> {
        Type type = IntegerType.of(in.suffixNumber());
        in.advance();
        return type;
      }
      case LOCAL -> {
        int start = in.offset();
        return named(in.readName(Token.LOCAL), start);
      }
      case LEFT_BRACE, LEFT_BRACKET, LESS -> {
        int start = in.offset();
        Type type = recent.readKnown();
        if (type == null) {
          type = readBracketed();
          recent.remember(start, type);
        }
        return type;
      }
      default -> {
        return in.accept("target") ? readTargetExtension() : readKeywordType();
      }
    }
  }

  @DontInline
  private Type readBracketed() {
    if (in.at(Token.LEFT_BRACE)) {
      return StructType.of(readFields());
    } else if (in.accept(Token.LESS)) {
      return in.at(Token.LEFT_BRACE) ? readPackedStruct() : readVector();
    }
    in.expect(Token.LEFT_BRACKET);
    long length = in.readUnsigned("a length", Long.MAX_VALUE);
    return ArrayType.of(readElement(Token.RIGHT_BRACKET), length);
  }

  private Type readKeywordType() {
    Type type = keywordType(in.word());
    if (type == null) {
      throw in.expected("a type");
    }
    in.advance();
    return type == PTR && in.at("addrspace") ? PointerType.of(readAddressSpace(0)) : type;
  }

  @DontInline
  private static @Nullable Type keywordType(String word) {
    return switch (word) {
      case "ptr" -> PTR;
      case "half" -> FloatType.HALF;
      case "bfloat" -> FloatType.BFLOAT;
      case "float" -> FloatType.FLOAT;
      case "double" -> FloatType.DOUBLE;
      case "x86_fp80" -> FloatType.X86_FP80;
      case "fp128" -> FloatType.FP128;
      case "ppc_fp128" -> FloatType.PPC_FP128;
      case "void" -> SpecialType.VOID;
      case "label" -> SpecialType.LABEL;
      case "metadata" -> SpecialType.METADATA;
      case "token" -> SpecialType.TOKEN;
      case "x86_amx" -> SpecialType.X86_AMX;
      case "x86_mmx" -> VectorType.of(I64, 1);
      default -> null;
    };
  }

  private List<Type> readFields() {
    List<Type> fields = new ArrayList<>();
    // Types recurse, so this spares the stack the frames of Tokens.list.
    in.expect(Token.LEFT_BRACE);
    if (!in.at(Token.RIGHT_BRACE)) {
      do {
        fields.add(read());
      } while (in.accept(Token.COMMA));
    }
    in.expect(Token.RIGHT_BRACE);
    return fields;
  }

  private Type readPackedStruct() {
    List<Type> fields = readFields();
    in.expect(Token.GREATER);
    return StructType.packed(fields);
  }

  private Type readVector() {
    boolean scalable = in.accept("vscale");
    if (scalable) {
      in.expect("x");
    }
    int length = (int) in.readUnsigned("a length", Integer.MAX_VALUE);
    Type element = readElement(Token.GREATER);
    return scalable ? VectorType.scalable(element, length) : VectorType.of(element, length);
  }

  private Type readElement(Token close) {
    in.expect("x");
    Type element = read();
    in.expect(close);
    return element;
  }

  private Type readTargetExtension() {
    in.expect(Token.LEFT_PAREN);
    String name = in.readString();
    List<Type> types = new ArrayList<>();
    List<Integer> integers = new ArrayList<>();
    while (in.accept(Token.COMMA)) {
      if (integers.isEmpty() && atType()) {
        types.add(read());
      } else {
        integers.add((int) in.readUnsigned("a parameter", 0xFFFF_FFFFL));
      }
    }
    in.expect(Token.RIGHT_PAREN);
    return TargetExtensionType.of(name, types, integers);
  }

  private Type readSuffixes(Type primary) {
    Type type = primary;
    while (true) {
      if (atPointerSuffix()) {
        type = readPointerSuffix();
      } else if (in.at(Token.LEFT_PAREN)) {
        type = readSignature(type);
      } else {
        return type;
      }
    }
  }

  private boolean atPointerSuffix() {
    return in.at(Token.STAR) || in.at("addrspace");
  }

  private Type readPointerSuffix() {
    int space = readAddressSpace(0);
    in.expect(Token.STAR);
    return PointerType.of(space);
  }

  private Type readSignature(Type result) {
    List<Type> parameters = new ArrayList<>();
    boolean variadic = readParameters(() -> parameters.add(read()));
    return variadic
        ? FunctionType.variadic(result, parameters)
        : FunctionType.of(result, parameters);
  }

  /** Reads a list in parentheses, and returns whether it ends in {@code ...}. */
  boolean readParameters(Runnable parameter) {
    in.expect(Token.LEFT_PAREN);
    boolean variadic = false;
    if (!in.at(Token.RIGHT_PAREN)) {
      do {
        variadic = in.accept(Token.ELLIPSIS);
        if (!variadic) {
          parameter.run();
        }
      } while (!variadic && in.accept(Token.COMMA));
    }
    in.expect(Token.RIGHT_PAREN);
    return variadic;
  }

  /** Reads {@code addrspace(N)} if it is there. */
  int readAddressSpace(int otherwise) {
    if (!in.accept("addrspace")) {
      return otherwise;
    }
    in.expect(Token.LEFT_PAREN);
    int start = in.offset();
    long space =
        in.at(Token.STRING)
            ? scope
                .layout
                .addressSpaceNamed(in.readString())
                .orElseThrow(() -> in.errorAboutName(start, "is no address space of the layout"))
            : in.readUnsigned("an address space", PointerType.MAX_ADDRESS_SPACE);
    in.expect(Token.RIGHT_PAREN);
    return (int) space;
  }

  /** Reads a typed pointer without reading its pointee, through which a struct may name itself. */
  private @Nullable Type readTypedPointer() {
    int start = in.offset();
    Type pointer = skip();
    if (pointer == null) {
      in.seek(start);
    }
    return pointer;
  }

  /** Passes over a type without looking up any name, and returns it if it ends in a star. */
  private @Nullable Type skip() {
    if (in.token().opens()) {
      in.skipGroup();
    } else if (!in.accept(Token.LOCAL)) {
      if (in.accept("target")) {
        in.skipGroup(Token.LEFT_PAREN);
      } else if (!in.accept(Token.INTEGER_TYPE)) {
        readKeywordType();
      }
    }
    Type pointer = null;
    while (atPointerSuffix() || in.at(Token.LEFT_PAREN)) {
      pointer = atPointerSuffix() ? readPointerSuffix() : null;
      if (pointer == null) {
        in.skipGroup();
      }
    }
    return pointer;
  }

  /** Notes where {@code %name = type ...} is, and passes over it. */
  void skipDefinition() {
    int start = in.offset();
    String name = in.readName(Token.LOCAL);
    in.expect(Token.EQUALS);
    in.expect("type");
    if (definitions.computeIfAbsent(name, key -> in.offset()) != in.offset()) {
      throw in.errorAboutName(start, "is defined twice");
    } else if (!in.accept("opaque")) {
      skip();
    }
  }

  /** Returns the type of each definition, by its name in the text. */
  Map<String, Type> readDefinitions() {
    Map<String, Type> types = new LinkedHashMap<>();
    definitions.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .toList()
        .forEach(entry -> types.put(entry.getKey(), named(entry.getKey(), entry.getValue())));
    return types;
  }

  @DontInline
  private Type named(String name, int use) {
    Type type = resolved.get(name);
    if (type == null) {
      int resume = in.offset();
      type = outerTypes.apply(name).orElse(null);
      type = type != null ? type : readDefinition(name, use);
      resolved.put(name, type);
      in.seek(resume);
    }
    return type;
  }

  private Type readDefinition(String name, int use) {
    if (!definitions.containsKey(name) && !scannedAhead) {
      scanAhead();
    }
    Integer start = definitions.get(name);
    if (start == null) {
      throw in.errorAboutName(use, "is not a defined type");
    } else if (!resolving.add(name)) {
      throw in.errorAboutName(use, "holds itself");
    }
    in.seek(start);
    boolean literal = in.at(Token.LEFT_BRACE) || in.at(Token.LESS);
    // A name and the body that it stands for are one level of nesting.
    int shared = literal ? 1 : 0;
    depth -= shared;
    Type body = in.accept("opaque") ? null : read();
    depth += shared;
    resolving.remove(name);
    String actual = scope.renumbering.types().getOrDefault(name, name);
    if (body == null) {
      return in.checked(start, () -> StructType.opaque(actual));
    } else if (literal && body instanceof StructType struct) {
      return in.checked(start, () -> struct.named(actual));
    } else if (spelledParts(body) > LONGEST_ALIAS) {
      throw in.error(start, "this type expands to more than " + LONGEST_ALIAS + " parts");
    }
    return body;
  }

  private long spelledParts(Type type) {
    Long count = spelledParts.get(type);
    if (count == null) {
      count = 1L;
      if (!(type instanceof StructType struct && struct.name().isPresent())) {
        for (Type part : type.parts()) {
          count += spelledParts(part);
        }
      }
      spelledParts.put(type, count);
    }
    return count;
  }

  /** Finds every definition. LLVM prints them first, so few files need this. */
  private void scanAhead() {
    scannedAhead = true;
    in.seek(0);
    while (!in.at(Token.END)) {
      int start = in.offset();
      if (in.token().opens()) {
        in.skipGroup();
      } else if (!in.accept(Token.LOCAL)) {
        in.advance();
      } else if (in.accept(Token.EQUALS) && in.at("type")) {
        in.seek(start);
        skipDefinition();
      }
    }
  }
}
