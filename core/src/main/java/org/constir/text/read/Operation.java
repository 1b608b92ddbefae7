package org.constir.text.read;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.constir.type.IntegerType.I32;

import com.google.common.collect.Maps;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.InRange;
import org.constir.ir.IntPredicate;
import org.constir.ir.Opcode;
import org.constir.ir.OtherOpcode;
import org.constir.layout.DataLayout;
import org.constir.text.syntax.LlvmConstants;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * A pure operation while it is read. An instruction and a constant expression spell its head alike,
 * and differ in how they list the operands, which their parsers add.
 */
final class Operation {
  /** A mask is stored lane by lane, even if it is written as {@code zeroinitializer}. */
  private static final int LONGEST_MASK = 1 << 20;

  private static final Map<String, Opcode> OPCODES = new HashMap<>();
  private static final Map<String, Flags> FLAGS =
      Maps.uniqueIndex(
          List.of(
              Flags.INBOUNDS,
              Flags.NUSW,
              Flags.NUW,
              Flags.NSW,
              Flags.EXACT,
              Flags.DISJOINT,
              Flags.NNEG,
              Flags.SAMESIGN,
              Flags.NNAN,
              Flags.NINF,
              Flags.NSZ,
              Flags.ARCP,
              Flags.CONTRACT,
              Flags.AFN,
              Flags.REASSOC,
              Flags.FAST),
          Flags::toString);

  static {
    Opcode[][] families = {
      BinaryOpcode.values(),
      CastOpcode.values(),
      OtherOpcode.values(),
      IntPredicate.values(),
      FloatPredicate.values()
    };
    for (Opcode[] family : families) {
      for (Opcode opcode : family) {
        OPCODES.put(opcode.mnemonic(), opcode);
      }
    }
  }

  final Opcode opcode;
  private final Tokens in;
  private final TypeParser types;
  private final int start;
  private final Flags flags;
  private long @Nullable [] inRange;
  private @Nullable Type sourceElementType;
  private @Nullable Type castType;
  private final IntList path = new IntArrayList();

  /** Reads the opcode, the flags, the predicate and the {@code inrange}. */
  Operation(Tokens in, TypeParser types) {
    this.in = in;
    this.types = types;
    start = in.offset();
    String keyword = in.word();
    in.advance();
    flags = readFlags(in);
    Opcode found = OPCODES.get(isComparison(keyword) ? keyword + " " + in.word() : keyword);
    if (found == null) {
      throw in.expected("a predicate of " + keyword);
    }
    opcode = found;
    if (opcode instanceof ComparePredicate) {
      in.advance();
    } else if (opcode == OtherOpcode.GET_ELEMENT_PTR && in.accept("inrange")) {
      in.expect(Token.LEFT_PAREN);
      long first = in.readSigned();
      in.expect(Token.COMMA);
      inRange = new long[] {first, in.readSigned()};
      in.expect(Token.RIGHT_PAREN);
    }
  }

  @DontInline
  static Flags readFlags(Tokens in) {
    Flags flags = Flags.NONE;
    for (Flags next = FLAGS.get(in.word()); next != null; next = FLAGS.get(in.word())) {
      flags = flags.with(next);
      in.advance();
    }
    return flags;
  }

  /** Reads the flags of a call or a {@code phi}. */
  static Flags readFastMath(Tokens in) {
    int start = in.offset();
    Flags flags = readFlags(in);
    if (!Flags.FAST.contains(flags)) {
      throw in.error(start, flags.without(Flags.FAST) + " is not a fast-math flag");
    }
    return flags;
  }

  @DontInline
  static boolean startsWith(String word) {
    return !word.isEmpty() && (OPCODES.containsKey(word) || isComparison(word));
  }

  private static boolean isComparison(String word) {
    return word.equals("icmp") || word.equals("fcmp");
  }

  /** Reads what comes just before the first operand. */
  void readBeforeOperands() {
    if (opcode == OtherOpcode.GET_ELEMENT_PTR) {
      sourceElementType = types.read();
      in.expect(Token.COMMA);
    }
  }

  /** Reads what follows an operand, and returns whether another operand is next. */
  boolean readAfterOperand(int count) {
    if (opcode == OtherOpcode.GET_ELEMENT_PTR) {
      boolean more = in.acceptOperandComma();
      // Before LLVM 19 an index could be marked. Dropping the promise is always allowed.
      in.accept("inrange");
      return more;
    } else if (count < arity()) {
      in.expect(Token.COMMA);
      return true;
    } else if (opcode instanceof CastOpcode) {
      in.expect("to");
      castType = types.read();
    } else if (opcode == OtherOpcode.EXTRACT_VALUE || opcode == OtherOpcode.INSERT_VALUE) {
      while (in.acceptOperandComma()) {
        path.add((int) in.readUnsigned("an index", Integer.MAX_VALUE));
      }
    }
    return false;
  }

  private int arity() {
    return switch (opcode.kind()) {
      case CAST, FNEG, EXTRACT_VALUE -> 1;
      case SELECT, INSERT_ELEMENT, SHUFFLE_VECTOR -> 3;
      default -> 2;
    };
  }

  /**
   * Returns the result type of a bitcast to or from a tile register, for which there is no node.
   */
  @Nullable Type tileCastType(Constant operand) {
    boolean tile = castType == SpecialType.X86_AMX || operand.type() == SpecialType.X86_AMX;
    return tile && opcode == CastOpcode.BITCAST ? castType : null;
  }

  /** Checks the operands, and returns the whole operation. */
  @DontInline
  ConstantExprKeyType key(List<Constant> operands, DataLayout layout) {
    try {
      return LlvmConstants.checkAgainst(layout, build(operands, layout));
    } catch (IllegalArgumentException e) {
      throw in.error(start, e);
    }
  }

  private ConstantExprKeyType build(List<Constant> operands, DataLayout layout) {
    if (!opcode.allowedFlags().contains(flags)) {
      throw in.error(start, opcode.mnemonic() + " cannot be " + flags);
    }
    Constant first = operands.get(0);
    return switch (opcode.kind()) {
      case BINARY ->
          ConstantExprKeyType.binary((BinaryOpcode) opcode, flags, first, operands.get(1));
      case COMPARE ->
          ConstantExprKeyType.compare((ComparePredicate) opcode, flags, first, operands.get(1));
      case CAST ->
          ConstantExprKeyType.cast((CastOpcode) opcode, flags, first, requireNonNull(castType));
      case GET_ELEMENT_PTR -> {
        List<Constant> indices = operands.subList(1, operands.size());
        ConstantExprKeyType key =
            ConstantExprKeyType.getElementPtr(
                requireNonNull(sourceElementType), flags, first, indices);
        yield inRange == null ? key : key.withInRange(wrap(inRange, key.type(), layout));
      }
      case FNEG -> ConstantExprKeyType.fneg(first).withFlags(flags);
      case SELECT ->
          ConstantExprKeyType.select(first, operands.get(1), operands.get(2)).withFlags(flags);
      case EXTRACT_ELEMENT -> ConstantExprKeyType.extractElement(first, operands.get(1));
      case INSERT_ELEMENT ->
          ConstantExprKeyType.insertElement(first, operands.get(1), operands.get(2));
      case SHUFFLE_VECTOR ->
          ConstantExprKeyType.shuffleVector(first, operands.get(1), lanes(operands.get(2), first));
      case EXTRACT_VALUE -> ConstantExprKeyType.extractValue(first, path);
      default -> ConstantExprKeyType.insertValue(first, operands.get(1), path);
    };
  }

  /** The bounds are signed numbers of the index width. */
  private static InRange wrap(long[] bounds, Type pointer, DataLayout layout) {
    int spare = Math.max(0, Long.SIZE - layout.indexWidth((PointerType) pointer.scalarType()));
    return new InRange(bounds[0] << spare >> spare, bounds[1] << spare >> spare);
  }

  private static List<Integer> lanes(Constant mask, Constant shuffled) {
    if (!(mask.type() instanceof VectorType type)
        || type.elementType() != I32
        || type.isScalable() != shuffled.type().isScalable()) {
      throw new IllegalArgumentException(mask.type() + " cannot shuffle " + shuffled.type());
    }
    checkArgument(
        type.length() <= LONGEST_MASK, "a mask cannot have more than %s lanes", LONGEST_MASK);
    Constant everyLane = mask.isUndefOrPoison() ? mask : mask.splatValue().orElse(null);
    IntList lanes = new IntArrayList(type.length());
    for (int i = 0; i < type.length(); i++) {
      Constant lane = everyLane != null ? everyLane : mask.elementAt(i).orElse(mask);
      if (lane instanceof ConstantInt index && !index.value().isNegative()) {
        lanes.add((int) index.lowBits());
      } else {
        checkArgument(lane.isUndefOrPoison(), "a mask cannot hold %s", lane);
        lanes.add(-1);
      }
    }
    return lanes;
  }
}
