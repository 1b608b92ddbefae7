package org.constir.text.write;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.DenormalMode;
import org.constir.ir.Fact;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IrModule;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/** Writes a function's body with its facts. Steps that nothing uses are left out. */
final class BodyWriter {
  private static final String ASSUME = "call void @llvm.assume(";

  private final FunctionBody body;
  private final Set<BodyTrait> traits;
  private final FactSpellings facts;

  /** The placeholders that can be written. */
  private final Set<Constant> available = new HashSet<>();

  private final Traversal<Boolean> writable =
      Traversal.of(
          (node, operands) ->
              node instanceof Placeholder ? available.contains(node) : !operands.contains(false));

  private final List<Fact> assumptions = new ArrayList<>();
  private final List<Constant> roots = new ArrayList<>();
  private final Set<Constant> used = new HashSet<>();

  private BodyWriter(FunctionBody body, Set<BodyTrait> traits, List<Fact> facts) {
    this.body = body;
    this.traits = traits;
    this.facts = new FactSpellings(facts);
  }

  /** Returns null unless the module knows all that the function does. */
  static @Nullable BodyWriter of(IrModule module, GlobalFunction function) {
    FunctionBody body = module.fullBody(function).orElse(null);
    FunctionType signature = (FunctionType) function.attributes().valueType();
    if (body == null
        || module.traits(function).contains(BodyTrait.EFFECTS)
        || !signature.parameterTypes().equals(Lists.transform(body.parameters(), Constant::type))) {
      return null;
    }
    BodyWriter writer = new BodyWriter(body, module.traits(function), module.facts(function));
    writer.available.addAll(body.parameters());
    for (FunctionBody.Step step : body.steps()) {
      if (writer.canWrite(step)) {
        writer.available.add(step.result());
      }
    }
    if (!writer.writable.apply(body.result())) {
      return null;
    }
    writer.chooseAssumptions(module.facts(function));
    writer.findUsed();
    return writer;
  }

  private boolean canWrite(FunctionBody.Step step) {
    if (step instanceof FunctionBody.Load load) {
      return !traits.contains(BodyTrait.UNORDERED_LOADS) && writable.apply(load.pointer());
    }
    return step instanceof FunctionBody.Freeze freeze
        ? writable.apply(freeze.operand())
        : facts.objectSize(step.result()).isPresent();
  }

  /** An {@code llvm.assume} says what no attribute, attachment or load does. */
  private void chooseAssumptions(List<Fact> all) {
    Set<Constant> described = new HashSet<>(List.of(body.result()));
    for (FunctionBody.Step step : body.steps()) {
      if (step instanceof FunctionBody.Load load) {
        described.add(load.pointer());
      }
    }
    for (Fact fact : all) {
      Constant subject = fact.subject();
      boolean needsOne =
          fact instanceof Fact.Holds
              || (fact instanceof Fact.Defined
                  && !(subject instanceof Placeholder)
                  && !described.contains(subject));
      if (needsOne && writable.apply(subject)) {
        assumptions.add(fact);
      }
    }
  }

  private void findUsed() {
    Traversal<Boolean> use = Traversal.of((node, operands) -> used.add(node));
    roots.add(body.result());
    assumptions.forEach(fact -> roots.add(fact.subject()));
    roots.forEach(use::apply);
    for (FunctionBody.Step step : Lists.reverse(body.steps())) {
      Constant operand = used.contains(step.result()) ? operandOf(step) : null;
      if (operand != null) {
        roots.add(operand);
        use.apply(operand);
      }
    }
  }

  private static @Nullable Constant operandOf(FunctionBody.Step step) {
    if (step instanceof FunctionBody.Load load) {
      return load.pointer();
    }
    return step instanceof FunctionBody.Freeze freeze ? freeze.operand() : null;
  }

  /** Returns the values under which all that is written lies. */
  List<Constant> roots() {
    return roots;
  }

  /** Returns the attributes of the result. Only beside {@code noundef} do they give facts. */
  String resultAttributes() {
    Constant result = body.result();
    return facts.isDefined(result) && !(result instanceof Placeholder)
        ? facts.attributes(result)
        : "";
  }

  BlockWriter newBlock() {
    return new BlockWriter(body.parameters(), roots, /* exact= */ false);
  }

  List<String> parameters(BlockWriter block) {
    return Lists.transform(body.parameters(), parameter -> parameter(block, parameter));
  }

  private String parameter(BlockWriter block, Placeholder parameter) {
    return parameter.type().toLlvm()
        + " "
        + facts.objectSize(parameter).map(bytes -> "byval(" + array(bytes) + ") ").orElse("")
        + facts.attributes(parameter)
        + block.value(parameter);
  }

  /** Returns the attributes of the function, each with a space before it. */
  String functionAttributes() {
    FloatEnvironment environment = FloatEnvironment.of(traits);
    DenormalMode all = environment.denormals(FloatType.DOUBLE);
    DenormalMode f32 = environment.denormals(FloatType.FLOAT);
    boolean strict = environment.rounding().isEmpty() || FunctionWriter.isStrict(used);
    return (traits.contains(BodyTrait.NULL_POINTER_IS_VALID) ? " null_pointer_is_valid" : "")
        + (strict ? " strictfp" : "")
        + (all.equals(DenormalMode.IEEE) ? "" : " \"denormal-fp-math\"=\"" + all + '"')
        + (f32.equals(all) ? "" : " \"denormal-fp-math-f32\"=\"" + f32 + '"');
  }

  String fill(BlockWriter block) {
    for (FunctionBody.Step step : body.steps()) {
      if (used.contains(step.result())) {
        block.bind(step.result(), instruction(block, step));
      }
    }
    for (Fact fact : assumptions) {
      String operand = block.emit(fact.subject());
      block.statement(
          fact instanceof Fact.Holds
              ? ASSUME + operand + ")"
              : ASSUME + "i1 true) " + facts.bundles(fact.subject(), operand));
    }
    return block.finish(body.result());
  }

  private String instruction(BlockWriter block, FunctionBody.Step step) {
    Placeholder result = step.result();
    if (step instanceof FunctionBody.Load load) {
      // Without an alignment, a load would claim that of its type.
      return "load "
          + result.type().toLlvm()
          + ", "
          + block.emit(load.pointer())
          + ", align "
          + facts.alignment(load.pointer())
          + facts.attachments(result);
    } else if (step instanceof FunctionBody.Freeze freeze) {
      return "freeze " + block.emit(freeze.operand());
    }
    int space = ((PointerType) result.type()).addressSpace();
    return "alloca "
        + array(facts.objectSize(result).orElseThrow())
        + ", align "
        + facts.alignment(result)
        + (space == 0 ? "" : ", addrspace(" + space + ")");
  }

  private static String array(long bytes) {
    return "[" + bytes + " x i8]";
  }
}
