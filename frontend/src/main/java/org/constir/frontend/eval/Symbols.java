package org.constir.frontend.eval;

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
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.layout.DataLayout;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/** Gives static blocks their IR globals and initializers, when a result first needs them. */
final class Symbols {
  private final Program program;
  private final Context context;
  private final Map<Block, GlobalValue> globals = new HashMap<>();
  private final Map<GlobalValue, Block> blocks = new HashMap<>();
  private final Map<Block, Constant> initializers = new HashMap<>();
  private final Map<String, Integer> lastSuffixes = new HashMap<>();
  private final Supplier<Context> scratch = Suppliers.memoize(Context::new);

  Symbols(Program program, Context context) {
    this.program = program;
    this.context = context;
  }

  /** Returns the block at a global's address: one that cannot be read, unless it is ours. */
  Block block(GlobalValue global) {
    Block block = blocks.get(global);
    if (block == null) {
      DataLayout layout = program.target.layout();
      Type type = global.attributes().valueType();
      long size =
          layout.hasFixedSize(type) && layout.allocSize(type) > 0
              ? layout.allocSize(type)
              : Block.UNKNOWN_SIZE;
      block = new Block(global, Block.Storage.STATIC, program.target.voidType(), size);
      blocks.put(global, block);
      globals.put(block, context.copy(global).as(GlobalValue.class));
    }
    return block;
  }

  Constant constant(Block block) {
    Constant constant = initializers.get(block);
    if (constant == null) {
      constant = new ConstantEmitter(program, context, this::global, block).emit();
      initializers.put(block, constant);
    }
    return constant;
  }

  Context context() {
    return context;
  }

  GlobalValue global(Block block) {
    GlobalValue global = globals.get(block);
    if (global == null) {
      global = declare(block);
      globals.put(block, global);
      blocks.putIfAbsent(global, block);
    }
    return global;
  }

  private GlobalValue declare(Block block) {
    if (!(block.origin instanceof Declaration declaration)) {
      GlobalAttributes attributes =
          storage(block, true).withLinkage(Linkage.PRIVATE).withAlignment(block.type().alignment());
      boolean string = block.origin instanceof Expr.StringLiteral;
      return context.variable(
          unused(string ? ".str" : ".literal"),
          string ? attributes.with(Trait.UNNAMED_ADDR) : attributes);
    }
    boolean defined = hasValue(declaration);
    boolean internal = declaration.is(Declaration.Trait.INTERNAL);
    String name = internal ? unused(declaration.symbol()) : declaration.symbol();
    GlobalValue existing = context.global(name).orElse(null);
    if (existing != null) {
      return existing;
    }
    GlobalAttributes attributes =
        declaration instanceof Function function
            ? GlobalAttributes.declaration(program.irType(function.type()))
            : storage(program.refreshed(block), defined);
    if (declaration.is(Declaration.Trait.WEAK)) {
      attributes = attributes.withLinkage(defined ? Linkage.WEAK : Linkage.EXTERN_WEAK);
    } else if (internal && defined) {
      attributes = attributes.withLinkage(Linkage.INTERNAL);
    }
    if (declaration instanceof Function) {
      return context.function(name, attributes);
    }
    if (Types.element(block.type()).isComplete()) {
      attributes = attributes.withAlignment(declaration.alignment());
    }
    return context.variable(
        name,
        declaration.is(Declaration.Trait.THREAD_LOCAL)
            ? attributes.with(Trait.THREAD_LOCAL)
            : attributes);
  }

  private boolean hasValue(Declaration declaration) {
    return declaration instanceof Variable variable && program.evaluate(variable).isConstant();
  }

  private GlobalAttributes storage(Block block, boolean defined) {
    CType type = block.type();
    GlobalAttributes attributes =
        defined
            ? GlobalAttributes.definition(typeOfInitializer(block))
            : GlobalAttributes.declaration(
                type.isComplete() || type instanceof CArray
                    ? program.irType(type)
                    : IntegerType.I8);
    boolean constant =
        (type.qualifiers().isConst() || type instanceof CReference)
            && Types.element(type).isComplete()
            && !Types.hasMutableMember(type);
    return (constant ? attributes.with(Trait.CONSTANT) : attributes)
        .withAddressSpace(type.qualifiers().addressSpace());
  }

  /** A global needs its initializer's type, and an initializer may need that very global. */
  private Type typeOfInitializer(Block block) {
    Contents contents = block.contents();
    if (contents.firstLink(0, contents.size) == contents.size) {
      return constant(block).type();
    }
    return new ConstantEmitter(
            program,
            scratch.get(),
            target ->
                scratch.get().poison(PointerType.of(target.type().qualifiers().addressSpace())),
            block)
        .emit()
        .type();
  }

  private String unused(String stem) {
    String name = stem;
    while (context.global(name).isPresent()) {
      name = stem + "." + lastSuffixes.merge(stem, 1, Integer::sum);
    }
    return name;
  }

  /** Returns the blocks that a block points to. */
  List<Block> targets(Block block) {
    List<Block> targets = new ArrayList<>();
    Contents contents = block.contents();
    for (long at = contents.firstLink(0, contents.size);
        at < contents.size;
        at = contents.firstLink(at + 1, contents.size)) {
      Object value = requireNonNull(contents.link(at)).value();
      if (value instanceof Pointer pointer) {
        targets.add(requireNonNull(pointer.block()));
      } else if (value instanceof MemberPointer member && member.method() != null) {
        targets.add(program.block(member.method()));
      }
    }
    return targets;
  }

  /** Returns the module of some blocks, and of all that their initializers lead to. */
  IrModule module(List<Block> roots) {
    IrModule.Builder module =
        IrModule.builder(context, program.target.layout()).triple(program.target.triple());
    Set<Block> seen = new LinkedHashSet<>(roots);
    Deque<Block> work = new ArrayDeque<>(seen);
    Set<GlobalValue> defined = new HashSet<>();
    // A root must make its global before a mere declaration of the same symbol does.
    roots.forEach(this::global);
    while (!work.isEmpty()) {
      Block block = work.remove();
      GlobalValue global = global(block);
      if (block.origin instanceof Declaration declaration) {
        checkAgreement(declaration, global);
      }
      module.declare(global);
      boolean evaluated =
          block.contents != null && (block.evaluation == null || block.evaluation.isConstant());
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

  /** A global is immutable, so one that was made too early, or by others, may not fit. */
  private void checkAgreement(Declaration declaration, GlobalValue global) {
    GlobalAttributes attributes = global.attributes();
    boolean defined = hasValue(declaration);
    boolean local = attributes.linkage().isLocal();
    boolean weak = declaration.is(Declaration.Trait.WEAK);
    String misfit = null;
    if (defined && !attributes.has(Trait.DEFINITION)) {
      misfit = "is not a definition";
    } else if (!declaration.is(Declaration.Trait.INTERNAL)
        && !global.name().equals(declaration.symbol())) {
      misfit = "has another name";
    } else if (weak
        ? !attributes.linkage().isInterposable()
        : local != (defined && declaration.is(Declaration.Trait.INTERNAL))) {
      misfit = "has another linkage";
    } else if (declaration.is(Declaration.Trait.THREAD_LOCAL)
        != attributes.has(Trait.THREAD_LOCAL)) {
      misfit = "differs in being thread-local";
    } else if (defined
        && attributes.alignment() != 0
        && attributes.alignment() < declaration.alignment()) {
      misfit = "is less aligned";
    }
    checkArgument(
        misfit == null,
        "'%s' already has the global %s, which %s",
        declaration.name(),
        global,
        misfit);
  }
}
