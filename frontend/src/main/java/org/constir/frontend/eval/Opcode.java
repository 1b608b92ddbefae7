package org.constir.frontend.eval;

/**
 * The instruction set of the stack machine. This table gives the assembler its stack effects, the
 * interpreter its dispatch and costs, and the disassembler its syntax.
 *
 * <p>An instruction is one {@linkplain Instruction word}, and may have one object beside it. Every
 * expression leaves one value: a primitive, an object's address, or a zero for void. A composite
 * value is built in the object whose address is already on the stack, and leaves that address.
 */
enum Opcode {
  // The stack and the frame.
  CONST(0, 1, Operand.NUMBER),
  PUSH(0, 1, Operand.DATA),
  POP(1, 0, Operand.NONE),
  DUP(1, 2, Operand.NONE),
  GET(0, 1, Operand.SLOT),
  SET(1, 0, Operand.SLOT),
  UNSET(0, 0, Operand.SLOT),

  // Control.
  JUMP(0, 0, Operand.TARGET),
  JUMP_IF(1, 0, Operand.TARGET),
  JUMP_UNLESS(1, 0, Operand.TARGET),
  SWITCH(1, 0, Operand.DATA),
  /** Drops what a jump out of a statement expression leaves on the stack. */
  DROP(0, 0, Operand.COUNT),
  CALL(0, 1, Operand.COUNT),
  /** Calls the function or member pointer that is above the arguments. */
  CALL_INDIRECT(1, 1, Operand.COUNT),
  RETURN(1, 0, Operand.NONE),
  /** Until the next {@code constant_p} builtin, a failure pushes 0 and jumps. */
  PROBE(0, 0, Operand.TARGET),
  FAIL(0, 1, Operand.DATA),

  // Arithmetic on unboxed values. Any unusual case is left to the general instruction.
  ADD(2, 1, Operand.NONE),
  SUB(2, 1, Operand.NONE),
  MUL(2, 1, Operand.NONE),
  DIV(2, 1, Operand.NONE),
  REM(2, 1, Operand.NONE),
  SHL(2, 1, Operand.NONE),
  SHR(2, 1, Operand.NONE),
  AND(2, 1, Operand.NONE),
  OR(2, 1, Operand.NONE),
  XOR(2, 1, Operand.NONE),
  CMP(2, 1, Operand.ORDERS),
  FADD(2, 1, Operand.NONE),
  FSUB(2, 1, Operand.NONE),
  FMUL(2, 1, Operand.NONE),
  FDIV(2, 1, Operand.NONE),
  FCMP(2, 1, Operand.ORDERS),
  NEG(1, 1, Operand.NONE),
  FNEG(1, 1, Operand.NONE),
  COMPLEMENT(1, 1, Operand.NONE),
  NOT(1, 1, Operand.NONE),
  RESIZE(1, 1, Operand.NONE),
  TEST(1, 1, Operand.NONE),
  /** Its operand is the size of the result. */
  TO_FLOAT(1, 1, Operand.NUMBER),
  /** Its operand is the size of the source. */
  TO_INT(1, 1, Operand.NUMBER),
  /** Converts float to double, or double to float. */
  FRESIZE(1, 1, Operand.NONE),

  // Addresses.
  /** Adds an index times the operand to a pointer. */
  INDEX(2, 1, Operand.NUMBER),
  FIELD(1, 1, Operand.NUMBER),
  DECAY(1, 1, Operand.NONE),
  /** Pushes the address of the block that a slot owns. */
  LOCAL(0, 1, Operand.SLOT),
  GLOBAL(0, 1, Operand.DATA),
  /** Moves within an object under construction. */
  PART(1, 1, Operand.DATA),

  // Memory.
  ALLOCATE(0, 1, Operand.SLOT),
  RELEASE(0, 0, Operand.SLOT),
  LOAD(1, 1, Operand.NONE),
  /** Pops an address, and stores the value below it, which stays. */
  STORE(2, 1, Operand.NONE),
  LOAD_BITS(1, 1, Operand.DATA),
  STORE_BITS(2, 1, Operand.DATA),
  /** Pops a primitive, and puts it at an offset in the object under construction. */
  INIT(2, 1, Operand.NUMBER),
  /** Like {@link #INIT}, for any value and along a path with unions, ranges or a bit-field. */
  SCATTER(2, 1, Operand.NONE),
  /** Pops an address, and copies from it into the object under construction. */
  COPY(2, 1, Operand.DATA),
  ZERO(1, 1, Operand.DATA),
  /** Like {@link #COPY}, for the bits of a value of another type. */
  BIT_CAST(2, 1, Operand.NONE),
  ACTIVATE(1, 1, Operand.DATA),
  CHECK_VOLATILE(1, 1, Operand.NONE),
  CHECK_NOT_NULL(1, 1, Operand.NONE),

  // The general instructions, each for one class of expression, on boxed values.
  UNARY(0, 1, Operand.COUNT),
  BINARY(0, 1, Operand.COUNT),
  CAST(0, 1, Operand.COUNT),
  LANE(0, 1, Operand.COUNT),
  SHUFFLE(0, 1, Operand.COUNT),
  MEMBER(0, 1, Operand.COUNT),
  BIND(0, 1, Operand.COUNT),
  BUILTIN(0, 1, Operand.COUNT),
  NEW(0, 1, Operand.COUNT),
  DELETE(0, 1, Operand.COUNT),
  PRECOMPUTED(1, 1, Operand.NONE);

  /** What an instruction's operand means. */
  enum Operand {
    NONE,
    NUMBER,
    SLOT,
    TARGET,
    /** How many more values the instruction pops. */
    COUNT,
    /** The outcomes that make a comparison true. */
    ORDERS,
    /** The operand is the object beside the instruction. */
    DATA
  }

  private static final Opcode[] ALL = values();

  final int pops;
  final int pushes;
  final Operand operand;

  Opcode(int pops, int pushes, Operand operand) {
    this.pops = pops;
    this.pushes = pushes;
    this.operand = operand;
  }

  static Opcode of(long word) {
    return ALL[(int) word & 0xff];
  }

  @SuppressWarnings("EnumOrdinal") // Bytecode never leaves the process.
  long code() {
    return ordinal();
  }

  /** Returns whether the dispatch loop may finish this instruction itself. */
  boolean isSimple() {
    return switch (this) {
      case JUMP, JUMP_IF, JUMP_UNLESS, SWITCH, INDEX, FIELD, DECAY, LOCAL, LOAD, STORE, INIT ->
          true;
      default -> compareTo(UNSET) <= 0 || (compareTo(ADD) >= 0 && compareTo(FRESIZE) <= 0);
    };
  }

  int stackEffect(int operandValue) {
    return pushes - pops - (operand == Operand.COUNT ? operandValue : 0);
  }
}
