package org.constir.folding.laws;

import static org.constir.ir.BinaryOpcode.AND;
import static org.constir.ir.BinaryOpcode.FADD;
import static org.constir.ir.BinaryOpcode.FDIV;
import static org.constir.ir.BinaryOpcode.FMUL;
import static org.constir.ir.BinaryOpcode.FREM;
import static org.constir.ir.BinaryOpcode.FSUB;
import static org.constir.ir.BinaryOpcode.OR;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.CastOpcode.BITCAST;
import static org.constir.ir.CastOpcode.FP_EXT;
import static org.constir.ir.CastOpcode.SI_TO_FP;
import static org.constir.ir.CastOpcode.UI_TO_FP;
import static org.constir.ir.Intrinsic.ACOS;
import static org.constir.ir.Intrinsic.ARITHMETIC_FENCE;
import static org.constir.ir.Intrinsic.ASIN;
import static org.constir.ir.Intrinsic.ATAN;
import static org.constir.ir.Intrinsic.ATAN2;
import static org.constir.ir.Intrinsic.CANONICALIZE;
import static org.constir.ir.Intrinsic.CEIL;
import static org.constir.ir.Intrinsic.COPYSIGN;
import static org.constir.ir.Intrinsic.COS;
import static org.constir.ir.Intrinsic.COSH;
import static org.constir.ir.Intrinsic.EXP;
import static org.constir.ir.Intrinsic.EXP10;
import static org.constir.ir.Intrinsic.EXP2;
import static org.constir.ir.Intrinsic.FABS;
import static org.constir.ir.Intrinsic.FLOOR;
import static org.constir.ir.Intrinsic.FMA;
import static org.constir.ir.Intrinsic.FMULADD;
import static org.constir.ir.Intrinsic.FREXP;
import static org.constir.ir.Intrinsic.IS_FPCLASS;
import static org.constir.ir.Intrinsic.LDEXP;
import static org.constir.ir.Intrinsic.LOG;
import static org.constir.ir.Intrinsic.LOG10;
import static org.constir.ir.Intrinsic.LOG2;
import static org.constir.ir.Intrinsic.MAXIMUM;
import static org.constir.ir.Intrinsic.MAXIMUMNUM;
import static org.constir.ir.Intrinsic.MAXNUM;
import static org.constir.ir.Intrinsic.MINIMUM;
import static org.constir.ir.Intrinsic.MINIMUMNUM;
import static org.constir.ir.Intrinsic.MINNUM;
import static org.constir.ir.Intrinsic.NEARBYINT;
import static org.constir.ir.Intrinsic.POW;
import static org.constir.ir.Intrinsic.POWI;
import static org.constir.ir.Intrinsic.RINT;
import static org.constir.ir.Intrinsic.ROUND;
import static org.constir.ir.Intrinsic.ROUNDEVEN;
import static org.constir.ir.Intrinsic.SIN;
import static org.constir.ir.Intrinsic.SINH;
import static org.constir.ir.Intrinsic.SQRT;
import static org.constir.ir.Intrinsic.TAN;
import static org.constir.ir.Intrinsic.TANH;
import static org.constir.ir.Intrinsic.TRUNC;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.OtherOpcode.FNEG;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantVector;
import org.constir.ir.Constraint;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.Traversal;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** Makes small random expressions on {@code half}, instances of laws, and near misses. */
final class FloatDice {
  /** The ends of each class, and the numbers that laws name, without their sign. */
  private static final List<Integer> EDGES =
      List.of(
          0, 1, 0x3FF, 0x400, 0x3800, 0x3BFF, 0x3C00, 0x3C01, 0x4000, 0x4900, 0x7BFF, 0x7C00,
          0x7D00, 0x7E00);

  private static final List<Integer> FEW = List.of(0, 0x3C00, 0x7C00, 0x7FFF);
  private static final IntegerType INT = IntegerType.I16;

  static final List<Intrinsic> UNARY =
      List.of(
          FABS,
          SQRT,
          FLOOR,
          CEIL,
          TRUNC,
          ROUND,
          ROUNDEVEN,
          RINT,
          NEARBYINT,
          CANONICALIZE,
          ARITHMETIC_FENCE,
          EXP,
          EXP2,
          EXP10,
          LOG,
          LOG2,
          LOG10,
          SIN,
          COS,
          TAN,
          ASIN,
          ACOS,
          ATAN,
          SINH,
          COSH,
          TANH);
  static final List<Opcode> BINARY =
      List.of(
          FADD,
          FSUB,
          FMUL,
          FDIV,
          FREM,
          COPYSIGN,
          MINNUM,
          MAXNUM,
          MINIMUM,
          MAXIMUM,
          MINIMUMNUM,
          MAXIMUMNUM,
          POW,
          ATAN2);

  private final Context context;
  private final Random random;
  private final List<Constant> pool = new ArrayList<>();

  FloatDice(Context context, Random random) {
    this.context = context;
    this.random = random;
  }

  static Constant half(Context context, int bits) {
    return context.floating(ApFloat.fromBits(FloatFormat.HALF, bits));
  }

  private static List<Constant> withEachSign(Context context, List<Integer> magnitudes) {
    return magnitudes.stream()
        .flatMap(bits -> Stream.of(half(context, bits), half(context, bits | 0x8000)))
        .toList();
  }

  static List<Constant> edges(Context context) {
    return withEachSign(context, EDGES);
  }

  /** Returns a few values of a scalar type. */
  static List<Constant> few(Context context, Type type) {
    return type instanceof IntegerType integer
        ? IntStream.of(0, 1, 2, -1, 9, 10, -30, 0x7C00, 0x7FFF, 0x8000)
            .<Constant>mapToObj(n -> context.integer(ApInt.of(integer.width(), n)))
            .distinct()
            .toList()
        : withEachSign(context, FEW);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** Returns a value for a placeholder. */
  Constant argument(Type type) {
    if (oneIn(30)) {
      return context.poison(type);
    } else if (type instanceof VectorType vector) {
      return context.aggregate(
          type,
          Stream.generate(() -> argument(vector.elementType())).limit(vector.length()).toList());
    } else if (type == FloatType.HALF && oneIn(5)) {
      return half(context, random.nextInt(1 << 16));
    }
    return pick(type == FloatType.HALF && !oneIn(3) ? edges(context) : few(context, type));
  }

  private Constant leaf(Type type) {
    if (oneIn(3)) {
      return oneIn(20) ? context.undef(type) : argument(type);
    }
    return context.placeholder(type == INT ? "n" : oneIn(3) ? "y" : "x", type);
  }

  /** Returns a new expression: a float, or a condition. */
  Constant expression(int depth) {
    pool.clear();
    return oneIn(2) ? number(depth) : condition(depth);
  }

  private Constant number(int depth) {
    if (!pool.isEmpty() && oneIn(4)) {
      return pick(pool);
    } else if (depth == 0 || oneIn(6)) {
      return leaf(FloatType.HALF);
    }
    Constant made = flagged(operation(depth - 1));
    pool.add(made);
    return made;
  }

  private Constant operation(int depth) {
    Constant x = number(depth);
    return switch (random.nextInt(14)) {
      case 0 -> context.fneg(x);
      case 1 -> context.call(FABS, x);
      case 2, 3 -> context.call(pick(UNARY), x);
      case 4, 5 -> context.select(condition(depth), x, number(depth / 2));
      case 6 -> rarity(x, depth);
      case 7 -> constrained(x, number(0));
      case 8, 9 -> apply(context, pick(BINARY.subList(0, 5)), List.of(x, number(depth / 2)));
      default -> apply(context, pick(BINARY), List.of(x, number(depth / 2)));
    };
  }

  private Constant rarity(Constant x, int depth) {
    Constant n =
        oneIn(2) ? leaf(INT) : context.binary(pick(List.of(AND, OR)), leaf(INT), argument(INT));
    return switch (random.nextInt(5)) {
      case 0 -> context.call(pick(List.of(FMA, FMULADD)), x, number(0), number(depth / 2));
      case 1 -> context.call(pick(List.of(LDEXP, POWI)), x, n);
      case 2 -> context.cast(pick(List.of(SI_TO_FP, UI_TO_FP, BITCAST)), n, FloatType.HALF);
      case 3 -> context.fpTrunc(context.fpExt(x, FloatType.FLOAT), FloatType.HALF);
      default ->
          context.extractValue(context.call(FREXP, StructType.of(FloatType.HALF, INT), x), 0);
    };
  }

  private Constant constrained(Constant x, Constant y) {
    Constraint constraint =
        Constraint.of(
            pick(List.of(FADD, FSUB, FMUL)), pick(List.of(Constraint.Exceptions.values())));
    return context.call(
        oneIn(4) ? constraint : constraint.withRounding(pick(List.of(Rounding.values()))), x, y);
  }

  private Constant condition(int depth) {
    if (depth > 0 && oneIn(4)) {
      Constant a = condition(depth - 1);
      Constant b = condition(depth - 1);
      return oneIn(3)
          ? context.select(a, b, context.bool(false))
          : context.binary(pick(List.of(AND, OR, XOR)), a, b);
    }
    return test(number(depth), number(depth / 2));
  }

  private Constant test(Constant x, Constant y) {
    return switch (random.nextInt(12)) {
      case 0 -> context.call(IS_FPCLASS, x, context.integer(IntegerType.I32, random.nextInt(1024)));
      case 1 -> context.compare(IntPredicate.ULT, context.bitcast(x, INT), argument(INT));
      case 2, 3 ->
          flagged(context.compare(pick(List.of(FloatPredicate.OEQ, FloatPredicate.UNE)), x, y));
      default -> flagged(context.compare(pick(List.of(FloatPredicate.values())), x, y));
    };
  }

  static Constant apply(Context context, Opcode opcode, List<Constant> operands) {
    Constant first = operands.get(0);
    if (opcode instanceof BinaryOpcode binary) {
      return context.binary(binary, first, operands.get(1));
    } else if (opcode instanceof FloatPredicate predicate) {
      return context.compare(predicate, first, operands.get(operands.size() - 1));
    } else if (opcode instanceof CastOpcode cast) {
      return context.cast(cast, first, cast == FP_EXT ? FloatType.FLOAT : FloatType.HALF);
    }
    return opcode == FNEG
        ? context.fneg(first)
        : context.call((Intrinsic) opcode, operands.toArray(Constant[]::new));
  }

  /** Now and then gives an operation other flags, but none that allow a different value. */
  private Constant flagged(Constant node) {
    Flags flags = Flags.NONE;
    for (Flags flag : List.of(Flags.NNAN, Flags.NINF, Flags.NSZ)) {
      flags = oneIn(5) ? flags.with(flag) : flags;
    }
    return withFlags(node, flags);
  }

  private Constant withFlags(Constant node, Flags flags) {
    try {
      return context.build(ConstantExprKeyType.of((ConstantExpr) node).withFlags(flags));
    } catch (IllegalArgumentException takesNoFastMathFlags) {
      return node;
    }
  }

  /** Returns an expression that has the shape of a term, with placeholders or random parts. */
  Constant instance(Term term, Scope scope, boolean plain) {
    pool.clear();
    return instance(term, FloatType.HALF, scope, new HashMap<>(), plain);
  }

  private Constant instance(
      Term term, Type type, Scope scope, Map<Term, Constant> variables, boolean plain) {
    if (term instanceof Term.Literal literal) {
      return literal == FloatTerms.EITHER_ZERO && !plain && oneIn(2)
          ? half(context, 0x8000)
          : literal.maker().make(scope, type);
    } else if (!(term instanceof Term.Operation operation)) {
      return variables.computeIfAbsent(
          term,
          variable ->
              plain || oneIn(3)
                  ? context.placeholder(variable.toString(), type)
                  : type == INT ? argument(type) : number(1));
    } else {
      Opcode opcode = operation.opcode();
      List<Constant> operands = new ArrayList<>();
      for (Term operand : operation.operands()) {
        boolean exponent = !operands.isEmpty() && (opcode == LDEXP || opcode == POWI);
        operands.add(instance(operand, exponent ? INT : FloatType.HALF, scope, variables, plain));
      }
      if (opcode == IS_FPCLASS) {
        operands.add(context.integer(IntegerType.I32, FloatClass.QUIET_NAN.mask()));
      }
      return withFlags(apply(context, opcode, operands), operation.flags());
    }
  }

  /** Returns an expression with one node changed: its flags, its opcode, or all of it. */
  Constant nearMiss(Constant root) {
    List<Constant> nodes = new ArrayList<>();
    Traversal.forEachNode(root, nodes::add);
    // The meaning of a vector is known only if it is a literal.
    nodes.removeIf(node -> node instanceof ConstantVector);
    nodes.removeIf(node -> root.type() instanceof VectorType && node.operandCount() == 0);
    Constant victim = pick(nodes);
    Constant replacement = changed(victim);
    return Traversal.<Constant>withShortcut(
            node -> node == victim ? replacement : node.operandCount() == 0 ? node : null,
            context::withOperands)
        .apply(root);
  }

  private Constant changed(Constant node) {
    Opcode opcode = opcodeOf(node);
    pool.clear();
    if (opcode != null && oneIn(2)) {
      return flagged(node);
    } else if (opcode instanceof FloatPredicate) {
      return apply(context, pick(List.of(FloatPredicate.values())), node.operands());
    } else if (opcode != null && BINARY.contains(opcode)) {
      return oneIn(3)
          ? context.withOperands(node, Lists.reverse(node.operands()))
          : apply(context, pick(BINARY), node.operands());
    }
    return node.type() == FloatType.HALF ? number(random.nextInt(2)) : node;
  }

  /** Returns up to two facts about the placeholders. */
  List<Fact> facts() {
    return Stream.generate(this::fact).limit(pick(List.of(0, 0, 0, 1, 1, 2))).toList();
  }

  private Fact fact() {
    Constant x = context.placeholder(oneIn(4) ? "y" : "x", FloatType.HALF);
    if (oneIn(3)) {
      return new Fact.FloatClasses(
          x, Stream.of(FloatClass.values()).filter(each -> oneIn(2)).collect(Collectors.toSet()));
    }
    Constant tested = pick(List.of(x, x, context.fneg(x), context.call(FABS, x)));
    return new Fact.Holds(
        test(tested, oneIn(3) ? context.placeholder("y", FloatType.HALF) : pick(edges(context))));
  }
}
