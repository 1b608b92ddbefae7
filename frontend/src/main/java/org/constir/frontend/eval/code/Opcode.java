package org.constir.frontend.eval.code;

/**
 * The instruction set of the stack machine. This table gives the assembler its stack effects, the
 * interpreter its operands and steps, and the disassembler its syntax.
 *
 * <p>An instruction is one {@linkplain Instruction word}, and may have one object beside it. Every
 * expression leaves one value: a primitive, an object's address, or a zero for void. A composite
 * value is built in the object whose address is already on the stack, and leaves that address.
 */
public enum Opcode {
  // The stack and the frame.
  CONST(0, 1, Operand.NUMBER, Family.CONTROL),
  PUSH(0, 1, Operand.DATA, Family.CONTROL),
  POP(1, 0, Operand.NONE, Family.CONTROL),
  DUP(1, 2, Operand.NONE, Family.CONTROL),
  GET(0, 1, Operand.SLOT, Family.CONTROL),
  SET(1, 0, Operand.SLOT, Family.CONTROL),
  UNSET(0, 0, Operand.SLOT, Family.CONTROL),

  // Control.
  JUMP(0, 0, Operand.TARGET, Family.CONTROL),
  JUMP_IF(1, 0, Operand.TARGET, Family.CONTROL),
  JUMP_UNLESS(1, 0, Operand.TARGET, Family.CONTROL),
  SWITCH(1, 0, Operand.DATA, Family.CONTROL),
  /** Drops what a jump out of a statement expression leaves on the stack. */
  DROP(0, 0, Operand.COUNT, Family.GENERAL),
  CALL(0, 1, Operand.COUNT, Family.CONTROL),
  /** Calls the function or member pointer that is above the arguments. */
  CALL_INDIRECT(1, 1, Operand.COUNT, Family.GENERAL),
  RETURN(1, 0, Operand.NONE, Family.CONTROL),
  /** Until the next {@code constant_p} builtin, a failure pushes 0 and jumps. */
  PROBE(0, 0, Operand.TARGET, Family.GENERAL),
  FAIL(0, 1, Operand.DATA, Family.GENERAL),

  // Arithmetic on unboxed values. Any unusual case is left to the general instruction.
  ADD(2, 1, Operand.NONE, Family.INTEGER),
  SUB(2, 1, Operand.NONE, Family.INTEGER),
  MUL(2, 1, Operand.NONE, Family.INTEGER),
  DIV(2, 1, Operand.NONE, Family.INTEGER),
  REM(2, 1, Operand.NONE, Family.INTEGER),
  SHL(2, 1, Operand.NONE, Family.INTEGER),
  SHR(2, 1, Operand.NONE, Family.INTEGER),
  AND(2, 1, Operand.NONE, Family.INTEGER),
  OR(2, 1, Operand.NONE, Family.INTEGER),
  XOR(2, 1, Operand.NONE, Family.INTEGER),
  CMP(2, 1, Operand.ORDERS, Family.INTEGER),
  FADD(2, 1, Operand.NONE, Family.FLOAT),
  FSUB(2, 1, Operand.NONE, Family.FLOAT),
  FMUL(2, 1, Operand.NONE, Family.FLOAT),
  FDIV(2, 1, Operand.NONE, Family.FLOAT),
  FCMP(2, 1, Operand.ORDERS, Family.FLOAT),
  NEG(1, 1, Operand.NONE, Family.INTEGER),
  FNEG(1, 1, Operand.NONE, Family.FLOAT),
  COMPLEMENT(1, 1, Operand.NONE, Family.INTEGER),
  NOT(1, 1, Operand.NONE, Family.INTEGER),
  RESIZE(1, 1, Operand.NONE, Family.INTEGER),
  TEST(1, 1, Operand.NONE, Family.INTEGER),
  /** Its operand is the size of the result. */
  TO_FLOAT(1, 1, Operand.NUMBER, Family.FLOAT),
  /** Its operand is the size of the source. */
  TO_INT(1, 1, Operand.NUMBER, Family.FLOAT),
  /** Converts float to double, or double to float. */
  FRESIZE(1, 1, Operand.NONE, Family.FLOAT),

  // Addresses.
  /** Adds an index times the operand to a pointer. */
  INDEX(2, 1, Operand.NUMBER, Family.ADDRESS),
  /** Subtracts pointers, and divides by the operand. */
  PDIFF(2, 1, Operand.NUMBER, Family.ADDRESS),
  PCMP(2, 1, Operand.ORDERS, Family.ADDRESS),
  PTEST(1, 1, Operand.NONE, Family.ADDRESS),
  FIELD(1, 1, Operand.NUMBER, Family.ADDRESS),
  DECAY(1, 1, Operand.NONE, Family.ADDRESS),
  /** Pushes the address of the block that a slot owns. */
  LOCAL(0, 1, Operand.SLOT, Family.CONTROL),
  GLOBAL(0, 1, Operand.DATA, Family.ADDRESS),
  /** Moves within an object under construction. */
  PART(1, 1, Operand.DATA, Family.GENERAL),

  // Memory.
  ALLOCATE(0, 1, Operand.SLOT, Family.GENERAL),
  RELEASE(0, 0, Operand.SLOT, Family.CONTROL),
  LOAD(1, 1, Operand.NONE, Family.MEMORY),
  /** Pops an address, and stores the value below it, which stays. */
  STORE(2, 1, Operand.NONE, Family.MEMORY),
  LOAD_BITS(1, 1, Operand.DATA, Family.MEMORY),
  STORE_BITS(2, 1, Operand.DATA, Family.MEMORY),
  /** Pops a primitive, and puts it at an offset in the object under construction. */
  INIT(2, 1, Operand.NUMBER, Family.MEMORY),
  /** Like {@link #INIT}, for any value and along a path with unions, ranges or a bit-field. */
  SCATTER(2, 1, Operand.NONE, Family.GENERAL),
  /** Puts a packed run of literals into the object under construction. */
  TABLE(1, 1, Operand.DATA, Family.GENERAL),
  /** Pops an address, and copies from it into the object under construction. */
  COPY(2, 1, Operand.DATA, Family.GENERAL),
  ZERO(1, 1, Operand.DATA, Family.GENERAL),
  /** Like {@link #COPY}, for the bits of a value of another type. */
  BIT_CAST(2, 1, Operand.NONE, Family.GENERAL),
  ACTIVATE(1, 1, Operand.DATA, Family.GENERAL),
  CHECK_VOLATILE(1, 1, Operand.NONE, Family.GENERAL),
  CHECK_NOT_NULL(1, 1, Operand.NONE, Family.GENERAL),

  // The general instructions, each for one class of expression, on boxed values.
  UNARY(0, 1, Operand.COUNT, Family.GENERAL),
  BINARY(0, 1, Operand.COUNT, Family.GENERAL),
  CAST(0, 1, Operand.COUNT, Family.GENERAL),
  LANE(0, 1, Operand.COUNT, Family.GENERAL),
  SHUFFLE(0, 1, Operand.COUNT, Family.GENERAL),
  MEMBER(0, 1, Operand.COUNT, Family.GENERAL),
  BIND(0, 1, Operand.COUNT, Family.GENERAL),
  BUILTIN(0, 1, Operand.COUNT, Family.GENERAL),
  /** Calls a function of math.h, as its builtin. */
  CALL_MATH(0, 1, Operand.COUNT, Family.GENERAL),
  NEW(0, 1, Operand.COUNT, Family.GENERAL),
  DELETE(0, 1, Operand.COUNT, Family.GENERAL),
  PRECOMPUTED(1, 1, Operand.NONE, Family.GENERAL);

  /** What an instruction's operand means. */
  public enum Operand {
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

  /** Which steps do an instruction's common case. */
  public enum Family {
    CONTROL,
    INTEGER,
    FLOAT,
    ADDRESS,
    MEMORY,
    /** None: only the general path runs it. */
    GENERAL
  }

  private static final Opcode[] ALL = values();

  public final int pops;
  public final int pushes;
  public final Operand operand;
  public final Family family;

  Opcode(int pops, int pushes, Operand operand, Family family) {
    this.family = family;
    this.pops = pops;
    this.pushes = pushes;
    this.operand = operand;
  }

  public static Opcode of(long word) {
    return ALL[(int) word & 0xff];
  }

  @SuppressWarnings("EnumOrdinal") // Bytecode never leaves the process.
  long code() {
    return ordinal();
  }

  /** Returns whether its step takes integers only as plain numbers, and gives no others. */
  public boolean wantsNumbers() {
    return family == Family.INTEGER || family == Family.FLOAT || this == INDEX;
  }

  int stackEffect(int operandValue) {
    return pushes - pops - (operand == Operand.COUNT ? operandValue : 0);
  }
}
