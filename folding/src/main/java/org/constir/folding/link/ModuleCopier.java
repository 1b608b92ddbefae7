package org.constir.folding.link;

import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.constir.ir.BlockAddress;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.DsoLocalEquivalent;
import org.constir.ir.Fact;
import org.constir.ir.FunctionBody;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.IrModule;
import org.constir.ir.NoCfiValue;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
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
  private final Traversal<Constant> copies = Traversal.of(this::visit);
  private Function<GlobalFunction, Optional<? extends Constant>> codeHolders;

  /** The source's nodes that hold a call whose new callee may have effects, unlike the old. */
  private final Set<Constant> madeImpure = new HashSet<>();

  ModuleCopier(
      IrModule source,
      Context target,
      Function<GlobalValue, Constant> globals,
      UnaryOperator<Type> types) {
    this.source = source;
    this.target = target;
    this.globals = globals;
    this.types = types;
    codeHolders = function -> Optional.of(globals.apply(function));
  }

  /** Says which function of the target, if any, has the code of each function of the source. */
  ModuleCopier withCodeIn(Function<GlobalFunction, Optional<? extends Constant>> holders) {
    codeHolders = holders;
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
          .fullBody(function)
          .ifPresent(body -> copyCode(function, body, (GlobalFunction) copy, into));
    }
  }

  private void copyCode(
      GlobalFunction original, FunctionBody body, GlobalFunction copy, IrModule.Builder into) {
    FunctionBody copied = copy(body);
    List<Fact> facts =
        source.facts(original).stream().map(fact -> fact.about(copy(fact.subject()))).toList();
    Set<BodyTrait> traits = source.traits(original);
    if (Reachability.codeOf(source, original).anyMatch(madeImpure::contains)) {
      traits = Sets.union(traits, Set.of(BodyTrait.EFFECTS));
    }
    into.define(copy, copied, traits).facts(copy, facts);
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

  private Constant visit(Constant node, List<Constant> operands) {
    boolean calls = node instanceof IntrinsicConstantExpr call && call.opcode() == Intrinsic.CALL;
    if (calls && !(operands.get(0) instanceof GlobalValue)) {
      throw new IllegalArgumentException(
          ConstantPrinter.printValue(node.operand(0))
              + " is called, so it cannot become "
              + operands.get(0));
    }
    Constant copy = rebuild(node, operands);
    if ((calls && mayHaveEffects(copy) && !mayHaveEffects(node))
        || (!madeImpure.isEmpty() && node.operands().stream().anyMatch(madeImpure::contains))) {
      madeImpure.add(node);
    }
    return copy;
  }

  private static boolean mayHaveEffects(Constant call) {
    return ConstantExprKeyType.of((IntrinsicConstantExpr) call).mayHaveEffects();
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
      return moved(block);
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

  /** As in LLVM, a block whose code is gone has the address 1, which is at least not null. */
  private Constant moved(BlockAddress block) {
    Optional<? extends Constant> holder = codeHolders.apply(block.function());
    return holder.isEmpty()
        ? target.intToPtr(target.integer(IntegerType.I32, 1), block.type())
        : asType(target.blockAddress((GlobalFunction) holder.get(), block.label()), block.type());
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
