package org.constir.text.read;

import static org.constir.type.IntegerType.I32;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.InRange;
import org.constir.ir.InsertElementConstantExpr;
import org.constir.ir.InsertValueConstantExpr;
import org.constir.ir.OtherOpcode;
import org.constir.text.syntax.Spellings;
import org.constir.type.ArrayType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the marks by which a constant that is written as a function is read back as the same node.
 * LLVM ignores them, and the instructions have the same value without them.
 */
final class MarkParser {
  private MarkParser() {}

  static boolean atMark(Tokens in) {
    return in.at(Token.METADATA_NAME)
        && (in.text().equals(Spellings.CONSTANT) || in.text().equals(Spellings.IN_RANGE));
  }

  /** Reads a mark, and returns what the marked operation stands for. */
  static Instruction readMark(Parsers parsers, ConstantExprKeyType key) {
    Tokens in = parsers.in;
    int start = in.offset();
    boolean isRange = in.text().equals(Spellings.IN_RANGE);
    in.advance();
    if (isRange && key.opcode() == OtherOpcode.GET_ELEMENT_PTR && in.accept(Token.EXCLAMATION)) {
      in.expect(Token.LEFT_BRACE);
      in.expect(Token.INTEGER_TYPE);
      long first = in.readSigned();
      in.expect(Token.COMMA);
      in.expect(Token.INTEGER_TYPE);
      long last = in.readSigned();
      in.expect(Token.RIGHT_BRACE);
      return new Instruction.Pure(
          in.checked(start, () -> key.withInRange(new InRange(first, last))));
    }
    parsers.metadata.skipNode();
    Constant built = isRange ? null : built(parsers.scope.context, key, start);
    return built != null ? new Instruction.Known(built) : new Instruction.Pure(key);
  }

  private static @Nullable Constant built(Context context, ConstantExprKeyType key, int offset) {
    return switch (key.kind()) {
      case SELECT -> key.operand(0) == context.bool(true) ? key.operand(1) : null;
      case SHUFFLE_VECTOR ->
          key.operand(0) instanceof InsertElementConstantExpr insert
                  && insert.index().isZero()
                  && key.indices().stream().allMatch(lane -> lane == 0)
              ? context.splat((VectorType) key.type(), insert.element())
              : null;
      case INSERT_VALUE, INSERT_ELEMENT -> aggregate(context, context.build(key), offset);
      default -> null;
    };
  }

  /** Returns the aggregate that a chain of insertions fills in. */
  private static @Nullable Constant aggregate(Context context, Constant chain, int offset) {
    Map<Long, Constant> inserted = new HashMap<>();
    Constant base = chain;
    for (long index = insertedAt(base); index >= 0; index = insertedAt(base)) {
      inserted.putIfAbsent(index, base.operand(1));
      base = base.operand(0);
    }
    Type type = chain.type();
    long count =
        type instanceof ArrayType array
            ? array.length()
            : type instanceof VectorType vector ? vector.length() : type.parts().size();
    // The writer spells every element, so there are fewer of them than bytes before the mark.
    if (count > offset || (type instanceof VectorType && type.isScalable())) {
      return null;
    }
    List<Constant> elements = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      Constant element = inserted.remove(i);
      elements.add(element != null ? element : base.elementAt(i).orElse(null));
    }
    return inserted.isEmpty() && !elements.contains(null)
        ? context.aggregate(type, elements)
        : null;
  }

  private static long insertedAt(Constant node) {
    if (node instanceof InsertValueConstantExpr insert && insert.path().size() == 1) {
      return insert.path().get(0);
    }
    return node instanceof InsertElementConstantExpr insert
            && insert.index() instanceof ConstantInt index
            && index.type() == I32
        ? index.lowBits()
        : -1;
  }
}
