package org.constir.folding.link;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.constir.ir.BlockAddress;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.DsoLocalEquivalent;
import org.constir.ir.FunctionBody;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.IrModule;
import org.constir.ir.NoCfiValue;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.type.FunctionType;
import org.constir.type.Type;

/**
 * Copies the parts of one module into a context, with other globals and other named structs. It
 * visits each node once, and never folds.
 */
final class ModuleCopier {
  private final IrModule source;
  private final Context target;
  private final Function<GlobalValue, Constant> globals;
  private final UnaryOperator<Type> types;
  private final Traversal<Constant> copies = Traversal.of(this::rebuild);
  private Predicate<GlobalFunction> keepsLabels = function -> true;

  ModuleCopier(
      IrModule source,
      Context target,
      Function<GlobalValue, Constant> globals,
      UnaryOperator<Type> types) {
    this.source = source;
    this.target = target;
    this.globals = globals;
    this.types = types;
  }

  /** Refuses the address of a block in any function that fails the test. */
  ModuleCopier withLabelsOnlyIn(Predicate<GlobalFunction> functions) {
    keepsLabels = functions;
    return this;
  }

  /** Starts a module with all that the source has, but for its globals. */
  IrModule.Builder emptyModule() {
    IrModule.Builder builder = IrModule.builder(target, source.layout());
    source.triple().ifPresent(builder::triple);
    source.types().stream().map(types).forEach(builder::addType);
    source.omissions().forEach(builder::omitted);
    return builder;
  }

  Constant copy(Constant constant) {
    return copies.apply(constant);
  }

  /** Gives the copy of a global all that the source holds for the original. */
  void copyDefinition(GlobalValue original, GlobalValue copy, IrModule.Builder into) {
    source.definition(original).ifPresent(value -> define(into, copy, copy(value)));
    if (original instanceof GlobalFunction function) {
      source
          .body(function)
          .ifPresent(
              body ->
                  into.define((GlobalFunction) copy, copy(body), source.traits(function))
                      .facts(
                          (GlobalFunction) copy,
                          source.facts(function).stream()
                              .map(fact -> fact.about(copy(fact.subject())))
                              .toList()));
    }
  }

  /** Gives a variable, an alias or an ifunc a value of the target. */
  static void define(IrModule.Builder into, GlobalValue global, Constant value) {
    switch (global.kind()) {
      case VARIABLE -> into.define((GlobalVariable) global, value);
      case ALIAS -> {
        GlobalAlias alias = (GlobalAlias) global;
        into.define(alias, asType(value, alias.type()));
      }
      default -> into.define((GlobalIFunc) global, value);
    }
  }

  private FunctionBody copy(FunctionBody body) {
    return new FunctionBody(
        body.parameters().stream().map(parameter -> (Placeholder) copy(parameter)).toList(),
        body.steps().stream().map(this::copy).toList(),
        copy(body.result()));
  }

  private FunctionBody.Step copy(FunctionBody.Step step) {
    Placeholder result = (Placeholder) copy(step.result());
    if (step instanceof FunctionBody.Load load) {
      return new FunctionBody.Load(result, copy(load.pointer()));
    }
    return step instanceof FunctionBody.Freeze freeze
        ? new FunctionBody.Freeze(result, copy(freeze.operand()))
        : new FunctionBody.Unknown(result);
  }

  private Constant rebuild(Constant node, List<Constant> operands) {
    if (node instanceof GlobalValue global) {
      return asType(globals.apply(global), global.type());
    } else if (node instanceof GetElementPtrConstantExpr gep) {
      return target.build(
          ConstantExprKeyType.getElementPtr(
                  types.apply(gep.sourceElementType()),
                  gep.flags(),
                  operands.get(0),
                  operands.subList(1, operands.size()))
              .withInRange(gep.inRange().orElse(null)));
    } else if (node instanceof BlockAddress block) {
      checkArgument(
          operands.get(0) instanceof GlobalFunction && keepsLabels.test(block.function()),
          "%s cannot be in %s",
          node,
          operands.get(0));
    } else if ((node instanceof DsoLocalEquivalent || node instanceof NoCfiValue)
        && !(operands.get(0) instanceof GlobalValue global
            && global.attributes().valueType() instanceof FunctionType)) {
      return operands.get(0); // A plain address has no stub and no jump table entry.
    }
    Type type = types.apply(node.type());
    if (type != node.type()) {
      return retyped(node, type, operands);
    }
    return operands.isEmpty() ? target.copy(node) : target.withOperands(node, operands);
  }

  /** The node is or holds a named struct that has changed. */
  private Constant retyped(Constant node, Type type, List<Constant> operands) {
    return switch (node.kind()) {
      case AGGREGATE_ZERO -> target.zero(type);
      case UNDEF -> target.undef(type);
      case POISON -> target.poison(type);
      case PLACEHOLDER -> target.placeholder(((Placeholder) node).name(), type);
      case ARRAY, STRUCT -> target.aggregate(type, operands);
      case INTRINSIC -> {
        IntrinsicConstantExpr call = (IntrinsicConstantExpr) node;
        yield target.build(
            ConstantExprKeyType.call(call.opcode(), type, operands).withFlags(call.flags()));
      }
      default -> target.withOperands(node, operands);
    };
  }

  /** The users of a global that has moved to another address space see it through a cast. */
  private static Constant asType(Constant pointer, Type type) {
    return pointer.type() == type ? pointer : pointer.context().addrSpaceCast(pointer, type);
  }
}
