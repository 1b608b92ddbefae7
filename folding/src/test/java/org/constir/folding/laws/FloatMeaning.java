package org.constir.folding.laws;

import static com.google.common.base.Preconditions.checkState;
import static org.constir.ir.Intrinsic.CANONICALIZE;
import static org.constir.ir.Intrinsic.MAXNUM;
import static org.constir.ir.Intrinsic.MINNUM;
import static org.constir.ir.OtherOpcode.SELECT;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.constir.folding.Folder;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantKind;
import org.constir.ir.Constraint;
import org.constir.ir.Context;
import org.constir.ir.DenormalMode;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.ir.Traversal;
import org.constir.ir.UndefValue;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Runs an expression on floats with the strict folder and none of the laws, making in turn every
 * choice that the language reference leaves open: the sign and payload of a NaN, the sign of a zero
 * under {@code nsz}, whether a result is flushed, and the value of each use of undef.
 */
final class FloatMeaning {
  /** The modes that the processor is in. None of them is dynamic. */
  record Modes(Rounding rounding, DenormalMode denormals) {}

  private final Context context;
  private final Modes modes;
  private final Folder strict;
  private final Map<Constant, List<ConstantExpr>> operations = new HashMap<>();

  FloatMeaning(Context context, Modes modes) {
    this.context = context;
    this.modes = modes;
    this.strict =
        Folder.of(context, DataLayout.DEFAULT)
            .strict()
            .withFloatEnvironment(FloatEnvironment.DEFAULT.withRounding(modes.rounding));
  }

  /** Returns every value that an expression may have. A node has one value for all its uses. */
  Set<Constant> values(Constant root, Map<Constant, Constant> arguments) {
    List<ConstantExpr> nodes = operations.computeIfAbsent(root, FloatMeaning::operationsOf);
    if (nodes.isEmpty()) {
      return Set.copyOf(uses(root, arguments));
    }
    Set<Constant> all = new HashSet<>();
    run(nodes, new HashMap<>(arguments), all);
    return all;
  }

  private static List<ConstantExpr> operationsOf(Constant root) {
    List<ConstantExpr> nodes = new ArrayList<>();
    Traversal.forEachNode(
        root,
        node -> {
          if (node instanceof ConstantExpr operation) {
            nodes.add(operation);
          }
        });
    return nodes;
  }

  private void run(List<ConstantExpr> rest, Map<Constant, Constant> values, Set<Constant> all) {
    ConstantExpr node = rest.get(0);
    Set<Constant> results = new HashSet<>();
    for (List<Constant> operands :
        Lists.cartesianProduct(node.operands().stream().map(x -> uses(x, values)).toList())) {
      results.addAll(results(ConstantExprKeyType.withOperands(node, operands)));
    }
    if (rest.size() == 1) {
      all.addAll(results);
      return;
    }
    for (Constant result : results) {
      values.put(node, result);
      run(rest.subList(1, rest.size()), values, all);
    }
    values.remove(node);
  }

  /**
   * Returns the values if each use of a node makes its own choices. A law that looks through a
   * node, as {@code fneg(fneg nsz(x))} does, chooses for one use.
   */
  private Set<Constant> valuesByUse(Constant node, Map<Constant, Constant> arguments) {
    if (!(node instanceof ConstantExpr operation)) {
      return Set.copyOf(uses(node, arguments));
    }
    return Sets.cartesianProduct(
            node.operands().stream().map(x -> valuesByUse(x, arguments)).toList())
        .stream()
        .flatMap(
            operands -> results(ConstantExprKeyType.withOperands(operation, operands)).stream())
        .collect(Collectors.toSet());
  }

  /**
   * Returns whether an expression can give a value, use by use, or with another value for its
   * undefs.
   */
  boolean canGive(
      Constant root, Map<Constant, Constant> arguments, Predicate<Constant> wanted, Constant hint) {
    if (valuesByUse(root, arguments).stream().anyMatch(wanted)) {
      return true;
    }
    Set<Constant> undefs = new HashSet<>();
    Traversal.forEachNode(root, undefs::add);
    undefs.removeIf(node -> !(node instanceof UndefValue));
    int first = (int) (Literals.isNumber(hint) ? Literals.lowBits(hint) : 0);
    Map<Constant, Constant> values = new HashMap<>(arguments);
    for (int i = 0; i < 1 << 16 && !undefs.isEmpty(); i++) {
      // The hint comes first, and then its negation.
      ApInt bits = ApInt.of(16, first).xor(ApInt.of(16, i).rotateRight(1));
      undefs.forEach(undef -> values.put(undef, Literals.number(context, undef.type(), bits)));
      if (values(root, values).stream().anyMatch(wanted)) {
        return true;
      }
    }
    return false;
  }

  /** Unless it is given a value, undef stands for a few, among them those of the arguments. */
  private List<Constant> uses(Constant operand, Map<Constant, Constant> values) {
    if (!(operand instanceof UndefValue) || values.containsKey(operand)) {
      return List.of(values.getOrDefault(operand, operand));
    }
    Stream<Constant> arguments =
        values.keySet().stream().filter(Placeholder.class::isInstance).map(values::get);
    return Stream.concat(FloatDice.few(context, operand.type()).stream(), arguments)
        .filter(value -> value.type() == operand.type() && !(value instanceof PoisonValue))
        .toList();
  }

  private Set<Constant> results(ConstantExprKeyType operation) {
    return operation.type() instanceof VectorType ? inLanes(operation) : onScalars(operation);
  }

  private Set<Constant> inLanes(ConstantExprKeyType operation) {
    if (operation.kind() == ConstantKind.SHUFFLE_VECTOR
        || operation.kind() == ConstantKind.INSERT_ELEMENT) {
      return Set.of(strict.build(operation));
    }
    List<Set<Constant>> lanes = new ArrayList<>();
    for (int lane = 0; lane < ((VectorType) operation.type()).length(); lane++) {
      List<Constant> scalars = new ArrayList<>();
      for (Constant operand : operation.operands()) {
        scalars.add(operand.elementAt(lane).orElse(operand));
      }
      lanes.add(results(onScalars(operation, scalars)));
    }
    return Sets.cartesianProduct(lanes).stream()
        .map(chosen -> context.aggregate(operation.type(), chosen))
        .collect(Collectors.toSet());
  }

  private static ConstantExprKeyType onScalars(ConstantExprKeyType vector, List<Constant> scalars) {
    Type type = vector.type().scalarType();
    ConstantExprKeyType scalar =
        switch (vector.kind()) {
          case CAST ->
              ConstantExprKeyType.cast(
                  (CastOpcode) vector.opcode(), Flags.NONE, scalars.get(0), type);
          case INTRINSIC -> ConstantExprKeyType.call((Intrinsic) vector.opcode(), type, scalars);
          default -> vector.withOperands(scalars);
        };
    return scalar.withFlags(vector.flags());
  }

  private Set<Constant> onScalars(ConstantExprKeyType operation) {
    Flags flags = operation.flags();
    Constant poison = context.poison(operation.type());
    boolean computes = FloatEnvironment.affects(operation);
    List<List<Constant>> readings = new ArrayList<>();
    for (Constant operand : operation.operands()) {
      boolean counts = operation.opcode() != SELECT;
      if (counts && (operand instanceof PoisonValue || breaks(flags, operand))) {
        return Set.of(poison);
      }
      Constant read = computes ? flushed(operand, modes.denormals.input()) : operand;
      readings.add(zeroSigns(flags, read));
    }
    Set<Constant> all = new HashSet<>();
    for (List<Constant> operands : Lists.cartesianProduct(readings)) {
      ConstantExprKeyType exact = inModes(operation.withOperands(operands));
      Constant folded =
          exact.opcode() == CANONICALIZE
                  && operands.get(0) instanceof ConstantFP x
                  && x.value().isNaN()
              ? x
              : strict.build(exact);
      checkState(Shapes.isLiteral(folded), "%s is not folded", exact);
      for (Constant result : computes ? variants(exact, folded) : List.of(folded)) {
        all.addAll(breaks(flags, result) ? List.of(poison) : zeroSigns(flags, result));
      }
    }
    return all;
  }

  /** Drops the fast-math flags and the exceptions, and makes a dynamic rounding mode known. */
  private ConstantExprKeyType inModes(ConstantExprKeyType operation) {
    Constraint given = operation.constraint().orElse(null);
    if (given == null) {
      return operation.withFlags(operation.flags().without(Flags.FAST));
    }
    Constraint quiet = Constraint.of(given.operation(), Constraint.Exceptions.IGNORE);
    return ConstantExprKeyType.call(
        given.rounds() ? quiet.withRounding(given.rounding().orElse(modes.rounding)) : quiet,
        operation.type(),
        operation.operands());
  }

  private List<Constant> variants(ConstantExprKeyType operation, Constant folded) {
    if (!(folded instanceof ConstantFP result)) {
      return List.of(folded);
    } else if (!result.value().isNaN()) {
      return List.of(folded, flushed(folded, modes.denormals.output()));
    }
    Opcode opcode = operation.unconstrained().opcode();
    FloatFormat format = result.value().format();
    List<Constant> variants = new ArrayList<>();
    Set<ApFloat> nans = new HashSet<>(List.of(result.value().quieted(), ApFloat.nan(format)));
    for (Constant operand : operation.operands()) {
      if (operand instanceof ConstantFP x && x.value().isNaN()) {
        ApFloat quiet = x.value().convert(format).quieted();
        ApFloat signaling =
            ApFloat.fromBits(
                format,
                quiet.toBits().xor(ApInt.oneBitSet(format.width(), format.precision() - 2)));
        boolean unchanged = x.value().isSignaling() && signaling.isNaN() && opcode != CANONICALIZE;
        nans.addAll(List.of(quiet, unchanged ? signaling : quiet));
      } else if (opcode == MINNUM || opcode == MAXNUM) {
        variants.addAll(List.of(operand, flushed(operand, modes.denormals.output())));
      }
    }
    nans.forEach(
        nan -> variants.addAll(List.of(context.floating(nan), context.floating(nan.negate()))));
    return variants;
  }

  private static boolean breaks(Flags flags, Constant value) {
    return value instanceof ConstantFP x
        && ((flags.contains(Flags.NNAN) && x.value().isNaN())
            || (flags.contains(Flags.NINF) && x.value().isInfinite()));
  }

  private List<Constant> zeroSigns(Flags flags, Constant value) {
    return flags.contains(Flags.NSZ) && value instanceof ConstantFP x && x.value().isZero()
        ? List.of(value, context.floating(x.value().negate()))
        : List.of(value);
  }

  private Constant flushed(Constant value, DenormalMode.Handling handling) {
    return value instanceof ConstantFP x
        ? context.floating(handling.apply(x.value()).orElseThrow())
        : value;
  }
}
