package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.internal.Names;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.SpecialType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/**
 * Owns constants and makes them unique. As a {@link ConstantBuilder} it checks types and interns,
 * and never evaluates: {@code add(2, 3)} stays an {@code add}.
 *
 * <p>Any number of threads may share a context. Finding an existing constant takes no lock; making
 * a new one locks a sixteenth of the table. A context never forgets a constant, unless it is {@link
 * #collecting}.
 */
public final class Context implements ConstantBuilder {
  /** The constructor of a node that is identified by its type. */
  private interface LeafFactory<N> {
    N create(TypeInContext owner, int hash);
  }

  /** The constructor of a node that is identified by its type and operands. */
  interface NaryFactory<N> {
    N create(TypeInContext owner, int hash, Constant[] operands);
  }

  final NodeTable table;

  /** No fewer than the globals that exist. */
  final AtomicLong globalCount = new AtomicLong();

  final LocalNames localNames = new LocalNames(this);
  private final Owners owners;

  /** Makes an empty context, which keeps every constant for as long as it lives. */
  public Context() {
    this(false);
  }

  private Context(boolean collecting) {
    table = collecting ? NodeTable.collecting() : new NodeTable();
    owners = new Owners(this, collecting);
  }

  /**
   * Returns an empty context whose unreachable constants the garbage collector frees. Equal
   * constants are still the same object, on any number of threads. Each takes more time and memory.
   *
   * <p>Globals are constants too, so keep those that matter in a module. Once one has been
   * collected, {@link #global} does not find it, and its name may be declared in another way.
   *
   * <p>All such contexts share one daemon thread, which shrinks their tables after a collection.
   */
  public static Context collecting() {
    return new Context(true);
  }

  /** Returns whether this context came from {@link #collecting}. */
  public boolean isCollecting() {
    return owners.areWeak();
  }

  /** Returns the integer that equals {@code value} modulo 2<sup>width</sup>. */
  public ConstantInt integer(IntegerType type, long value) {
    return ConstantInt.of(this, type, value);
  }

  /** Returns the integer with this value and width. */
  public ConstantInt integer(ApInt value) {
    return ConstantInt.of(this, value);
  }

  /**
   * Returns the integer with this value.
   *
   * @throws IllegalArgumentException if the value and the type differ in width
   */
  public ConstantInt integer(IntegerType type, ApInt value) {
    checkArgument(value.width() == type.width(), "%s cannot hold %s bits", type, value.width());
    return integer(value);
  }

  /** Returns {@code i1 true} or {@code i1 false}. */
  public ConstantInt bool(boolean value) {
    return integer(I1, value ? 1 : 0);
  }

  /** Returns the float with this value and format. */
  public ConstantFP floating(ApFloat value) {
    return ConstantFP.of(this, value);
  }

  /** Returns the float of this type that is nearest to {@code value}. */
  public ConstantFP floating(FloatType type, double value) {
    if (type == FloatType.DOUBLE) {
      return ConstantFP.of(this, type.format(), Double.doubleToRawLongBits(value));
    }
    return type == FloatType.FLOAT && !Double.isNaN(value)
        ? ConstantFP.of(
            this, type.format(), Integer.toUnsignedLong(Float.floatToRawIntBits((float) value)))
        : converted(type, value);
  }

  @DontInline
  private ConstantFP converted(FloatType type, double value) {
    if (type == FloatType.PPC_FP128) {
      // The low half is the first double; the second, which corrects it, is zero.
      ApInt bits = ApInt.ofUnsigned(type.width(), Double.doubleToRawLongBits(value));
      return floating(ApFloat.fromBits(type.format(), bits));
    }
    return floating(ApFloat.of(value).convert(type.format()));
  }

  /** Returns {@code null}. */
  public ConstantPointerNull nullPointer(PointerType type) {
    return (ConstantPointerNull) zero(type);
  }

  /**
   * Returns the zero of any type: 0, +0.0, {@code null}, {@code zeroinitializer} or {@code none}.
   */
  @DontInline
  public Constant zero(Type type) {
    TypeInContext owner = owner(type);
    Constant zero = owner.zero;
    if (zero == null) {
      zero = newZero(type);
      owner.zero = zero;
    }
    return zero;
  }

  @DontInline
  private Constant newZero(Type type) {
    if (type instanceof IntegerType integer) {
      return integer(integer, 0);
    } else if (type instanceof FloatType real) {
      return floating(ApFloat.zero(real.format(), false));
    } else if (type instanceof PointerType) {
      return leaf(ConstantKind.NULL_POINTER, type, ConstantPointerNull::new);
    } else if (type == SpecialType.TOKEN) {
      return leaf(ConstantKind.TOKEN_NONE, type, ConstantTokenNone::new);
    }
    return leaf(ConstantKind.AGGREGATE_ZERO, type, ConstantAggregateZero::new);
  }

  /** Returns the integer, float or vector of them that has every bit set. */
  @DontInline
  public Constant allOnes(Type type) {
    if (type instanceof VectorType vector) {
      return splat(vector, allOnes(vector.elementType()));
    } else if (type instanceof FloatType real) {
      return floating(ApFloat.fromBits(real.format(), ApInt.allOnes(real.width())));
    }
    checkArgument(type instanceof IntegerType, "%s is not made of numbers", type);
    return integer((IntegerType) type, -1);
  }

  /** Returns {@code undef}. */
  @DontInline
  public UndefValue undef(Type type) {
    TypeInContext owner = owner(type);
    UndefValue undef = owner.undef;
    if (undef == null) {
      undef = leaf(ConstantKind.UNDEF, type, UndefValue::new);
      owner.undef = undef;
    }
    return undef;
  }

  /** Returns {@code poison}. */
  @DontInline
  public PoisonValue poison(Type type) {
    TypeInContext owner = owner(type);
    PoisonValue poison = owner.poison;
    if (poison == null) {
      poison = leaf(ConstantKind.POISON, type, PoisonValue::new);
      owner.poison = poison;
    }
    return poison;
  }

  /** Returns the unknown with this name and type. */
  public Placeholder placeholder(String name, Type type) {
    return Placeholder.of(this, Names.check(name, "placeholder"), checkHasValues(type));
  }

  /**
   * Returns the array, struct or fixed vector with these elements. Each value has one
   * representation, so the result may be a literal, such as packed data or {@code zeroinitializer}.
   */
  public Constant aggregate(Type type, List<? extends Constant> elements) {
    return Aggregates.of(this, type, Node.copyOf(elements));
  }

  /** Returns the array of these elements, as {@link #aggregate} does. */
  public Constant array(Type elementType, List<? extends Constant> elements) {
    return aggregate(ArrayType.of(elementType, elements.size()), elements);
  }

  /** Returns the literal struct of these fields, as {@link #aggregate} does. */
  public Constant struct(Constant... fields) {
    Type[] types = new Type[fields.length];
    Arrays.setAll(types, i -> Nodes.typeOf(fields[i]));
    return aggregate(StructType.of(types), Arrays.asList(fields));
  }

  /** Returns the fixed vector of these lanes, as {@link #aggregate} does. */
  public Constant vector(Constant... lanes) {
    checkArgument(lanes.length > 0, "a vector needs at least one lane");
    return aggregate(VectorType.of(lanes[0].type(), lanes.length), Arrays.asList(lanes));
  }

  /** Returns the vector with the same constant in every lane. */
  public Constant splat(VectorType type, Constant element) {
    return Aggregates.splat(this, type, element);
  }

  /**
   * Returns an array or fixed vector of 8, 16, 32 or 64-bit numbers, from the low bits of each
   * {@code long}. It makes no node for an element.
   */
  public Constant data(Type type, long... elementBits) {
    return Aggregates.fromBits(this, type, elementBits);
  }

  /**
   * Returns an array or fixed vector of 8, 16, 32 or 64-bit numbers, from the bytes that remain in
   * a buffer. Each element is little-endian. The buffer is left as it is.
   */
  public Constant data(Type type, ByteBuffer littleEndian) {
    return Aggregates.fromBytes(this, type, littleEndian);
  }

  /** Returns the array of {@code i8} with these bytes. */
  public Constant bytes(byte[] bytes) {
    return data(ArrayType.of(I8, bytes.length), ByteBuffer.wrap(bytes));
  }

  /** Returns the array of {@code i8} with the text in UTF-8 and then a zero. */
  public Constant cString(String text) {
    return bytes(Names.encode(text + '\0'));
  }

  /** Declares an external variable, as {@link #variable(String, GlobalAttributes)} does. */
  public GlobalVariable variable(String name, Type valueType) {
    return variable(name, GlobalAttributes.declaration(valueType));
  }

  /**
   * Declares a variable. All globals of a context share one namespace.
   *
   * @throws IllegalArgumentException if the name is already declared in another way, or if the
   *     attributes contradict each other, as those of a private declaration do
   */
  public GlobalVariable variable(String name, GlobalAttributes attributes) {
    checkHasValues(attributes.valueType());
    return GlobalNode.declare(this, name, attributes, GlobalVariable.class, GlobalVariable::new);
  }

  /** Declares an external function, as {@link #variable(String, GlobalAttributes)} does. */
  public GlobalFunction function(String name, FunctionType signature) {
    return function(name, GlobalAttributes.declaration(signature));
  }

  /**
   * Declares a pure operation: a function whose calls are nodes, such as an intrinsic of one
   * target. A call must depend only on its arguments, and have no effect.
   *
   * @throws IllegalArgumentException if the operation is variadic or has no value, if it is an
   *     {@link Intrinsic}, or if the name is already declared otherwise
   */
  public GlobalFunction operation(String name, FunctionType signature) {
    checkArgument(
        !signature.isVariadic() && !(signature.resultType() instanceof SpecialType),
        "an operation cannot have type %s",
        signature);
    checkArgument(Intrinsic.forFunction(name).isEmpty(), "%s is an Intrinsic already", name);
    return function(
        name, GlobalAttributes.declaration(signature).with(GlobalAttributes.Trait.PURE));
  }

  /** Declares a function, whose value type is its signature. */
  public GlobalFunction function(String name, GlobalAttributes attributes) {
    Type type = attributes.valueType();
    checkArgument(type instanceof FunctionType, "a function cannot have type %s", type);
    return GlobalNode.declare(this, name, attributes, GlobalFunction.class, GlobalFunction::new);
  }

  /** Declares an alias, which is always a definition. */
  public GlobalAlias alias(String name, GlobalAttributes attributes) {
    GlobalAttributes defined = attributes.with(GlobalAttributes.Trait.DEFINITION);
    return GlobalNode.declare(this, name, defined, GlobalAlias.class, GlobalAlias::new);
  }

  /** Declares an ifunc, which is always a definition. */
  public GlobalIFunc ifunc(String name, GlobalAttributes attributes) {
    GlobalAttributes defined = attributes.with(GlobalAttributes.Trait.DEFINITION);
    return GlobalNode.declare(this, name, defined, GlobalIFunc.class, GlobalIFunc::new);
  }

  /** Returns the global that was declared with this name, if any. */
  public Optional<GlobalValue> global(String name) {
    return Optional.ofNullable(GlobalNode.find(this, Names.canonical(name)));
  }

  /**
   * Returns a name for a new private or internal global: the stem if it is free, or else {@code
   * stem.1}, {@code stem.2} and so on. A number gives a number. No global has the name yet, and no
   * call on any thread gets it again. It takes constant time on average.
   *
   * <p>A {@link #collecting} context cannot remember every name that it gave, so after the first
   * few thousand each one has a suffix, even if its stem is free.
   */
  public String freshName(String stem) {
    return localNames.fresh(Names.check(stem, "global"));
  }

  /** Returns {@code blockaddress(function, %label)}. */
  public BlockAddress blockAddress(GlobalFunction function, String label) {
    checkOwns(function);
    return BlockAddress.of(this, function, Names.check(label, "label"));
  }

  /** Returns {@code dso_local_equivalent function}. */
  public DsoLocalEquivalent dsoLocalEquivalent(GlobalValue function) {
    checkOwns(function);
    checkArgument(
        function.attributes().valueType() instanceof FunctionType, "%s is no function", function);
    return nary(
        ConstantKind.DSO_LOCAL_EQUIVALENT,
        function.type(),
        new Constant[] {function},
        DsoLocalEquivalent.class,
        DsoLocalEquivalent::new);
  }

  /** Returns {@code no_cfi function}. */
  public NoCfiValue noCfi(GlobalValue function) {
    checkOwns(function);
    Constant[] operands = {function};
    return nary(ConstantKind.NO_CFI, function.type(), operands, NoCfiValue.class, NoCfiValue::new);
  }

  /** Returns a signed pointer. {@link ConstantPtrAuth} describes the arguments. */
  public ConstantPtrAuth ptrAuth(
      Constant pointer,
      ConstantInt key,
      ConstantInt discriminator,
      Constant addressDiscriminator,
      Constant deactivationSymbol) {
    Constant[] operands = {pointer, key, discriminator, addressDiscriminator, deactivationSymbol};
    Arrays.stream(operands).forEach(this::checkOwns);
    checkArgument(
        pointer.type() instanceof PointerType
            && key.type() == I32
            && discriminator.type() == I64
            && addressDiscriminator.type() instanceof PointerType
            && deactivationSymbol.type() instanceof PointerType,
        "ptrauth takes a pointer, an i32, an i64 and two pointers, not %s",
        Arrays.asList(operands));
    return nary(
        ConstantKind.PTR_AUTH,
        pointer.type(),
        operands,
        ConstantPtrAuth.class,
        ConstantPtrAuth::new);
  }

  /**
   * Returns this context's equal of a constant from any context, declaring the globals that it
   * mentions. It takes time linear in the number of distinct nodes.
   *
   * <p>A private, internal or unnamed global stays distinct from every other: if its name is taken,
   * its copy gets a {@linkplain #freshName fresh one}. Copying it again, or back, gives the same
   * node.
   *
   * <p>Once copied, it holds its name like any other global. So copy the external globals first, if
   * a local one may have the name of one of them.
   *
   * @throws IllegalArgumentException if this context declares another global's name in another way
   */
  public Constant copy(Constant constant) {
    return constant.context() == this ? constant : Rebuilding.copier(this).apply(constant);
  }

  /** Returns a {@link #copy} of each constant, visiting the nodes that they share only once. */
  public List<Constant> copyAll(List<? extends Constant> constants) {
    return constants.stream().map(Rebuilding.copier(this)::apply).toList();
  }

  /**
   * Returns how many constants this context holds. A {@link #collecting} one counts those that have
   * not been collected yet, in linear time.
   */
  public int size() {
    return table.size();
  }

  @Override
  public Context context() {
    return this;
  }

  @Override
  public Constant build(ConstantExprKeyType key) {
    // LLVM spells a scalable splat as this shuffle; here it has the one representation of a splat.
    if (key.opcode() == OtherOpcode.SHUFFLE_VECTOR
        && key.type().isScalable()
        && key.indices().get(0) == 0
        && key.operand(0) instanceof InsertElementConstantExpr insert
        && insert.index().isZero()) {
      checkOwns(key.operand(1));
      return splat((VectorType) key.type(), insert.element());
    }
    return key.intern(this);
  }

  @Override
  public Constant binary(BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return CommonShapes.binary(this, opcode, flags, left, right);
  }

  @Override
  public Constant cast(CastOpcode opcode, Flags flags, Constant value, Type type) {
    return CommonShapes.cast(this, opcode, flags, value, type);
  }

  @Override
  public Constant getElementPtr(Type source, Flags flags, Constant base, Constant... indices) {
    return CommonShapes.getElementPtr(this, source, flags, base, indices);
  }

  @Override
  public Constant offset(Flags flags, Constant base, ApInt bytes) {
    return CommonShapes.offset(this, flags, base, bytes);
  }

  /**
   * Refuses a constant of another context.
   *
   * @throws IllegalArgumentException if this context does not own the constant
   */
  public void checkOwns(Constant constant) {
    checkArgument(
        Node.of(constant).owner.context() == this, "%s belongs to another context", constant);
  }

  TypeInContext owner(Type type) {
    return owners.of(type);
  }

  @DontInline
  private <N extends Node> N leaf(ConstantKind kind, Type type, LeafFactory<N> factory) {
    int hash = Hashes.finish(Hashes.mix(kind.seed(type), 0));
    return table.intern(factory.create(owner(checkHasValues(type)), hash));
  }

  <N extends NaryNode> N nary(
      ConstantKind kind,
      Type type,
      Constant[] operands,
      Class<N> nodeClass,
      NaryFactory<N> factory) {
    int hash = Hashes.finish(NaryNode.mixOperands(kind.seed(type), operands, 0));
    return table.firstWithHash(kind, hash) instanceof NaryNode found
            && nodeClass.isInstance(found)
            && found.has(type, operands)
        ? nodeClass.cast(found)
        : table.intern(factory.create(owner(type), hash, operands));
  }

  private static Type checkHasValues(Type type) {
    boolean hasValues =
        type instanceof SpecialType
            ? type == SpecialType.TOKEN || type == SpecialType.X86_AMX
            : !(type instanceof FunctionType);
    checkArgument(hasValues, "no constant has type %s", type);
    return type;
  }
}
