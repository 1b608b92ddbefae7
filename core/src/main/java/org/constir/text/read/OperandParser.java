package org.constir.text.read;

import java.util.function.Consumer;
import org.constir.ir.Constant;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads the operands of instructions. */
final class OperandParser {
  private final Parsers parsers;
  private final Tokens in;
  private final @Nullable Locals locals;

  /** Without locals, each {@code %name} is a placeholder. */
  OperandParser(Parsers parsers, @Nullable Locals locals) {
    this.parsers = parsers;
    this.in = parsers.in;
    this.locals = locals;
  }

  Constant read(Type type) {
    return locals != null && in.at(Token.LOCAL)
        ? locals.readValue(type)
        : parsers.constants.read(type);
  }

  Constant readTyped() {
    return read(parsers.types.read());
  }

  Constant readPointer() {
    int start = in.offset();
    Constant pointer = readTyped();
    if (!(pointer.type() instanceof PointerType)) {
      throw in.error(start, "expected a pointer, found " + pointer.type());
    }
    return pointer;
  }

  /** Reads {@code label %name}. */
  void readTypedLabel() {
    in.expect("label");
    readLabel();
  }

  void readLabel() {
    if (locals == null) {
      throw in.error("a label needs a function around it");
    }
    locals.readLabel();
  }

  @Nullable Constant readArgument() {
    return readArgument(text -> {});
  }

  /**
   * Reads a type, attributes and a value. A label or metadata gives null.
   *
   * @param strings takes the metadata, if that is a string
   */
  @Nullable Constant readArgument(Consumer<String> strings) {
    Type type = parsers.types.read();
    parsers.attributes.read();
    if (type == SpecialType.LABEL) {
      readLabel();
    } else if (type != SpecialType.METADATA) {
      return read(type);
    } else if (!parsers.types.atType()) {
      int start = in.offset();
      if (in.accept(Token.EXCLAMATION) && in.at(Token.STRING)) {
        strings.accept(in.readString());
      } else {
        in.seek(start);
        parsers.metadata.skipNode();
      }
    } else {
      Type wrapped = parsers.types.read();
      // Metadata may name a value before its definition.
      if (!in.accept(Token.LOCAL)) {
        read(wrapped);
      }
    }
    return null;
  }
}
