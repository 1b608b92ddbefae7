package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.ASHR;
import static org.constir.ir.BinaryOpcode.LSHR;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.SDIV;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SREM;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.UDIV;
import static org.constir.ir.BinaryOpcode.UREM;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.SEXT;
import static org.constir.ir.CastOpcode.TRUNC;
import static org.constir.ir.CastOpcode.ZEXT;
import static org.constir.ir.Flags.DISJOINT;
import static org.constir.ir.Flags.EXACT;
import static org.constir.ir.Flags.INBOUNDS;
import static org.constir.ir.Flags.NNEG;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.Flags.SAMESIGN;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.Intrinsic.ABS;
import static org.constir.ir.Intrinsic.BITREVERSE;
import static org.constir.ir.Intrinsic.BSWAP;
import static org.constir.ir.Intrinsic.CTLZ;
import static org.constir.ir.Intrinsic.CTPOP;
import static org.constir.ir.Intrinsic.CTTZ;
import static org.constir.ir.Intrinsic.FSHL;
import static org.constir.ir.Intrinsic.FSHR;
import static org.constir.ir.Intrinsic.PTRMASK;
import static org.constir.ir.Intrinsic.SADD_SAT;
import static org.constir.ir.Intrinsic.SCMP;
import static org.constir.ir.Intrinsic.SMAX;
import static org.constir.ir.Intrinsic.SMIN;
import static org.constir.ir.Intrinsic.SSUB_SAT;
import static org.constir.ir.Intrinsic.UADD_SAT;
import static org.constir.ir.Intrinsic.UCMP;
import static org.constir.ir.Intrinsic.UMAX;
import static org.constir.ir.Intrinsic.UMIN;
import static org.constir.ir.Intrinsic.USUB_SAT;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.folding.analysis.Overflow;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantKind;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.Traversal;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Makes small random expressions that reuse their parts, instances of laws, and near misses. */
final class Dice {
  private static final List<Opcode> ARITHMETIC =
      List.of(
          ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR, AND, OR, XOR, ADD,
          SUB, UMIN, UMAX, SMIN, SMAX, UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT);
  private static final List<Flags> FLAGS =
      List.of(NUW, NSW, EXACT, DISJOINT, NNEG, SAMESIGN, INBOUNDS);

  private final Context context;
  private final Random random;
  private final List<Constant> pool = new ArrayList<>();

  Dice(Context context, Random random) {
    this.context = context;
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** Starts a new expression, and returns a type for it. */
  Type start() {
    pool.clear();
    Type lane = IntegerType.of(pick(List.of(1, 2, 3, 3, 3, 4, 4)));
    return oneIn(10) ? VectorType.of(IntegerType.of(2), 2) : lane;
  }

  Constant literal(Type type) {
    if (oneIn(30) || !(type.scalarType() instanceof IntegerType lane)) {
      return pick(List.of(context.undef(type), context.poison(type), context.zero(type)));
    } else if (type instanceof VectorType vector && oneIn(2)) {
      return context.aggregate(
          type,
          Stream.generate(() -> oneIn(4) ? context.poison(lane) : literal(lane))
              .limit(vector.length())
              .toList());
    }
    long number = oneIn(3) ? random.nextInt(3) - 1 : random.nextLong();
    return Literals.shaped(type, context.integer((IntegerType) type.scalarType(), number));
  }

  private Constant placeholder(Type type) {
    return context.placeholder(pick(List.of("x", "x", "x", "y", "y", "y", "z")), type);
  }

  Constant expression(Type type, int depth) {
    List<Constant> earlier = pool.stream().filter(node -> node.type() == type).toList();
    if (!earlier.isEmpty() && oneIn(4)) {
      return pick(earlier);
    } else if (depth == 0 || oneIn(5) || !(type.scalarType() instanceof IntegerType)) {
      return oneIn(3) ? literal(type) : placeholder(type);
    }
    Constant made = operation(type, depth - 1);
    pool.add(made);
    return made;
  }

  Constant condition(Type about, int depth) {
    Type type = about.withScalarType(IntegerType.I1);
    if (depth > 0 && oneIn(3)) {
      Constant a = condition(about, depth - 1);
      Constant b = condition(about, depth - 1);
      return switch (random.nextInt(6)) {
        case 0 -> context.select(a, b, context.zero(type));
        case 1 -> context.select(a, context.allOnes(type), b);
        case 2 -> context.not(a);
        default -> context.binary(pick(List.of(AND, OR, XOR)), a, b);
      };
    }
    IntPredicate predicate = oneIn(4) ? EQ : pick(List.of(IntPredicate.values()));
    return context.compare(
        predicate,
        oneIn(6) ? SAMESIGN : Flags.NONE,
        expression(about, Math.min(depth, 2)),
        expression(about, Math.min(depth, 1)));
  }

  private Constant operation(Type type, int depth) {
    int width = ((IntegerType) type.scalarType()).width();
    Constant x = expression(type, depth);
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> context.select(condition(type, depth), x, expression(type, depth));
      case 3 -> resized(resized(x, pick(List.of(1, 2, 3, 5))), width);
      case 4 -> resized(condition(type, depth), width);
      case 5 ->
          oneIn(3)
              ? context.call(pick(List.of(CTPOP, BITREVERSE)), x)
              : context.call(pick(List.of(ABS, CTLZ, CTTZ)), x, context.bool(oneIn(2)));
      case 6 -> rarity(x, expression(type, depth), width);
      default -> flagged(key(pick(ARITHMETIC), List.of(x, expression(type, depth))));
    };
  }

  private Constant rarity(Constant x, Constant y, int width) {
    if (x.type() instanceof VectorType && oneIn(2)) {
      Constant index = oneIn(3) ? placeholder(IntegerType.of(2)) : literal(IntegerType.I1);
      return oneIn(2)
          ? context.shuffleVector(x, y, random.nextInt(5) - 1, random.nextInt(5) - 1)
          : context.insertElement(x, context.extractElement(y, literal(IntegerType.I1)), index);
    }
    List<Intrinsic> checked =
        Stream.of(Intrinsic.values()).filter(i -> Overflow.checkedBy(i) != null).toList();
    return switch (random.nextInt(4)) {
      case 0 -> context.call(pick(List.of(FSHL, FSHR)), x, y, expression(x.type(), 1));
      case 1 -> context.call(pick(List.of(Intrinsic.USHL_SAT, Intrinsic.SSHL_SAT)), x, y);
      case 2 ->
          resized(
              context.extractValue(context.call(pick(checked), x, y), random.nextInt(2)), width);
      default ->
          resized(
              context.call(
                  pick(List.of(SCMP, UCMP)), x.type().withScalarType(IntegerType.of(2)), x, y),
              width);
    };
  }

  private Constant resized(Constant value, int width) {
    int from = ((IntegerType) value.type().scalarType()).width();
    CastOpcode opcode = width < from ? TRUNC : pick(List.of(ZEXT, SEXT));
    Type type = value.type().withScalarType(IntegerType.of(width));
    return from == width
        ? value
        : flagged(ConstantExprKeyType.cast(opcode, Flags.NONE, value, type));
  }

  private ConstantExprKeyType key(Opcode opcode, List<Constant> operands) {
    Constant first = operands.get(0);
    if (opcode instanceof BinaryOpcode binary) {
      return ConstantExprKeyType.binary(binary, Flags.NONE, first, operands.get(1));
    } else if (opcode instanceof IntPredicate predicate) {
      return ConstantExprKeyType.compare(predicate, Flags.NONE, first, operands.get(1));
    }
    List<Constant> arguments = new ArrayList<>(operands);
    if (arguments.size() < ((Intrinsic) opcode).arity()) {
      arguments.add(context.bool(oneIn(2)));
    }
    return ConstantExprKeyType.call((Intrinsic) opcode, first.type(), arguments);
  }

  private Constant flagged(ConstantExprKeyType key) {
    Flags flags = key.flags();
    for (Flags flag : FLAGS) {
      boolean allowed =
          key.kind() != ConstantKind.INTRINSIC && key.opcode().allowedFlags().contains(flag);
      flags = allowed && oneIn(4) ? flags.with(flag) : flags;
    }
    return context.build(key.withFlags(flags));
  }

  /** Returns whether a term is all arithmetic on one integer type. */
  static boolean canInstantiate(Term term) {
    return !(term instanceof Term.Operation operation)
        || ((operation.opcode() instanceof BinaryOpcode opcode
                ? !opcode.isFloatingPoint()
                : operation.opcode() instanceof Intrinsic call
                    && Shapes.isIntegerArithmetic(call)
                    && call != BSWAP
                    && call != PTRMASK)
            && operation.operands().stream().allMatch(Dice::canInstantiate));
  }

  /** Returns an expression that has the shape of a term. */
  Constant instance(Term term, Type type, Scope scope, Map<Term, Constant> variables) {
    if (term instanceof Term.Literal literal) {
      return literal.maker().make(scope, type);
    } else if (term instanceof Term.Operation operation) {
      List<Constant> operands =
          operation.operands().stream().map(t -> instance(t, type, scope, variables)).toList();
      return flagged(key(operation.opcode(), operands).withFlags(operation.flags()));
    }
    return variables.computeIfAbsent(
        term,
        variable ->
            oneIn(2)
                ? context.placeholder(variable.toString(), type)
                : oneIn(2) ? literal(type) : expression(type, 1));
  }

  /** Returns an expression with one node changed: a flag, an opcode, an order or an operand. */
  Constant nearMiss(Constant root) {
    pool.clear();
    Traversal.forEachNode(root, pool::add);
    Constant victim = pick(pool);
    Constant replacement = changed(victim);
    try {
      return Traversal.<Constant>withShortcut(
              node -> node == victim ? replacement : node.operandCount() == 0 ? node : null,
              context::withOperands)
          .apply(root);
    } catch (IllegalArgumentException operandMustBeALiteral) {
      return root;
    }
  }

  private Constant changed(Constant node) {
    ConstantExprKeyType key = Shapes.operation(node);
    if (key == null || oneIn(6)) {
      return oneIn(2) || !Shapes.hasBits(node.type())
          ? literal(node.type())
          : expression(node.type(), 1);
    }
    boolean compares = key.opcode() instanceof IntPredicate;
    if (oneIn(2) || !(compares || ARITHMETIC.contains(key.opcode()))) {
      return flagged(key.withFlags(Flags.NONE));
    }
    return oneIn(3)
        ? context.build(key.withOperands(Lists.reverse(key.operands())))
        : flagged(
            key(
                compares ? pick(List.of(IntPredicate.values())) : pick(ARITHMETIC),
                key.operands()));
  }

  /** Returns up to two facts about parts of an expression. */
  List<Fact> factsAbout(Constant root) {
    pool.clear();
    Traversal.forEachNode(root, pool::add);
    List<Constant> subjects =
        pool.stream().filter(node -> node.hasPlaceholder() && Shapes.hasBits(node.type())).toList();
    return Stream.generate(() -> factAbout(pick(subjects)))
        .limit(subjects.isEmpty() ? 0 : pick(List.of(0, 0, 0, 1, 1, 2)))
        .filter(fact -> new Meaning(fact.subject()).undefChoices() == 1)
        .toList();
  }

  private Fact factAbout(Constant subject) {
    if (oneIn(3) && !(subject.type() instanceof VectorType)) {
      return new Fact.Holds(condition(subject.type(), 1));
    } else if (oneIn(4)) {
      return new Fact.Defined(subject);
    } else if (!(subject.type().scalarType() instanceof IntegerType)) {
      return oneIn(2) ? new Fact.NonNull(subject) : new Fact.Aligned(subject, 4);
    }
    int width = ((IntegerType) subject.type().scalarType()).width();
    ApInt a = ApInt.of(width, random.nextLong());
    ApInt b = ApInt.of(width, random.nextLong());
    return a.equals(b) || oneIn(3)
        ? new Fact.Bits(subject, a.and(b), a.or(b).not())
        : new Fact.Range(subject, a, b);
  }
}
