package org.constir.jmh.cases;

import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static org.constir.type.FloatType.HALF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.ir.Placeholder;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Draws functions of unknown arguments. Their few operations keep using those, two literals and
 * each other, so that a simplifier's laws often apply.
 */
public final class UnknownFunctions {
  /**
   * The kinds of function, which take turns. In {@code range}, an argument has a known range.
   * {@code long} is {@code int} with more steps, and {@code wide} is {@code long} with an argument
   * for each step.
   */
  public static final List<String> FAMILIES =
      List.of("int", "range", "vector", "float", "long", "wide");

  private static final int MOST_STEPS = 4;
  private static final int MOST_LONG_STEPS = 40;
  private static final Map<Boolean, List<BinaryOpcode>> BY_IS_FLOAT =
      Arrays.stream(BinaryOpcode.values())
          .filter(opcode -> opcode != BinaryOpcode.FREM)
          .collect(partitioningBy(BinaryOpcode::isFloatingPoint));

  private final Context context = new Context();
  private final Dice dice;
  private final Literals literals;

  // What the function that is being drawn has so far.
  private final List<Constant> values = new ArrayList<>();
  private final List<Constant> conditions = new ArrayList<>();
  private final List<Constant> numbers = new ArrayList<>();

  private UnknownFunctions(long seed) {
    dice = new Dice(seed);
    literals = new Literals(dice, context);
  }

  /** Returns a module of functions with names such as {@code int.4}. The seed decides them. */
  public static IrModule draw(long seed, int count) {
    UnknownFunctions drawer = new UnknownFunctions(seed);
    IrModule.Builder module = IrModule.builder(drawer.context, DataLayout.X86_64_LINUX);
    for (int i = 0; i < count; i++) {
      drawer.define(module, FAMILIES.get(i % FAMILIES.size()), i);
    }
    return module.build();
  }

  private void define(IrModule.Builder module, String family, int number) {
    IntegerType integer = IntegerType.of(dice.pick(4, 8, 8, 16, 32, 32, 64));
    Type type =
        switch (family) {
          case "float" -> dice.pick(HALF, FloatType.FLOAT, FloatType.DOUBLE);
          case "vector" -> VectorType.of(integer, dice.pick(2, 4));
          case "int", "long", "wide" -> dice.oneIn(8) ? IntegerType.I1 : integer;
          default -> integer;
        };
    boolean wide = family.equals("wide");
    int steps = dice.between(1, wide || family.equals("long") ? MOST_LONG_STEPS : MOST_STEPS);
    List<Placeholder> parameters =
        IntStream.range(0, wide ? 1 + steps : 2)
            .mapToObj(i -> context.placeholder("x" + i, type))
            .toList();
    Constant result = expression(parameters, steps);
    FunctionType signature = FunctionType.of(result.type(), nCopies(parameters.size(), type));
    GlobalFunction function =
        context.function(family + "." + number, GlobalAttributes.definition(signature));
    module.define(function, new FunctionBody(parameters, List.of(), result));
    if (family.equals("range")) {
      ApInt lower = ApInt.of(integer.width(), dice.between(-4, 8));
      ApInt upper = lower.add(ApInt.of(integer.width(), dice.between(1, 15)));
      module.facts(function, List.of(new Fact.Range(parameters.get(0), lower, upper)));
    }
  }

  private Constant expression(List<Placeholder> parameters, int steps) {
    List.of(values, conditions, numbers).forEach(List::clear);
    values.addAll(parameters.subList(1, parameters.size()));
    values.add(parameters.get(0));
    Type type = parameters.get(0).type();
    numbers.addAll(literals.several(type, 2));
    Constant last = parameters.get(0);
    for (int step = 0; step < steps; step++) {
      Constant newest = values.get(values.size() - 1);
      Constant other = dice.pick(dice.oneIn(3) ? numbers : values);
      last = dice.oneIn(5) ? step(other, newest) : step(newest, other);
    }
    return last;
  }

  private Constant step(Constant a, Constant b) {
    boolean floats = a.type() instanceof FloatType;
    int count = conditions.size();
    if (count > 1 && dice.oneIn(2)) {
      BinaryOpcode logic = dice.pick(BinaryOpcode.AND, BinaryOpcode.OR, BinaryOpcode.XOR);
      return keep(
          conditions, context.binary(logic, conditions.get(count - 1), conditions.get(count - 2)));
    } else if (count > 0 && dice.oneIn(2)) {
      return keep(values, context.select(conditions.get(count - 1), a, b));
    } else if (dice.oneIn(3)) {
      return keep(
          conditions,
          floats
              ? context.compare(dice.pick(FloatPredicate.values()), fastMath(), a, b)
              : context.compare(dice.pick(IntPredicate.values()), a, b));
    }
    return keep(values, floats ? onFloats(a, b) : onIntegers(a, b));
  }

  private static Constant keep(List<Constant> pool, Constant value) {
    pool.add(value);
    return value;
  }

  private Constant onFloats(Constant a, Constant b) {
    return switch (dice.below(4)) {
      case 0 -> context.fneg(a);
      case 1 ->
          context.call(
              dice.pick(Intrinsic.FABS, Intrinsic.SQRT, Intrinsic.FLOOR, Intrinsic.TRUNC), a);
      default -> context.binary(dice.pick(requireNonNull(BY_IS_FLOAT.get(true))), fastMath(), a, b);
    };
  }

  private Flags fastMath() {
    return dice.pick(Flags.NONE, Flags.NONE, Flags.NNAN, Flags.NNAN.with(Flags.NINF));
  }

  private Constant onIntegers(Constant a, Constant b) {
    int width = ((IntegerType) a.type().scalarType()).width();
    if (width > 1 && dice.oneIn(10)) {
      Type narrow = a.type().withScalarType(IntegerType.of(dice.between(1, width - 1)));
      Constant cut = context.cast(CastOpcode.TRUNC, dice.flags(CastOpcode.TRUNC), a, narrow);
      return context.cast(dice.pick(CastOpcode.ZEXT, CastOpcode.SEXT), cut, a.type());
    } else if (dice.oneIn(16)) {
      Intrinsic counts = dice.pick(Intrinsic.ABS, Intrinsic.CTLZ, Intrinsic.CTTZ);
      return context.call(counts, a, context.bool(dice.oneIn(2)));
    } else if (dice.oneIn(6)) {
      return context.call(
          dice.pick(
              Intrinsic.SMIN,
              Intrinsic.SMAX,
              Intrinsic.UMIN,
              Intrinsic.UMAX,
              Intrinsic.SADD_SAT,
              Intrinsic.UADD_SAT,
              Intrinsic.SSUB_SAT,
              Intrinsic.USUB_SAT),
          a,
          b);
    }
    BinaryOpcode opcode = dice.pick(requireNonNull(BY_IS_FLOAT.get(false)));
    return context.binary(opcode, dice.flags(opcode), a, b);
  }
}
