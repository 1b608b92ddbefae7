package org.constir.text.write;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;
import static org.constir.type.IntegerType.I32;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.constir.internal.Names;
import org.constir.ir.Constant;
import org.constir.ir.ConstantAggregate;
import org.constir.ir.ConstantArray;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.ConstantSplat;
import org.constir.ir.ConstantVector;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.text.syntax.LlvmConstants;
import org.constir.text.syntax.Spellings;
import org.constir.type.StructType;
import org.constir.type.Type;

/** Writes the lines of a block: one for each operation, after those of its operands. */
final class BlockWriter {
  /** A literal with a longer text is written once, however often it is used. */
  private static final int SHORT_LITERAL = 16;

  /** The most nodes in a constant that is worth spelling at each use. */
  private static final int SMALL_TREE = 64;

  private final StringBuilder out = new StringBuilder();
  private final Object2IntOpenHashMap<Constant> uses = new Object2IntOpenHashMap<>();
  private final Map<Constant, String> names = new HashMap<>();
  private final Traversal<Constant> emitter = Traversal.of((node, operands) -> emitIfNeeded(node));
  private final Traversal<Integer> treeSize;
  private final Set<String> taken = new HashSet<>();
  private final String prefix;
  private final boolean exact;
  private String lastNumber = "";
  private int lines;

  /**
   * Starts a block.
   *
   * @param roots all that will be {@linkplain #emit emitted}
   * @param exact whether to mark the lines that must read back as the same node, and not just as
   *     the same value
   */
  BlockWriter(List<Placeholder> parameters, List<Constant> roots, boolean exact) {
    this.exact = exact;
    Set<String> given = new LinkedHashSet<>(Lists.transform(parameters, Placeholder::name));
    treeSize =
        Traversal.of(
            (node, sizes) -> {
              node.operands().forEach(operand -> uses.addTo(operand, 1));
              node.tryAs(Placeholder.class).map(Placeholder::name).ifPresent(given::add);
              return (int) Math.min(SMALL_TREE + 1, 1 + sizes.stream().mapToLong(n -> n).sum());
            });
    roots.forEach(treeSize::apply);
    prefix = Spellings.unusedPrefix("t", given);
    for (Placeholder parameter : parameters) {
      checkArgument(
          !taken.contains(parameter.name()),
          "%s is a placeholder of two types",
          ConstantPrinter.printValue(parameter));
      names.put(parameter, nameFor(parameter));
    }
    // A block without a label would take a number.
    if (given.stream().anyMatch(Names::isNumber)) {
      out.append(prefix).append(":\n");
    }
  }

  /** The order of operands depends on names, so a placeholder keeps its own if LLVM lets it. */
  private String nameFor(Placeholder placeholder) {
    String name = placeholder.name();
    boolean isNumber = Names.isNumber(name);
    boolean falls =
        isNumber && !lastNumber.isEmpty() && Spellings.NUMBERS_FIRST.compare(name, lastNumber) < 0;
    if (!taken.add(name) || falls) {
      return freshName();
    } else if (isNumber) {
      lastNumber = name;
    }
    return ConstantPrinter.printValue(placeholder);
  }

  private String freshName() {
    return "%" + prefix + lines++;
  }

  /** Writes the lines that a value still needs, and returns it as an operand, with its type. */
  String emit(Constant root) {
    return typed(emitter.apply(root));
  }

  /** Writes the instruction that a placeholder stands for. */
  void bind(Placeholder result, String instruction) {
    String name = nameFor(result);
    statement(name + " = " + instruction);
    names.put(result, name);
  }

  /** Writes an instruction that has no value. */
  void statement(String instruction) {
    out.append("  ").append(instruction).append('\n');
  }

  /** Returns the block, ending in a return of the result. */
  String finish(Constant result) {
    statement("ret " + emit(result));
    return "{\n" + out + "}";
  }

  private Constant emitIfNeeded(Constant node) {
    String name;
    if (!exact && staysConstant(node)) {
      return node;
    } else if (node instanceof ConstantExpr expression) {
      name = line(ConstantPrinter.printInstruction(expression, this::value) + range(node));
    } else if (node.operands().stream().anyMatch(names::containsKey)) {
      name = emitFromNamedOperands(node);
    } else if (uses.getInt(node) > 1 ? isWorthNaming(node) : nestsWithoutBound(node)) {
      name = markedLine("select i1 true, " + typed(node) + ", " + poison(node.type()));
    } else {
      return node;
    }
    names.put(node, name);
    return node;
  }

  private boolean staysConstant(Constant node) {
    return treeSize.apply(node) <= SMALL_TREE
        && node.operands().stream().noneMatch(names::containsKey)
        && (!(node instanceof ConstantExpr expression) || LlvmConstants.hasOperation(expression));
  }

  private static String range(Constant node) {
    return node.tryAs(GetElementPtrConstantExpr.class)
        .flatMap(GetElementPtrConstantExpr::inRange)
        .map(r -> ", " + Spellings.IN_RANGE + " !{i64 " + r.start() + ", i64 " + r.end() + "}")
        .orElse("");
  }

  /** Where a name is not to cost an instruction, only sharing within sharing needs one. */
  private boolean isWorthNaming(Constant shared) {
    return exact
        ? isLong(shared)
        : shared.operands().stream().anyMatch(operand -> operand.operandCount() > 0);
  }

  private static boolean isLong(Constant node) {
    return node instanceof ConstantAggregate
        || node instanceof ConstantPtrAuth
        || (node instanceof ConstantSplat splat && isLong(splat.element()))
        || (node instanceof ConstantData data && data.length() > SHORT_LITERAL)
        || (node instanceof ConstantInt n && !n.value().fitsSigned(Byte.SIZE * SHORT_LITERAL));
  }

  /** Its type bounds how deeply an aggregate nests, but nothing bounds a ptrauth. */
  private static boolean nestsWithoutBound(Constant node) {
    return node instanceof ConstantPtrAuth
        && node.operands().stream().anyMatch(ConstantPtrAuth.class::isInstance);
  }

  private String emitFromNamedOperands(Constant node) {
    if (node instanceof ConstantPtrAuth) {
      String arguments = node.operands().stream().map(this::typed).collect(joining(", "));
      return line(
          "call " + node.type().toLlvm() + " @" + Spellings.PTR_AUTH + "(" + arguments + ")");
    } else if (node instanceof ConstantSplat splat) {
      String none = poison(splat.type());
      String first = line("insertelement " + none + ", " + typed(splat.element()) + ", i64 0");
      return markedLine(
          String.format(
              "shufflevector %s %s, %s, %s zeroinitializer",
              splat.type(), first, none, splat.type().withElementType(I32)));
    }
    return emitInsertions(node);
  }

  private String emitInsertions(Constant aggregate) {
    boolean vector = aggregate instanceof ConstantVector;
    String head = (vector ? "insertelement " : "insertvalue ") + aggregate.type().toLlvm() + " ";
    int[] holes =
        IntStream.range(0, aggregate.operandCount())
            .filter(i -> names.containsKey(aggregate.operand(i)))
            .toArray();
    String previous = holes.length == aggregate.operandCount() ? "poison" : withHoles(aggregate);
    for (int i = 0; i < holes.length; i++) {
      String element = typed(aggregate.operand(holes[i]));
      String text = head + previous + ", " + element + (vector ? ", i32 " : ", ") + holes[i];
      previous = i == holes.length - 1 ? markedLine(text) : line(text);
    }
    return previous;
  }

  /** Spells an aggregate with poison in place of each element that has a name. */
  private String withHoles(Constant aggregate) {
    String elements =
        aggregate.operands().stream()
            .map(element -> names.containsKey(element) ? poison(element.type()) : typed(element))
            .collect(joining(", "));
    if (aggregate.type() instanceof StructType struct) {
      return struct.isPacked() ? "<{ " + elements + " }>" : "{ " + elements + " }";
    }
    return aggregate instanceof ConstantArray ? "[" + elements + "]" : "<" + elements + ">";
  }

  private String markedLine(String instruction) {
    return line(exact ? instruction + ", " + Spellings.CONSTANT + " !{}" : instruction);
  }

  private String line(String instruction) {
    String name = freshName();
    statement(name + " = " + instruction);
    return name;
  }

  private static String poison(Type type) {
    return type.toLlvm() + " poison";
  }

  private String typed(Constant node) {
    return node.type().toLlvm() + " " + value(node);
  }

  /** Spells a value that needs no more lines, without its type. */
  String value(Constant node) {
    String name = names.get(node);
    if (name != null) {
      return name;
    } else if (node instanceof ConstantSplat splat) {
      return "splat (" + typed(splat.element()) + ")";
    }
    return node instanceof ConstantAggregate ? withHoles(node) : ConstantPrinter.printValue(node);
  }
}
