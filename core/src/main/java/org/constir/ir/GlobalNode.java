package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.internal.Names;
import org.constir.type.PointerType;
import org.jspecify.annotations.Nullable;

/**
 * What the four kinds of global share. They also share one namespace in a context.
 *
 * <p>It is public only because the compiler may infer it as the common type of two nodes.
 */
public abstract class GlobalNode extends Node {
  /** The constructor of a subclass. */
  interface Factory<G> {
    G create(TypeInContext owner, String name, GlobalAttributes attributes);
  }

  /** Globals of all kinds share their names, so the table keeps them under one kind. */
  static final ConstantKind KIND_IN_TABLE = ConstantKind.VARIABLE;

  private static final GlobalAttributes ANY = GlobalAttributes.declaration(PointerType.PTR);

  private final String name;
  private final GlobalAttributes attributes;

  /** How many globals the context had before this one: a guess at its position in a module. */
  final int likelyPosition;

  GlobalNode(TypeInContext owner, ConstantKind kind, String name, GlobalAttributes attributes) {
    super(owner, hash(name), Head.of(kind), 0);
    this.likelyPosition = Ints.saturatedCast(owner.context().globalCount.get());
    this.name = name;
    this.attributes = attributes;
  }

  @DontInline
  private static int hash(String name) {
    return Hashes.finish(Hashes.mixText(name.length(), name));
  }

  @DontInline
  static <G extends GlobalNode> G declare(
      Context context,
      String givenName,
      GlobalAttributes attributes,
      Class<G> kind,
      Factory<G> factory) {
    String name = Names.check(givenName, "global");
    GlobalChecks.check(kind, name, attributes);
    TypeInContext owner = context.owner(PointerType.of(attributes.addressSpace()));
    GlobalNode candidate = factory.create(owner, name, attributes);
    // Counted first, since a count that is too high is harmless.
    context.globalCount.incrementAndGet();
    GlobalNode global = context.table.intern(candidate);
    if (global != candidate) {
      context.globalCount.decrementAndGet();
      checkArgument(
          kind.isInstance(global) && global.attributes.equals(attributes),
          "%s is already declared as a %s with %s",
          global,
          global.getClass().getSimpleName(),
          global.attributes);
    }
    return kind.cast(global);
  }

  @DontInline
  static @Nullable GlobalValue find(Context context, String name) {
    Node first = context.table.firstWithHash(KIND_IN_TABLE, hash(name));
    return (GlobalValue)
        (first == null || (first instanceof GlobalNode global && global.name.equals(name))
            ? first
            : context.table.find(new GlobalVariable(context.owner(PointerType.PTR), name, ANY)));
  }

  @Override
  boolean isTwinOf(Node other) {
    return other instanceof GlobalNode global && name.equals(global.name);
  }

  /** Implements {@link GlobalValue#name}. */
  public String name() {
    return name;
  }

  /** Implements {@link GlobalValue#attributes}. */
  public GlobalAttributes attributes() {
    return attributes;
  }

  @Override
  public PointerType type() {
    return (PointerType) owner.type();
  }
}
