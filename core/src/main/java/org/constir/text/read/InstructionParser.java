package org.constir.text.read;

import static org.constir.type.IntegerType.I1;
import static org.constir.type.PointerType.PTR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.layout.DataLayout;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads one instruction, from its opcode to its last attachment. */
final class InstructionParser {
  private static final Set<String> ORDERINGS =
      Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");
  private static final Instruction NO_VALUE = Instruction.Unknown.effect(SpecialType.VOID);
  private static final Instruction JUMP = new Instruction.Terminator(SpecialType.VOID, null);

  private final Parsers parsers;
  private final Tokens in;
  private final TypeParser types;
  private final OperandParser operands;
  private final CallParser calls;
  private final PromiseParser promises;

  /** The pointer of the current instruction, if that is a load or a store and not volatile. */
  private @Nullable Constant accessed;

  /** The type of the current instruction's elements, if it is an {@code alloca}. */
  private @Nullable Type allocated;

  InstructionParser(Parsers parsers, @Nullable Locals locals) {
    this.parsers = parsers;
    in = parsers.in;
    types = parsers.types;
    operands = new OperandParser(parsers, locals);
    calls = new CallParser(parsers, operands);
    promises = new PromiseParser(in, types);
  }

  Instruction read() {
    accessed = null;
    allocated = null;
    long alignment = 0;
    Instruction instruction = Operation.startsWith(in.word()) ? readPure() : readImpure();
    while (in.accept(Token.COMMA)) {
      if (in.at("align")) {
        alignment = parsers.attributes.readAlignment();
      } else if (in.at("addrspace") && instruction.type() instanceof PointerType) {
        instruction =
            new Instruction.Unknown(
                PointerType.of(types.readAddressSpace(0)), instruction.hasEffects());
      } else if (instruction instanceof Instruction.Pure pure && MarkParser.atMark(in)) {
        instruction = MarkParser.readMark(parsers, pure.key());
      } else {
        parsers.facts.promiseValue(promises.readAttachment(parsers.metadata));
      }
    }
    if (accessed != null) {
      parsers.facts.access(accessed, alignment);
    } else if (allocated != null) {
      DataLayout layout = parsers.scope.layout;
      if (alignment == 0 && layout.hasFixedSize(allocated)) {
        alignment = layout.preferredAlignment(allocated);
      }
      parsers.facts.promiseValue(List.of(new Promise.Align(alignment)));
    }
    return instruction;
  }

  private Instruction readPure() {
    Operation operation = new Operation(in, types);
    boolean typeOnce =
        operation.opcode instanceof BinaryOpcode || operation.opcode instanceof ComparePredicate;
    operation.readBeforeOperands();
    List<Constant> values = new ArrayList<>(3);
    Constant first = operands.readTyped();
    values.add(first);
    while (operation.readAfterOperand(values.size())) {
      values.add(typeOnce ? operands.read(first.type()) : operands.readTyped());
    }
    Type tile = operation.tileCastType(first);
    return tile != null
        ? Instruction.Unknown.value(tile)
        : new Instruction.Pure(operation.key(values, parsers.scope.layout));
  }

  private Instruction readImpure() {
    int start = in.offset();
    String opcode = in.word();
    in.advance();
    return switch (opcode) {
      case "call" -> calls.read();
      case "tail", "musttail", "notail" -> {
        in.expect("call");
        yield calls.read();
      }
      case "freeze" -> new Instruction.Freeze(operands.readTyped());
      case "load" -> readLoad();
      case "store" -> readStore();
      case "alloca" -> readAlloca();
      case "fence" -> {
        readOrderings();
        yield NO_VALUE;
      }
      case "cmpxchg" -> readCompareExchange();
      case "atomicrmw" -> readAtomicUpdate();
      case "va_arg" -> {
        operands.readTyped();
        in.expect(Token.COMMA);
        yield Instruction.Unknown.effect(types.read());
      }
      case "phi" -> readPhi();
      case "landingpad" -> readLandingPad();
      case "catchpad", "cleanuppad" -> {
        readPad("within");
        in.list(Token.LEFT_BRACKET, operands::readArgument, Token.RIGHT_BRACKET);
        yield Instruction.Unknown.effect(SpecialType.TOKEN);
      }
      default -> readTerminator(opcode, start);
    };
  }

  private Instruction readLoad() {
    boolean isAtomic = in.accept("atomic");
    boolean isVolatile = in.accept("volatile");
    Type type = types.read();
    in.expect(Token.COMMA);
    Constant pointer = operands.readPointer();
    boolean ordered = readOrderings();
    accessed = isVolatile ? null : pointer;
    return isVolatile
        ? Instruction.Unknown.effect(type)
        : new Instruction.Load(type, pointer, isAtomic, ordered);
  }

  private Instruction readStore() {
    in.accept("atomic");
    boolean isVolatile = in.accept("volatile");
    operands.readTyped();
    in.expect(Token.COMMA);
    Constant pointer = operands.readPointer();
    accessed = isVolatile ? null : pointer;
    readOrderings();
    return NO_VALUE;
  }

  private Instruction readAlloca() {
    in.accept("inalloca");
    in.accept("swifterror");
    Type element = types.read();
    allocated = element;
    long count = 1;
    if (in.acceptOperandComma()) {
      count =
          operands.readTyped() instanceof ConstantInt n && n.value().fitsUnsigned(Long.SIZE - 1)
              ? n.value().word(0)
              : 0;
    }
    parsers.facts.promiseValue(Promise.ofNewObject(element, count));
    return Instruction.Unknown.value(PTR);
  }

  private Instruction readCompareExchange() {
    in.accept("weak");
    in.accept("volatile");
    int start = in.offset();
    operands.readPointer();
    in.expect(Token.COMMA);
    Type type = operands.readTyped().type();
    in.expect(Token.COMMA);
    operands.readTyped();
    readOrderings();
    return Instruction.Unknown.effect(in.checked(start, () -> StructType.of(type, I1)));
  }

  private Instruction readAtomicUpdate() {
    in.accept("volatile");
    in.expect(Token.WORD);
    operands.readPointer();
    in.expect(Token.COMMA);
    Type type = operands.readTyped().type();
    readOrderings();
    return Instruction.Unknown.effect(type);
  }

  /** Returns whether an ordering other than {@code unordered} was read. */
  private boolean readOrderings() {
    if (in.accept("syncscope")) {
      in.skipGroup(Token.LEFT_PAREN);
    }
    in.accept("unordered");
    boolean ordered = false;
    while (in.acceptAny(ORDERINGS)) {
      ordered = true;
    }
    return ordered;
  }

  private Instruction readPhi() {
    Operation.readFastMath(in);
    Type type = types.read();
    if (in.at(Token.LEFT_BRACKET)) {
      do {
        in.expect(Token.LEFT_BRACKET);
        operands.read(type);
        in.expect(Token.COMMA);
        operands.readLabel();
        in.expect(Token.RIGHT_BRACKET);
      } while (in.acceptOperandComma());
    }
    return Instruction.Unknown.value(type);
  }

  private Instruction readLandingPad() {
    Type type = types.read();
    in.accept("cleanup");
    while (in.accept("catch") || in.accept("filter")) {
      operands.readTyped();
    }
    return Instruction.Unknown.value(type);
  }

  private Instruction readTerminator(String opcode, int start) {
    switch (opcode) {
      case "ret" -> {
        Type type = types.read();
        return type == SpecialType.VOID
            ? JUMP
            : new Instruction.Terminator(SpecialType.VOID, operands.read(type));
      }
      case "invoke", "callbr" -> {
        Type type = calls.read().type();
        in.expect("to");
        operands.readTypedLabel();
        if (opcode.equals("invoke")) {
          readUnwindTarget();
        } else {
          readLabels();
        }
        return new Instruction.Terminator(type, null);
      }
      case "catchswitch" -> {
        readPad("within");
        readLabels();
        readUnwindTarget();
        return new Instruction.Terminator(SpecialType.TOKEN, null);
      }
      case "br" -> readBranch();
      case "switch" -> readSwitch();
      case "indirectbr" -> {
        operands.readPointer();
        in.expect(Token.COMMA);
        readLabels();
      }
      case "resume" -> operands.readTyped();
      case "catchret" -> {
        readPad("from");
        in.expect("to");
        operands.readTypedLabel();
      }
      case "cleanupret" -> {
        readPad("from");
        readUnwindTarget();
      }
      case "unreachable" -> {}
      default -> {
        in.seek(start);
        throw in.expected("an instruction");
      }
    }
    return JUMP;
  }

  private void readBranch() {
    if (!in.at("label")) {
      int start = in.offset();
      Type condition = operands.readTyped().type();
      if (condition != I1) {
        throw in.error(start, "a condition must be an i1, not " + condition);
      }
      in.expect(Token.COMMA);
      operands.readTypedLabel();
      in.expect(Token.COMMA);
    }
    operands.readTypedLabel();
  }

  private void readSwitch() {
    readCase();
    in.expect(Token.LEFT_BRACKET);
    while (!in.accept(Token.RIGHT_BRACKET)) {
      readCase();
    }
  }

  private void readCase() {
    operands.readTyped();
    in.expect(Token.COMMA);
    operands.readTypedLabel();
  }

  private void readLabels() {
    in.list(Token.LEFT_BRACKET, operands::readTypedLabel, Token.RIGHT_BRACKET);
  }

  private void readPad(String preposition) {
    in.expect(preposition);
    operands.read(SpecialType.TOKEN);
  }

  private void readUnwindTarget() {
    in.expect("unwind");
    if (in.accept("to")) {
      in.expect("caller");
    } else {
      operands.readTypedLabel();
    }
  }
}
