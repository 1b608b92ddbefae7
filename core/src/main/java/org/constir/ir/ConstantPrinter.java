package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;
import static org.constir.ir.Nodes.kindOf;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.constir.internal.DontInline;
import org.constir.internal.Names;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Spells a constant on one line, as LLVM 22 prints it.
 *
 * <p>An operation that LLVM 22 allows in no constant is spelled as earlier versions spelled it,
 * such as {@code mul (i64 %x, i64 3)}; an intrinsic is {@code call @llvm.ctpop.i64(i64 %x)}. A
 * shared node is spelled at each use. The printer does not recurse, so any depth will do.
 */
public final class ConstantPrinter {
  /** The most characters that one constant may take. */
  public static final int MAX_LENGTH = 1 << 26;

  private static final int ABBREVIATED_LENGTH = 1000;
  private static final int PIECE_LENGTH = 1 << 13;

  /** Past this length it pays to count the nodes, so that a hopeless DAG is refused at once. */
  private static final int UNCOUNTED_LENGTH = 1 << 20;

  /** A list that is partly printed. Printing an item may open another list above it. */
  private static final class OpenList {
    final List<Constant> items;

    /** Holds the items in place of the list, if they are packed. */
    final @Nullable ConstantData data;

    final int size;
    final String close;
    int next;

    OpenList(List<Constant> items, @Nullable ConstantData data, String close) {
      this.items = items;
      this.data = data;
      this.size = data != null ? data.length() : items.size();
      this.close = close;
    }
  }

  private final StringBuilder out;
  private final Deque<OpenList> open = new ArrayDeque<>(4);
  private final int limit;

  private ConstantPrinter(int limit) {
    this(new StringBuilder(), limit);
  }

  private ConstantPrinter(StringBuilder out, int limit) {
    this.out = out;
    this.limit = limit;
  }

  /**
   * Returns the type and the value, such as {@code i32 5}.
   *
   * @throws IllegalArgumentException if that takes more than {@link #MAX_LENGTH} characters
   */
  public static String print(Constant constant) {
    ConstantPrinter printer = new ConstantPrinter(MAX_LENGTH);
    printer.typed(constant);
    return printer.whole(constant);
  }

  /**
   * Appends what {@link #print(Constant)} returns, a piece at a time and with no limit. A heavily
   * shared constant can take longer than anyone can wait.
   */
  public static void print(Constant constant, Appendable sink) throws IOException {
    if (sink instanceof StringBuilder text) {
      ConstantPrinter direct = new ConstantPrinter(text, MAX_LENGTH);
      direct.typed(constant);
      direct.finish(Integer.MAX_VALUE);
      return;
    }
    ConstantPrinter printer = new ConstantPrinter(MAX_LENGTH);
    printer.typed(constant);
    do {
      printer.finish(PIECE_LENGTH);
      sink.append(printer.out);
      printer.out.setLength(0);
    } while (!printer.open.isEmpty());
  }

  /** Returns the value without its type, such as {@code 5}, within {@link #MAX_LENGTH}. */
  public static String printValue(Constant constant) {
    if (constant instanceof GlobalNode) {
      return name(constant);
    }
    ConstantPrinter printer = new ConstantPrinter(MAX_LENGTH);
    printer.value(constant);
    return printer.whole(constant);
  }

  static String abbreviate(Constant constant) {
    ConstantPrinter printer = new ConstantPrinter(ABBREVIATED_LENGTH);
    printer.typed(constant);
    return printer.abbreviated();
  }

  static String abbreviate(ConstantExprKeyType key) {
    ConstantPrinter printer = new ConstantPrinter(ABBREVIATED_LENGTH);
    printer.out.append(key.type()).append(' ');
    printer.expression(key);
    return printer.abbreviated();
  }

  private String whole(Constant root) {
    boolean fits = finish(UNCOUNTED_LENGTH) || (countUses(root) < limit && finish(limit));
    checkArgument(fits, "the constant's text is longer than %s characters", limit);
    return out.toString();
  }

  /** Returns how many nodes there are when shared ones are repeated, up to the limit. */
  private long countUses(Constant root) {
    return Traversal.<Long>withShortcut(
            node -> node.operandCount() == 0 ? Long.valueOf(1) : null,
            (node, uses) -> Math.min(limit, 1 + uses.stream().mapToLong(Long::longValue).sum()))
        .apply(root);
  }

  private String abbreviated() {
    return finish(limit) ? out.toString() : out.substring(0, limit) + "...";
  }

  /** Prints what remains of the open lists, and returns whether it all fit. */
  private boolean finish(int length) {
    while (!open.isEmpty() && out.length() <= length) {
      OpenList list = open.element();
      if (list.next == list.size) {
        put(open.pop().close);
      } else if (list.data != null) {
        number(list.data, list.next++);
      } else {
        put(list.next == 0 ? "" : ", ");
        typed(list.items.get(list.next++));
      }
    }
    return out.length() <= length;
  }

  @DontInline
  private ConstantPrinter put(String text) {
    out.append(text);
    return this;
  }

  @DontInline
  private void list(String start, List<Constant> items, String close) {
    put(start);
    open.push(new OpenList(items, null, close));
  }

  private String spell(Type type) {
    return limit == MAX_LENGTH ? type.toLlvm() : type.toString();
  }

  private void typed(Constant constant) {
    put(spell(Nodes.typeOf(constant))).put(" ");
    value(constant);
  }

  @DontInline
  private void value(Constant constant) {
    switch (kindOf(constant)) {
      case INTEGER -> NumberSpelling.append(out, (ConstantInt) constant);
      case FLOAT -> NumberSpelling.append(out, (ConstantFP) constant);
      case NULL_POINTER -> put("null");
      case AGGREGATE_ZERO -> put("zeroinitializer");
      case UNDEF -> put("undef");
      case POISON -> put("poison");
      case TOKEN_NONE -> put("none");
      case DATA -> data((ConstantData) constant);
      case SPLAT -> splat((ConstantSplat) constant);
      case ARRAY -> list("[", constant.operands(), "]");
      case VECTOR -> list("<", constant.operands(), ">");
      case STRUCT -> {
        boolean packed = ((StructType) constant.type()).isPacked();
        list(packed ? "<{ " : "{ ", constant.operands(), packed ? " }>" : " }");
      }
      case VARIABLE, FUNCTION, ALIAS, IFUNC ->
          put("@").put(Names.spell(((GlobalNode) constant).name()));
      case BLOCK_ADDRESS -> {
        String label = Names.spell('%', ((BlockAddress) constant).label());
        put("blockaddress(" + name(constant.operand(0)) + ", " + label + ")");
      }
      case DSO_LOCAL_EQUIVALENT -> put("dso_local_equivalent " + name(constant.operand(0)));
      case NO_CFI -> put("no_cfi " + name(constant.operand(0)));
      case PTR_AUTH -> ptrAuth(constant.operands());
      case PLACEHOLDER -> put(Names.spell('%', ((Placeholder) constant).name()));
      default -> expression(ConstantExprKeyType.of((ConstantExpr) constant));
    }
  }

  private static String name(Constant global) {
    return Names.spell('@', ((GlobalNode) global).name());
  }

  @DontInline
  private void data(ConstantData data) {
    boolean array = data.type() instanceof ArrayType;
    put(isString(data) ? "c\"" : array ? "[" : "<");
    open.push(new OpenList(List.of(), data, isString(data) ? "\"" : array ? "]" : ">"));
  }

  private static boolean isString(ConstantData data) {
    return data.type() instanceof ArrayType array && array.elementType() == I8;
  }

  @DontInline
  private void number(ConstantData data, int index) {
    if (isString(data)) {
      Names.appendEscaped(out, (byte) data.bitsAt(index));
    } else {
      Type element = data.elementType();
      put(index == 0 ? "" : ", ").put(element.toLlvm()).put(" ");
      NumberSpelling.append(out, element, data.bitsAt(index));
    }
  }

  /** LLVM prints its short form only for numbers. */
  private void splat(ConstantSplat splat) {
    VectorType type = splat.type();
    if (splat.element() instanceof ConstantLiteral) {
      list("splat (", splat.operands(), ")");
    } else if (type.isScalable()) {
      list(
          String.format("shufflevector (%s insertelement (%s poison, ", type, type),
          splat.operands(),
          String.format(
              ", i64 0), %s poison, %s zeroinitializer)", type, type.withElementType(I32)));
    } else {
      list("<", Collections.nCopies(type.length(), splat.element()), ">");
    }
  }

  private void ptrAuth(List<Constant> operands) {
    int count = operands.size();
    while (count > 2 && operands.get(count - 1).isZero()) {
      count--;
    }
    list("ptrauth (", operands.subList(0, count), ")");
  }

  @DontInline
  private void expression(ConstantExprKeyType key) {
    if (key.opcode() instanceof Intrinsic) {
      appendMnemonic(out, key);
      String callee = Names.spell('@', CallSpelling.functionName(key));
      list(" " + callee + "(", key.arguments(), CallSpelling.metadata(key) + ")");
      return;
    }
    appendMnemonic(out, key);
    if (key.inRange().isPresent()) {
      put(" ").put(key.inRange().get().toString());
    }
    put(" (");
    if (key.kind() == ConstantKind.GET_ELEMENT_PTR) {
      put(spell(key.sourceElementType())).put(", ");
    }
    list("", key.operands(), afterOperands(key).concat(")"));
  }

  /**
   * Returns an operation as an instruction, such as {@code add nsw i64 %x, 1}. A GEP loses its
   * {@code inrange}, which instructions cannot have.
   *
   * @param operandValue spells an operand without its type, by name or with {@link #printValue}
   */
  public static String printInstruction(
      ConstantExpr node, Function<Constant, String> operandValue) {
    ConstantExprKeyType key = ConstantExprKeyType.of(node);
    boolean typeOnce = node instanceof BinaryConstantExpr || node instanceof CompareConstantExpr;
    StringJoiner operands = new StringJoiner(", ");
    if (node instanceof GetElementPtrConstantExpr gep) {
      operands.add(gep.sourceElementType().toLlvm());
    }
    for (int i = node.opcode() == Intrinsic.CALL ? 1 : 0; i < node.operandCount(); i++) {
      Constant operand = node.operand(i);
      String type = typeOnce && i > 0 ? "" : operand.type().toLlvm() + " ";
      operands.add(type + operandValue.apply(operand));
    }
    StringBuilder head = appendMnemonic(new StringBuilder(), key);
    if (node instanceof IntrinsicConstantExpr call) {
      head.append(' ')
          .append(CallSpelling.convention(key))
          .append(node.type().toLlvm())
          .append(' ');
      head.append(Names.spell('@', call.functionName()));
      return head + "(" + operands + CallSpelling.metadata(key) + ")";
    }
    return head + " " + operands + afterOperands(key);
  }

  private static StringBuilder appendMnemonic(StringBuilder out, ConstantExprKeyType key) {
    String mnemonic = key.opcode() instanceof Intrinsic ? "call" : key.opcode().mnemonic();
    if (key.flags() == Flags.NONE) {
      return out.append(mnemonic);
    }
    return key.kind() == ConstantKind.COMPARE
        ? out.append(mnemonic.replace(" ", " " + key.flags() + " "))
        : out.append(mnemonic).append(' ').append(key.flags());
  }

  private static String afterOperands(ConstantExprKeyType key) {
    return switch (key.kind()) {
      case CAST -> " to " + key.type().toLlvm();
      case SHUFFLE_VECTOR -> ", " + key.type().withScalarType(I32) + " " + mask(key.indices());
      case EXTRACT_VALUE, INSERT_VALUE ->
          key.indices().stream().map(index -> ", " + index).collect(joining());
      default -> "";
    };
  }

  private static String mask(List<Integer> lanes) {
    if (lanes.get(0) <= 0 && Collections.frequency(lanes, lanes.get(0)) == lanes.size()) {
      return lanes.get(0) == 0 ? "zeroinitializer" : "poison";
    }
    return lanes.stream()
        .map(lane -> lane < 0 ? "i32 poison" : "i32 " + lane)
        .collect(joining(", ", "<", ">"));
  }
}
