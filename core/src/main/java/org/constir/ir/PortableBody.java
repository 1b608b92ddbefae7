package org.constir.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.internal.Names;
import org.constir.type.Type;

/**
 * Makes an unknown step of each operation that a float environment can change. A node does not hold
 * its environment, so only what is left means the same to every folder.
 */
final class PortableBody {
  private final Context context;
  private final Set<String> takenNames = new HashSet<>();
  private final List<FunctionBody.Step> steps = new ArrayList<>();
  private final Traversal<Constant> portable = Traversal.of(this::rebuild);
  private long nextSuffix;

  private PortableBody(Context context) {
    this.context = context;
  }

  /** Returns the very body if it has no such operation. */
  static FunctionBody of(FunctionBody full) {
    return new PortableBody(full.result().context()).rewrite(full);
  }

  private FunctionBody rewrite(FunctionBody full) {
    full.parameters().forEach(parameter -> takenNames.add(parameter.name()));
    full.steps().forEach(step -> takenNames.add(step.result().name()));
    for (FunctionBody.Step step : full.steps()) {
      steps.add(rewrite(step));
    }
    Constant result = portable.apply(full.result());
    return steps.size() == full.steps().size()
        ? full
        : new FunctionBody(full.parameters(), steps, result);
  }

  private FunctionBody.Step rewrite(FunctionBody.Step step) {
    if (step instanceof FunctionBody.Load load) {
      return new FunctionBody.Load(load.result(), portable.apply(load.pointer()));
    }
    return step instanceof FunctionBody.Freeze freeze
        ? new FunctionBody.Freeze(freeze.result(), portable.apply(freeze.operand()))
        : step;
  }

  private Constant rebuild(Constant node, List<Constant> operands) {
    if (node instanceof ConstantExpr operation
        && FloatEnvironment.affects(ConstantExprKeyType.of(operation))) {
      return addUnknown(node.type());
    }
    return operands.isEmpty() ? node : context.withOperands(node, operands);
  }

  private Placeholder addUnknown(Type type) {
    String name;
    do {
      name = Names.withSuffix("float", nextSuffix++);
    } while (takenNames.contains(name));
    Placeholder value = context.placeholder(name, type);
    steps.add(new FunctionBody.Unknown(value));
    return value;
  }
}
