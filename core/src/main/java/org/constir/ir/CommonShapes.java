package org.constir.ir;

import static org.constir.type.IntegerType.I8;

import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.number.ApInt;
import org.constir.type.Type;

/**
 * Finds binary operations, casts and GEPs by their fields, so that a hit makes no key. A hit is not
 * checked either: a node that is in the table has passed the checks.
 */
final class CommonShapes {
  private static final int SUMMARY_OF_LITERAL = 0;

  private CommonShapes() {}

  static Constant binary(
      Context context, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    int hash = hash(opcode, flags, Node.of(left), Node.of(right));
    return context.table.firstWithHash(ConstantKind.BINARY, hash)
                instanceof BinaryConstantExpr found
            && found.left() == left
            && found.right() == right
            && found.head == Head.of(opcode, flags)
        ? found
        : addBinary(context, hash, opcode, flags, left, right);
  }

  @DontInline
  private static Constant addBinary(
      Context context, int hash, BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    opcode.check(flags, left, right);
    context.checkOwns(left);
    context.checkOwns(right);
    return context.table.intern(new BinaryConstantExpr(hash, opcode, flags, left, right));
  }

  @DontInline
  static Constant cast(Context context, CastOpcode opcode, Flags flags, Constant value, Type to) {
    int hash = hash(opcode, flags, Node.of(value), to);
    return context.table.firstWithHash(ConstantKind.CAST, hash) instanceof CastConstantExpr found
            && found.source() == value
            && found.type() == to
            && found.head == Head.of(opcode, flags)
        ? found
        : ConstantExprKeyType.cast(opcode, flags, value, to).intern(context);
  }

  @DontInline
  static Constant getElementPtr(
      Context context, Type source, Flags flags, Constant base, Constant[] indices) {
    int hash = hash(source, flags, Node.of(base), indices, 0);
    return context.table.firstWithHash(ConstantKind.GET_ELEMENT_PTR, hash)
                instanceof GetElementPtrConstantExpr found
            && starts(found, source, flags, base, indices.length)
            && hasIndices(found, indices)
        ? found
        : ConstantExprKeyType.getElementPtr(source, flags, base, indices).intern(context);
  }

  /** The number's hash follows from its value, so a hit need not look the number up first. */
  static Constant offset(Context context, Flags flags, Constant base, ApInt bytes) {
    long state = hashOfStart(I8, flags, Node.of(base));
    int hash =
        Hashes.finish(NaryNode.mixOperand(state, SUMMARY_OF_LITERAL, ConstantInt.hashOf(bytes)));
    return context.table.firstWithHash(ConstantKind.GET_ELEMENT_PTR, hash)
                instanceof GetElementPtrConstantExpr found
            && starts(found, I8, flags, base, 1)
            && found.operands[1] instanceof ConstantInt index
            && index.has(bytes)
        ? found
        : context.getElementPtr(I8, flags, base, context.integer(bytes));
  }

  private static boolean starts(
      GetElementPtrConstantExpr gep, Type source, Flags flags, Constant base, int indexCount) {
    return gep.operands.length == 1 + indexCount
        && gep.base() == base
        && gep.sourceElementType() == source
        && gep.head == Head.of(OtherOpcode.GET_ELEMENT_PTR, flags)
        && gep.inRange == null;
  }

  private static boolean hasIndices(GetElementPtrConstantExpr gep, Constant[] indices) {
    boolean same = true;
    for (int i = 0; same && i < indices.length; i++) {
      same = gep.operands[i + 1] == indices[i];
    }
    return same;
  }

  static int hash(BinaryOpcode opcode, Flags flags, Node left, Node right) {
    long header = header(opcode, flags) + Math.max(left.summary, right.summary);
    return Hashes.finish(Hashes.mix(header, Hashes.pair(left.hash, right.hash)));
  }

  static int hash(CastOpcode opcode, Flags flags, Node value, Type to) {
    long header = header(opcode, flags) + value.summary;
    return Hashes.finish(Hashes.mix(header, Hashes.pair(to.hashCode(), value.hash)));
  }

  /** Leaves out the inrange, which seldom tells two GEPs apart. */
  static int hash(Type source, Flags flags, Node base, Constant[] indices, int firstIndex) {
    return Hashes.finish(
        NaryNode.mixOperands(hashOfStart(source, flags, base), indices, firstIndex));
  }

  private static long hashOfStart(Type source, Flags flags, Node base) {
    long header = header(OtherOpcode.GET_ELEMENT_PTR, flags) + base.summary;
    return Hashes.mix(header, Hashes.pair(source.hashCode(), base.hash));
  }

  @SuppressWarnings("EnumOrdinal") // Unlike an enum's own hash, it is the same in every run.
  static long header(Enum<?> opcode, Flags flags) {
    return Hashes.pair(opcode.ordinal() << Flags.CODE_WIDTH | flags.code, 0);
  }
}
