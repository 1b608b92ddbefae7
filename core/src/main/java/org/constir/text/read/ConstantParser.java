package org.constir.text.read;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.PointerType.PTR;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Reads constants. It keeps its own stack, so deep nesting needs none of the thread's. */
final class ConstantParser {
  /** A constant whose operands are being read. */
  private static final class Open {
    final int start;
    final Type type;
    final @Nullable Operation operation;
    final Token close;

    /** Makes what is neither an operation nor an aggregate. */
    final @Nullable Function<List<Constant>, Constant> maker;

    final List<Constant> operands = new ArrayList<>();

    /** Takes the strings that follow the arguments of a call. */
    @Nullable List<String> metadata;

    Open(
        int start,
        Type type,
        @Nullable Operation operation,
        Token close,
        @Nullable Function<List<Constant>, Constant> maker) {
      this.start = start;
      this.type = type;
      this.operation = operation;
      this.close = close;
      this.maker = maker;
    }
  }

  private final Tokens in;
  private final Scope scope;
  private final Context context;
  private final TypeParser types;
  private final NumberParser numbers;
  private final Deque<Open> open = new ArrayDeque<>();
  private final LongArrayList bits = new LongArrayList();
  private final boolean allowsPlaceholders;

  ConstantParser(Tokens in, Scope scope, TypeParser types, boolean allowsPlaceholders) {
    this.in = in;
    this.scope = scope;
    this.context = scope.context;
    this.types = types;
    this.numbers = new NumberParser(in);
    this.allowsPlaceholders = allowsPlaceholders;
  }

  Constant readTyped() {
    return read(types.read());
  }

  @DontInline
  Constant read(Type type) {
    Constant finished = begin(type);
    while (!open.isEmpty()) {
      finished = finished == null ? begin(types.read()) : addOperand(finished);
    }
    return requireNonNull(finished);
  }

  /** Passes over a constant without looking up any name. */
  @DontInline
  void skip() {
    if (Operation.startsWith(in.word()) || atKeywordWithOperands()) {
      while (in.at(Token.WORD) || in.at(Token.GLOBAL)) {
        if (in.accept("inrange")) {
          in.skipGroup(Token.LEFT_PAREN);
        } else {
          in.advance();
        }
      }
      in.skipGroup(Token.LEFT_PAREN);
    } else if (in.token().opens()) {
      in.skipGroup();
    } else if (in.accept("c")) {
      in.expect(Token.STRING);
    } else if (in.accept("dso_local_equivalent") || in.accept("no_cfi")) {
      in.expect(Token.GLOBAL);
    } else {
      switch (in.token()) {
        case WORD, INTEGER, HEX_INTEGER, FLOAT, HEX_FLOAT, GLOBAL -> in.advance();
        default -> throw in.expected("a constant");
      }
    }
  }

  private boolean atKeywordWithOperands() {
    return in.at("splat") || in.at("ptrauth") || in.at("blockaddress") || in.at("call");
  }

  /** Returns a constant that has no operands, or opens one that has and returns null. */
  @DontInline
  private @Nullable Constant begin(Type type) {
    int start = in.offset();
    try {
      Constant constant = numbers.atNumberOf(type) ? numbers.read(context, type) : dispatch(type);
      return constant == null ? null : checkType(constant, type, start);
    } catch (IllegalArgumentException e) {
      throw in.error(start, e);
    }
  }

  private @Nullable Constant dispatch(Type type) {
    if (in.at(Token.GLOBAL)) {
      return readGlobal();
    } else if (in.at(Token.WORD)) {
      return Operation.startsWith(in.word()) ? beginOperation(type) : beginKeyword(type);
    } else if (in.at(Token.LOCAL) && allowsPlaceholders) {
      return context.placeholder(in.readName(Token.LOCAL), type);
    } else if (in.at(Token.LEFT_BRACKET) && type instanceof ArrayType) {
      return beginAggregate(type, Token.RIGHT_BRACKET);
    } else if (in.at(Token.LEFT_BRACE) && type instanceof StructType && !isPacked(type)) {
      return beginAggregate(type, Token.RIGHT_BRACE);
    } else if (in.at(Token.LESS) && type instanceof VectorType) {
      return beginAggregate(type, Token.GREATER);
    } else if (isPacked(type) && in.accept(Token.LESS)) {
      in.require(Token.LEFT_BRACE);
      return beginAggregate(type, Token.RIGHT_BRACE);
    }
    throw in.expected("a constant of type " + type);
  }

  private static boolean isPacked(Type type) {
    return type instanceof StructType struct && struct.isPacked();
  }

  @DontInline
  GlobalValue readGlobal() {
    int start = in.offset();
    GlobalValue global = scope.findGlobal(in.readName(Token.GLOBAL));
    if (global == null) {
      throw in.errorAboutName(start, "is not defined");
    }
    return global;
  }

  @DontInline
  private @Nullable Constant beginKeyword(Type type) {
    int start = in.offset();
    String keyword = in.word();
    in.advance();
    return switch (keyword) {
      case "true", "false" -> context.bool(keyword.equals("true"));
      case "null" -> context.nullPointer(type instanceof PointerType pointer ? pointer : PTR);
      case "none" -> context.zero(SpecialType.TOKEN);
      case "zeroinitializer" -> context.zero(checkKnown(type));
      case "undef" -> context.undef(checkKnown(type));
      case "poison" -> context.poison(checkKnown(type));
      case "c" -> context.bytes(in.readBytes());
      case "dso_local_equivalent" -> context.dsoLocalEquivalent(readGlobal());
      case "no_cfi" -> context.noCfi(readGlobal());
      case "blockaddress" -> readBlockAddress();
      case "splat" -> beginList(start, type, operands -> splat(type, operands));
      case "ptrauth" -> beginList(start, type, operands -> ptrAuth(context, operands));
      case "call" -> beginCall(start, type);
      default -> {
        in.seek(start);
        throw in.expected("a constant of type " + type);
      }
    };
  }

  private static Type checkKnown(Type type) {
    checkArgument(!(type instanceof StructType struct && struct.isOpaque()), "%s is opaque", type);
    return type;
  }

  private Constant splat(Type type, List<Constant> operands) {
    checkArgument(type instanceof VectorType, "a splat cannot have type %s", type);
    checkArgument(operands.size() == 1, "a splat has one operand");
    return context.splat((VectorType) type, operands.get(0));
  }

  static Constant ptrAuth(Context context, List<Constant> operands) {
    int count = operands.size();
    checkArgument(count >= 2 && count <= 5, "ptrauth has two to five operands");
    return context.ptrAuth(
        operands.get(0),
        operands.get(1).as(ConstantInt.class),
        count > 2 ? operands.get(2).as(ConstantInt.class) : context.integer(I64, 0),
        count > 3 ? operands.get(3) : context.nullPointer(PTR),
        count > 4 ? operands.get(4) : context.nullPointer(PTR));
  }

  private Constant readBlockAddress() {
    in.expect(Token.LEFT_PAREN);
    int start = in.offset();
    if (!(readGlobal() instanceof GlobalFunction function)) {
      throw in.errorAboutName(start, "is not a function");
    }
    in.expect(Token.COMMA);
    int labelStart = in.offset();
    Renumbering.Block block = new Renumbering.Block(function.name(), in.readName(Token.LOCAL));
    in.expect(Token.RIGHT_PAREN);
    scope.addressedBlocks.putIfAbsent(block, labelStart);
    return context.blockAddress(
        function, scope.renumbering.labels().getOrDefault(block, block.label()));
  }

  private @Nullable Constant beginCall(int start, Type type) {
    Flags flags = Operation.readFastMath(in);
    int name = in.offset();
    String function = in.readName(Token.GLOBAL);
    List<String> metadata = new ArrayList<>();
    Function<List<Constant>, Constant> maker =
        arguments -> {
          ConstantExprKeyType call =
              IntrinsicCall.key(context, function, type, arguments, metadata);
          if (call == null
              && metadata.isEmpty()
              && scope.findGlobal(function) instanceof GlobalFunction callee) {
            call = ConstantExprKeyType.call(callee, arguments);
          } else if (call == null) {
            throw in.errorAboutName(name, "cannot be called in a constant");
          }
          return context.build(call.withFlags(flags));
        };
    in.expect(Token.LEFT_PAREN);
    if (in.accept(Token.RIGHT_PAREN)) {
      return maker.apply(List.of());
    }
    Open call = new Open(start, type, null, Token.RIGHT_PAREN, maker);
    call.metadata = metadata;
    return push(call);
  }

  private @Nullable Constant beginList(
      int start, Type type, Function<List<Constant>, Constant> maker) {
    in.expect(Token.LEFT_PAREN);
    return push(new Open(start, type, null, Token.RIGHT_PAREN, maker));
  }

  @DontInline
  private @Nullable Constant beginOperation(Type type) {
    int start = in.offset();
    Operation operation = new Operation(in, types);
    in.expect(Token.LEFT_PAREN);
    operation.readBeforeOperands();
    return push(new Open(start, type, operation, Token.RIGHT_PAREN, null));
  }

  @DontInline
  private @Nullable Constant beginAggregate(Type type, Token close) {
    int start = in.offset();
    in.advance();
    if (in.at(close)) {
      expectClose(type, close);
      Constant empty = context.aggregate(type, List.of());
      // LLVM reads [] as poison, though {} and c"" are zero.
      return type instanceof ArrayType ? context.poison(type) : empty;
    }
    Constant data = type instanceof StructType ? null : readData(type, close);
    return data != null ? data : push(new Open(start, type, null, close, null));
  }

  /** Reads a table of numbers without a node for each. On anything else it goes back. */
  @DontInline
  private @Nullable Constant readData(Type type, Token close) {
    Type element = type.parts().get(0);
    if (!ConstantData.canHold(element)) {
      return null;
    }
    int start = in.offset();
    bits.clear();
    do {
      if (types.read() != element || !numbers.atNumberOf(element)) {
        in.seek(start);
        return null;
      }
      bits.add(numbers.readBits(element));
    } while (in.accept(Token.COMMA));
    in.expect(close);
    return context.data(type, bits.toLongArray());
  }

  private @Nullable Constant push(Open constant) {
    open.push(constant);
    in.checkNesting(open.size(), constant.start);
    return null;
  }

  /** Returns the innermost open constant if this operand is its last, and otherwise null. */
  @DontInline
  private @Nullable Constant addOperand(Constant operand) {
    Open parent = open.element();
    parent.operands.add(operand);
    if (parent.operation != null
        ? parent.operation.readAfterOperand(parent.operands.size())
        : acceptComma(parent)) {
      return null;
    }
    expectClose(parent.type, parent.close);
    open.pop();
    try {
      return checkType(make(parent), parent.type, parent.start);
    } catch (IllegalArgumentException e) {
      throw in.error(parent.start, e);
    }
  }

  /** Returns whether another operand follows. */
  private boolean acceptComma(Open parent) {
    while (in.accept(Token.COMMA)) {
      if (parent.metadata == null || !in.accept("metadata")) {
        return true;
      }
      in.expect(Token.EXCLAMATION);
      parent.metadata.add(in.readString());
    }
    return false;
  }

  private Constant make(Open constant) {
    if (constant.operation != null) {
      return context.build(constant.operation.key(constant.operands, scope.layout));
    }
    return constant.maker != null
        ? constant.maker.apply(constant.operands)
        : context.aggregate(constant.type, constant.operands);
  }

  private void expectClose(Type type, Token close) {
    in.expect(close);
    if (close == Token.RIGHT_BRACE && isPacked(type)) {
      in.expect(Token.GREATER);
    }
  }

  private Constant checkType(Constant constant, Type type, int start) {
    if (constant.type() != type) {
      throw in.error(start, "this constant has type " + constant.type() + ", not " + type);
    }
    return constant;
  }
}
