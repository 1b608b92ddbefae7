package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.constir.internal.Names;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.layout.DataLayout;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Globals with their definitions, for one target. A module is immutable and thread-safe.
 *
 * <p>Declare the globals in the {@link Context}, define them in a {@link Builder}, and freeze that
 * with {@link Builder#build}. Since definitions are kept apart from addresses, a global may mention
 * itself while the nodes stay acyclic.
 */
public final class IrModule {
  private final Context context;
  private final DataLayout layout;
  private final @Nullable String triple;
  private final ImmutableMap<String, StructType> types;
  private final ImmutableList<GlobalValue> globals;
  private final Definitions definitions;
  private final ImmutableMap<GlobalFunction, FunctionBody> bodies;

  /** Only for the functions outside the default float environment. */
  private final ImmutableMap<GlobalFunction, FunctionBody> portableBodies;

  private final ImmutableMap<GlobalFunction, Set<BodyTrait>> traits;
  private final ImmutableMap<GlobalFunction, List<Fact>> facts;
  private final Set<Omission> omissions;

  private IrModule(Builder builder) {
    context = builder.context;
    layout = builder.layout;
    triple = builder.triple;
    types = ImmutableMap.copyOf(builder.types);
    globals = ImmutableList.copyOf(builder.definitions.globals());
    definitions = new Definitions(builder.definitions);
    bodies = ImmutableMap.copyOf(builder.bodies);
    portableBodies = ImmutableMap.copyOf(builder.portableBodies);
    traits = ImmutableMap.copyOf(builder.traits);
    facts = ImmutableMap.copyOf(builder.facts);
    omissions = Sets.immutableEnumSet(builder.omissions);
  }

  /** Starts an empty module. */
  public static Builder builder(Context context, DataLayout layout) {
    return new Builder(context, layout, new Definitions());
  }

  /** Returns a builder that starts from this module. */
  public Builder toBuilder() {
    Builder builder = new Builder(context, layout, new Definitions(definitions));
    builder.triple = triple;
    types.values().forEach(builder::addType);
    builder.bodies.putAll(bodies);
    builder.portableBodies.putAll(portableBodies);
    builder.traits.putAll(traits);
    builder.facts.putAll(facts);
    builder.omissions.addAll(omissions);
    return builder;
  }

  /** Returns the context that owns the module's constants. */
  public Context context() {
    return context;
  }

  /** Returns the data layout. */
  public DataLayout layout() {
    return layout;
  }

  /** Returns the target triple, if the module names one. */
  public Optional<String> triple() {
    return Optional.ofNullable(triple);
  }

  /** Returns what the module's text had, apart from code, that is not here. */
  public Set<Omission> omissions() {
    return omissions;
  }

  /** Returns the named structs: those that were added, and those in the globals' value types. */
  public List<StructType> types() {
    return types.values().asList();
  }

  /** Returns the struct with this name, if it is among the {@link #types()}. */
  public Optional<StructType> type(String name) {
    return Optional.ofNullable(types.get(Names.canonical(name)));
  }

  /** Returns the globals, in the order in which they were added. */
  public List<GlobalValue> globals() {
    return globals;
  }

  /** Returns the global with this name, if it is among the {@link #globals()}. */
  public Optional<GlobalValue> global(String name) {
    return context.global(name).filter(definitions::contains);
  }

  /** Returns the {@link #global} with this name, if it is a variable. */
  public Optional<GlobalVariable> variable(String name) {
    return global(name).flatMap(global -> global.tryAs(GlobalVariable.class));
  }

  /** Returns the {@link #global} with this name, if it is a function. */
  public Optional<GlobalFunction> function(String name) {
    return global(name).flatMap(global -> global.tryAs(GlobalFunction.class));
  }

  /** Returns the {@link #global} with this name, if it is an alias. */
  public Optional<GlobalAlias> alias(String name) {
    return global(name).flatMap(global -> global.tryAs(GlobalAlias.class));
  }

  /** Returns the {@link #global} with this name, if it is an ifunc. */
  public Optional<GlobalIFunc> ifunc(String name) {
    return global(name).flatMap(global -> global.tryAs(GlobalIFunc.class));
  }

  /** Returns a variable's initializer, an alias's aliasee or an ifunc's resolver, if it has one. */
  public Optional<Constant> definition(GlobalValue global) {
    return Optional.ofNullable(definitions.get(global));
  }

  /**
   * Returns a function's body, if it is a single block that returns a value. The body says only
   * what is returned: ask {@link #mayHaveEffects} before replacing a call with that.
   *
   * <p>Its nodes may be folded anywhere. So if the function's {@link FloatEnvironment} is not the
   * default, each operation that depends on it is an {@link FunctionBody.Unknown} step here.
   */
  public Optional<FunctionBody> body(GlobalFunction function) {
    return Optional.ofNullable(portableBodies.getOrDefault(function, bodies.get(function)));
  }

  /**
   * Returns a function's body as it was defined, in which float operations are nodes whatever the
   * environment. Fold them only under the function's {@link #traits}. In the default environment,
   * this is the very object that {@link #body} gives.
   */
  public Optional<FunctionBody> fullBody(GlobalFunction function) {
    return Optional.ofNullable(bodies.get(function));
  }

  /** Returns the traits of a function's {@link #body}. A function without one has none. */
  public Set<BodyTrait> traits(GlobalFunction function) {
    return traits.getOrDefault(function, Set.of());
  }

  /**
   * Returns what is known of the values in a function's {@link #fullBody}, on every call that
   * returns. A function without a body has no facts.
   */
  public List<Fact> facts(GlobalFunction function) {
    return facts.getOrDefault(function, List.of());
  }

  /**
   * Returns false only if a call of the function does nothing but return its body's result. That
   * takes a body without {@link BodyTrait#EFFECTS}, which the linker cannot replace.
   */
  public boolean mayHaveEffects(GlobalFunction function) {
    return !bodies.containsKey(function)
        || function.attributes().isInterposable()
        || traits(function).contains(BodyTrait.EFFECTS);
  }

  /**
   * Collects the parts of a module. It is not thread-safe. Each method throws {@link
   * IllegalArgumentException} for a part that does not fit; defining a global again replaces its
   * definition.
   */
  public static final class Builder {
    private final Context context;
    private final DataLayout layout;
    private final Map<String, StructType> types = new LinkedHashMap<>();
    private final Set<Type> seenTypes = new HashSet<>();
    private final Definitions definitions;
    private final Map<GlobalFunction, FunctionBody> bodies = new HashMap<>();
    private final Map<GlobalFunction, FunctionBody> portableBodies = new HashMap<>();
    private final Map<GlobalFunction, Set<BodyTrait>> traits = new HashMap<>();
    private final Map<GlobalFunction, List<Fact>> facts = new HashMap<>();
    private final Set<Omission> omissions = EnumSet.noneOf(Omission.class);
    private @Nullable String triple;

    private Builder(Context context, DataLayout layout, Definitions definitions) {
      this.definitions = definitions;
      this.context = context;
      this.layout = layout;
    }

    /** Names the target. */
    public Builder triple(String targetTriple) {
      triple = targetTriple;
      return this;
    }

    /** Records that something was left out, for whoever writes the module to be warned of. */
    public Builder omitted(Omission omission) {
      omissions.add(omission);
      return this;
    }

    /** Adds the named structs in a type, refusing a second body under one name. */
    public Builder addType(Type type) {
      if (!seenTypes.contains(type)) {
        type.parts().forEach(this::addType);
        if (type instanceof StructType struct && struct.name().isPresent()) {
          checkArgument(
              types.putIfAbsent(struct.name().get(), struct) == null, "%s has two bodies", struct);
        }
        seenTypes.add(type);
      }
      return this;
    }

    /** Adds a global, which keeps its place if it is already there. */
    public Builder declare(GlobalValue global) {
      context.checkOwns(global);
      addType(global.attributes().valueType());
      definitions.add(global);
      return this;
    }

    /** Adds a variable, which was declared as a definition, with its initializer. */
    public Builder define(GlobalVariable variable, Constant initializer) {
      return define(variable, initializer, variable.attributes().valueType());
    }

    /** Adds an alias with the address that it stands for. */
    public Builder define(GlobalAlias alias, Constant aliasee) {
      return define(alias, aliasee, alias.type());
    }

    /** Adds an ifunc with its resolver. */
    public Builder define(GlobalIFunc ifunc, Constant resolver) {
      checkArgument(resolver.type() instanceof PointerType, "%s cannot be a resolver", resolver);
      return define(ifunc, resolver, resolver.type());
    }

    /**
     * Adds a function, which was declared as a definition, with its body. That is taken to have
     * effects if it has an {@link FunctionBody.Unknown} step, or a call that {@linkplain
     * ConstantExprKeyType#mayHaveEffects may have them}. A function that is defined again keeps its
     * traits, and loses its facts unless the body is the same.
     */
    public Builder define(GlobalFunction function, FunctionBody body) {
      Set<BodyTrait> implied = new HashSet<>(traits.getOrDefault(function, Set.of()));
      if (body.steps().stream().anyMatch(FunctionBody.Unknown.class::isInstance)) {
        implied.add(BodyTrait.EFFECTS);
      }
      Traversal.forEachNode(
          body.result(),
          node -> {
            if (node instanceof IntrinsicConstantExpr call
                && ConstantExprKeyType.of(call).mayHaveEffects()) {
              implied.add(BodyTrait.EFFECTS);
            }
          });
      return define(function, body, implied);
    }

    /** Adds a function, which was declared as a definition, with its full body and these traits. */
    public Builder define(GlobalFunction function, FunctionBody body, Set<BodyTrait> bodyTraits) {
      Type result = ((FunctionType) function.attributes().valueType()).resultType();
      checkDefinition(function, body.result(), result);
      body.parameters().forEach(context::checkOwns);
      body.steps().forEach(this::checkOwns);
      declare(function);
      if (!body.equals(bodies.put(function, body))) {
        facts.remove(function);
      }
      traits.put(function, Sets.immutableEnumSet(bodyTraits));
      if (FloatEnvironment.of(bodyTraits).isDefault()) {
        portableBodies.remove(function);
      } else {
        portableBodies.put(function, PortableBody.of(body));
      }
      return this;
    }

    /** Sets what is known of the values in a function's body, which must be defined first. */
    public Builder facts(GlobalFunction function, List<? extends Fact> known) {
      checkArgument(bodies.containsKey(function), "%s has no body", function);
      known.forEach(fact -> context.checkOwns(fact.subject()));
      facts.put(function, List.copyOf(known));
      return this;
    }

    private Builder define(GlobalValue global, Constant value, Type type) {
      checkDefinition(global, value, type);
      addType(global.attributes().valueType());
      definitions.put(global, value);
      return this;
    }

    private void checkOwns(FunctionBody.Step step) {
      context.checkOwns(step.result());
      operandOf(step).ifPresent(context::checkOwns);
    }

    private static Optional<Constant> operandOf(FunctionBody.Step step) {
      if (step instanceof FunctionBody.Load load) {
        return Optional.of(load.pointer());
      }
      return step instanceof FunctionBody.Freeze freeze
          ? Optional.of(freeze.operand())
          : Optional.empty();
    }

    private void checkDefinition(GlobalValue global, Constant value, Type type) {
      context.checkOwns(global);
      context.checkOwns(value);
      checkArgument(global.attributes().has(Trait.DEFINITION), "%s is only declared", global);
      checkArgument(value.type() == type, "%s needs %s, not %s", global, type, value.type());
    }

    private void declareMentionedGlobals() {
      Traversal<Constant> mentions =
          Traversal.of(
              (node, operands) -> {
                node.tryAs(GlobalValue.class).ifPresent(this::declare);
                return node;
              });
      for (GlobalValue global : List.copyOf(definitions.globals())) {
        Optional.ofNullable(definitions.get(global)).ifPresent(mentions::apply);
        FunctionBody body = bodies.get(global);
        if (body != null) {
          body.steps().forEach(step -> operandOf(step).ifPresent(mentions::apply));
          mentions.apply(body.result());
          facts.getOrDefault(global, List.of()).forEach(fact -> mentions.apply(fact.subject()));
        }
      }
    }

    /**
     * Freezes the module, after adding each global that its definitions mention. It takes time
     * linear in the module.
     *
     * @throws IllegalArgumentException for a missing definition or a cycle of aliases
     */
    public IrModule build() {
      // A module that has every global of its context can mention no other.
      if (definitions.globals().size() < context.globalCount.get()) {
        declareMentionedGlobals();
      }
      for (GlobalValue global : definitions.undefined()) {
        checkArgument(
            !global.attributes().has(Trait.DEFINITION) || global instanceof GlobalFunction,
            "%s is never defined",
            global);
      }
      AliasCycles.check(definitions);
      return new IrModule(this);
    }
  }
}
