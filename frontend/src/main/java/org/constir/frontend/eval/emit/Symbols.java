package org.constir.frontend.eval.emit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Declaration.Redirection;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Linking;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Origin;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.eval.run.Scheduler;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Gives static blocks their IR globals and initializers, when a result first needs them. */
public final class Symbols {
  private final Target target;
  private final StaticObjects statics;
  private final Scheduler scheduler;
  public final Context context;
  private final Map<Block, GlobalValue> globals = new HashMap<>();

  private final Map<Block, Constant> initializers = new HashMap<>();

  private final Supplier<Context> scratch = Suppliers.memoize(Context::new);

  private @Nullable NamedTypes namedTypes;

  public Symbols(Context context, Target target, StaticObjects statics, Scheduler scheduler) {
    this.context = context;
    this.target = target;
    this.statics = statics;
    this.scheduler = scheduler;
  }

  public void shapeForText() {
    namedTypes = new NamedTypes(context);
  }

  public Constant constant(Block block) {
    Constant constant = initializers.get(block);
    if (constant == null) {
      constant = new ConstantEmitter(context, namedTypes, statics, this::global, block).emit();
      initializers.put(block, constant);
    }
    return constant;
  }

  private GlobalValue global(Block block) {
    if (block.origin instanceof Origin.Host host) {
      return host.global();
    }
    GlobalValue global = globals.get(block);
    if (global == null) {
      global = declare(block);
      globals.put(block, global);
      statics.bind(global, block);
    }
    return global;
  }

  private GlobalValue declare(Block block) {
    Declaration declaration = block.declaration();
    if (declaration == null) {
      return literal(block);
    } else if (Linking.owner(declaration) != declaration) {
      return global(statics.block(Linking.owner(declaration)));
    }
    boolean defined = isDefinition(declaration);
    GlobalAttributes attributes = attributes(declaration, statics.refreshed(block), defined);
    String name = GlobalValue.nameOfSymbol(declaration.symbol());
    // Evaluators on other threads may share the context, and look for the same name.
    synchronized (context) {
      if (attributes.linkage().isLocal()) {
        return make(declaration, context.freshName(name), attributes);
      } else if (isLostStatic(declaration)) {
        return make(declaration, context.freshName(name + ".unknown"), attributes);
      }
      GlobalValue existing = context.global(name).orElse(null);
      checkArgument(
          existing == null || !existing.attributes().linkage().isLocal(),
          "'%s' cannot be the global %s, which has another linkage: it is local to another unit",
          declaration.name(),
          existing);
      return existing == null ? make(declaration, name, attributes) : existing;
    }
  }

  /** A static without a value is only declared, and its own name could be another module's. */
  private static boolean isLostStatic(Declaration declaration) {
    return declaration.is(Declaration.Trait.INTERNAL)
        && (declaration instanceof Variable || declaration.redirection().isPresent());
  }

  private GlobalValue literal(Block block) {
    GlobalAttributes attributes = storage(block, true, true).withLinkage(Linkage.PRIVATE);
    int alignment = block.type().alignment();
    boolean string = block.origin instanceof Origin.Text;
    if (string) {
      attributes = attributes.with(Trait.UNNAMED_ADDR);
      alignment = Math.max(alignment, target.minGlobalAlignment());
    }
    return context.variable(
        context.freshName(string ? ".str" : ".literal"), attributes.withAlignment(alignment));
  }

  private GlobalValue make(Declaration declaration, String name, GlobalAttributes attributes) {
    if (attributes.has(Trait.DEFINITION) && declaration.redirection().isPresent()) {
      return declaration.redirection().orElseThrow().kind() == Redirection.Kind.IFUNC
          ? context.ifunc(name, attributes)
          : context.alias(name, attributes);
    }
    return declaration instanceof Function
        ? context.function(name, attributes)
        : context.variable(name, attributes);
  }

  /** A module holds no code, so it defines a function only if no other module could. */
  private boolean isDefinition(Declaration declaration) {
    Declaration end = Linking.end(declaration);
    return end instanceof Variable variable
        ? scheduler.evaluate(variable).isConstant()
        : end.isDefined() && (end.is(Declaration.Trait.INTERNAL) || end.isAliased());
  }

  private GlobalAttributes attributes(Declaration declaration, Block block, boolean defined) {
    if (declaration instanceof Variable variable
        && !(defined && variable.redirection().isPresent())) {
      boolean common = SymbolAttributes.linkage(variable, defined) == Linkage.COMMON;
      return SymbolAttributes.placed(
          SymbolAttributes.linked(storage(block, defined, !common), variable), variable, block);
    }
    GlobalAttributes plain =
        declaration instanceof Function function
            ? GlobalAttributes.declaration(NamedTypes.irType(namedTypes, function.type()))
            : storage(block, false, false);
    if (declaration instanceof Function function
        && !(defined && function.redirection().isPresent())) {
      plain = SymbolAttributes.called(plain, function.type().convention());
    }
    return SymbolAttributes.linked(defined ? plain.with(Trait.DEFINITION) : plain, declaration);
  }

  private GlobalAttributes storage(Block block, boolean defined, boolean mayBeConstant) {
    CType type = block.type();
    GlobalAttributes attributes =
        defined
            ? GlobalAttributes.definition(typeOfInitializer(block))
            : GlobalAttributes.declaration(
                type.isComplete() || type instanceof CArray
                    ? NamedTypes.irType(namedTypes, type)
                    : IntegerType.I8);
    boolean constant =
        mayBeConstant
            && (type.qualifiers().isConst() || type instanceof CReference)
            && Types.element(type).isComplete()
            && !Types.hasMutableMember(type);
    return (constant ? attributes.with(Trait.CONSTANT) : attributes)
        .withAddressSpace(type.qualifiers().addressSpace());
  }

  /** A global needs its initializer's type, and an initializer may need that very global. */
  private Type typeOfInitializer(Block block) {
    if (!block.contents().hasLinks()) {
      return constant(block).type();
    }
    return new ConstantEmitter(
            scratch.get(),
            namedTypes,
            statics,
            pointee ->
                scratch.get().poison(PointerType.of(pointee.type().qualifiers().addressSpace())),
            block)
        .emit()
        .type();
  }

  /** Returns the blocks that a block points to. */
  public List<Block> targets(Block block) {
    List<Block> targets = new ArrayList<>();
    for (Value value : block.contents().links()) {
      if (value instanceof Pointer pointer) {
        targets.add(requireNonNull(pointer.block()));
      } else if (value instanceof MemberPointer member && member.method() != null) {
        targets.add(statics.block(member.method()));
      }
    }
    return targets;
  }

  /** Returns the module of some blocks, and of all that their initializers lead to. */
  public IrModule module(List<Block> roots) {
    IrModule.Builder module = IrModule.builder(context, target.layout()).triple(target.triple());
    Set<Block> seen = new LinkedHashSet<>(roots);
    Deque<Block> work = new ArrayDeque<>(seen);
    Set<GlobalValue> defined = new HashSet<>();
    // A root must make its global before a mere declaration of the same symbol does.
    roots.forEach(this::global);
    while (!work.isEmpty()) {
      Block block = work.remove();
      GlobalValue global = global(block);
      module.declare(global);
      Declaration declaration = block.declaration();
      if (declaration != null) {
        if (Linking.owner(declaration) == declaration) {
          SymbolAttributes.checkAgreement(declaration, global, isDefinition(declaration));
        }
        Redirection redirection = declaration.redirection().orElse(null);
        if (redirection != null) {
          Block next = redirect(module, global, redirection);
          if (seen.add(next)) {
            work.add(next);
          }
        }
      }
      boolean evaluated =
          block.contents != null && (block.outcome == null || block.outcome.isConstant());
      if (evaluated
          && global instanceof GlobalVariable variable
          && global.attributes().has(Trait.DEFINITION)) {
        checkArgument(defined.add(global), "the symbol '%s' is defined twice", global.name());
        module.define(variable, constant(block));
        targets(block).stream().filter(seen::add).forEach(work::add);
      }
    }
    return module.build();
  }

  /** Defines an alias or an ifunc, and returns the block that it leads to. */
  private Block redirect(IrModule.Builder module, GlobalValue global, Redirection redirection) {
    if (redirection.kind() == Redirection.Kind.SAME_SYMBOL) {
      return statics.block(redirection.target());
    }
    Block aliasee = statics.block(Linking.aliasee(redirection));
    if (global instanceof GlobalAlias alias) {
      module.define(alias, global(aliasee));
    } else if (global instanceof GlobalIFunc ifunc) {
      module.define(ifunc, global(aliasee));
    }
    return aliasee;
  }
}
