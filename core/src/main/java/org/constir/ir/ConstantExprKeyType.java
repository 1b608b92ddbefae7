package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static org.constir.ir.Nodes.opcodeOf;
import static org.constir.ir.Nodes.typeOf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.constir.internal.DontInline;
import org.constir.internal.Hashes;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The identity of an expression: a well-typed operation that need not be interned yet.
 *
 * <p>A key is made from fields, {@linkplain #of from a node}, or {@linkplain #withOperands from a
 * node and new operands}; making one checks the types, and throws {@link IllegalArgumentException}
 * if they are wrong. {@link ConstantBuilder#build} turns it into a constant. Keys are immutable.
 */
public final class ConstantExprKeyType {
  /** What a GEP with an {@code inrange} has beside its operands. */
  private record RangedSource(Type type, InRange range) {}

  private final Type type;
  private final Opcode opcode;
  private final char head;
  private final Constant[] operands;

  /**
   * A list of indices, a GEP's source type or {@link RangedSource}, or a call's {@link Constraint}.
   * Most folds make a key, and sharing this field keeps one at 32 bytes.
   */
  private final @Nullable Object detail;

  private ConstantExprKeyType(
      Type type, Opcode opcode, char head, Constant[] operands, @Nullable Object detail) {
    this.type = type;
    this.opcode = opcode;
    this.head = head;
    this.operands = operands;
    this.detail = detail;
  }

  private static ConstantExprKeyType plain(
      Type type, Opcode opcode, Flags flags, Constant... operands) {
    return detailed(type, opcode, flags, null, operands);
  }

  private static ConstantExprKeyType indexed(
      Type type, Opcode opcode, List<Integer> indices, Constant... operands) {
    return detailed(type, opcode, Flags.NONE, List.copyOf(indices), operands);
  }

  private static ConstantExprKeyType detailed(
      Type type, Opcode opcode, Flags flags, @Nullable Object detail, Constant[] operands) {
    TypeChecks.flags(opcode, flags);
    return new ConstantExprKeyType(type, opcode, Head.of(opcode, flags), operands, detail);
  }

  /** Returns the key of a binary operation. */
  public static ConstantExprKeyType binary(
      BinaryOpcode opcode, Flags flags, Constant left, Constant right) {
    return plain(
        TypeChecks.binary(opcode, typeOf(left), typeOf(right)), opcode, flags, left, right);
  }

  /** Returns the key of a cast. */
  public static ConstantExprKeyType cast(CastOpcode opcode, Flags flags, Constant value, Type to) {
    return plain(TypeChecks.cast(opcode, typeOf(value), to), opcode, flags, value);
  }

  /** Returns the key of an {@code icmp} or an {@code fcmp}. */
  public static ConstantExprKeyType compare(
      ComparePredicate predicate, Flags flags, Constant left, Constant right) {
    Type type = TypeChecks.compare(predicate, typeOf(left), typeOf(right));
    return plain(type, predicate, flags, left, right);
  }

  /** Returns the key of an {@code fneg}. */
  public static ConstantExprKeyType fneg(Constant value) {
    return plain(TypeChecks.fneg(typeOf(value)), OtherOpcode.FNEG, Flags.NONE, value);
  }

  /** Returns the key of a {@code select}. */
  public static ConstantExprKeyType select(Constant condition, Constant ifTrue, Constant ifFalse) {
    Type type = TypeChecks.select(typeOf(condition), typeOf(ifTrue), typeOf(ifFalse));
    return plain(type, OtherOpcode.SELECT, Flags.NONE, condition, ifTrue, ifFalse);
  }

  /** Returns the key of a {@code getelementptr}. */
  public static ConstantExprKeyType getElementPtr(
      Type source, Flags flags, Constant base, List<? extends Constant> indices) {
    return getElementPtr(source, flags, base, Node.copyOf(indices));
  }

  static ConstantExprKeyType getElementPtr(
      Type source, Flags flags, Constant base, Constant[] indices) {
    Constant[] operands = new Constant[1 + indices.length];
    operands[0] = base;
    for (int i = 1; i < operands.length; i++) {
      operands[i] = indices[i - 1];
    }
    Type type = TypeChecks.getElementPtr(source, operands);
    return detailed(type, OtherOpcode.GET_ELEMENT_PTR, flags, source, operands);
  }

  /** Returns the key of an {@code extractelement}. */
  public static ConstantExprKeyType extractElement(Constant vector, Constant index) {
    Type type = TypeChecks.extractElement(typeOf(vector), typeOf(index));
    return plain(type, OtherOpcode.EXTRACT_ELEMENT, Flags.NONE, vector, index);
  }

  /** Returns the key of an {@code insertelement}. */
  public static ConstantExprKeyType insertElement(
      Constant vector, Constant element, Constant index) {
    Type type = TypeChecks.insertElement(typeOf(vector), typeOf(element), typeOf(index));
    return plain(type, OtherOpcode.INSERT_ELEMENT, Flags.NONE, vector, element, index);
  }

  /** Returns the key of a {@code shufflevector}. In the mask, -1 asks for a poison lane. */
  public static ConstantExprKeyType shuffleVector(
      Constant first, Constant second, List<Integer> mask) {
    Type type = TypeChecks.shuffleVector(typeOf(first), typeOf(second), mask);
    return indexed(type, OtherOpcode.SHUFFLE_VECTOR, mask, first, second);
  }

  /** Returns the key of an {@code extractvalue}. */
  public static ConstantExprKeyType extractValue(Constant aggregate, List<Integer> path) {
    Type type = TypeChecks.extractValue(typeOf(aggregate), path);
    return indexed(type, OtherOpcode.EXTRACT_VALUE, path, aggregate);
  }

  /** Returns the key of an {@code insertvalue}. */
  public static ConstantExprKeyType insertValue(
      Constant aggregate, Constant element, List<Integer> path) {
    Type type = TypeChecks.insertValue(typeOf(aggregate), typeOf(element), path);
    return indexed(type, OtherOpcode.INSERT_VALUE, path, aggregate, element);
  }

  /** Returns the key of a call of an intrinsic. */
  public static ConstantExprKeyType call(
      Intrinsic intrinsic, Type result, List<? extends Constant> arguments) {
    Constant[] operands = Node.copyOf(arguments);
    Signature.check(intrinsic, result, operands);
    return plain(result, intrinsic, Flags.NONE, operands);
  }

  /**
   * Returns the key of a call of a {@linkplain Context#operation pure operation} or of a {@link
   * LibraryFunction}. The memory that one of those reads must never change.
   */
  public static ConstantExprKeyType call(
      GlobalFunction function, List<? extends Constant> arguments) {
    FunctionType signature = (FunctionType) function.attributes().valueType();
    List<Type> types = Lists.transform(arguments, Constant::type);
    checkArgument(
        function.attributes().has(GlobalAttributes.Trait.PURE)
            || LibraryFunction.namedAnywhere(function).isPresent(),
        "%s is neither a pure operation nor a known function of the C library",
        ConstantPrinter.printValue(function));
    checkArgument(
        signature.parameterTypes().equals(types) && !signature.isVariadic(),
        "%s has type %s, so it cannot take %s",
        ConstantPrinter.printValue(function),
        signature,
        types);
    return call(
        Intrinsic.CALL,
        signature.resultType(),
        ImmutableList.<Constant>builder().add(function).addAll(arguments).build());
  }

  /** Returns the key of a constrained float operation. */
  public static ConstantExprKeyType call(
      Constraint constraint, Type result, List<? extends Constant> arguments) {
    Constant[] operands = Node.copyOf(arguments);
    ConstrainedTypes.check(constraint, result, operands);
    return detailed(result, constraint.intrinsic(), Flags.NONE, constraint, operands);
  }

  /** Returns the key of an existing node. */
  public static ConstantExprKeyType of(ConstantExpr node) {
    Opcode opcode = requireNonNull(opcodeOf(node));
    return new ConstantExprKeyType(
        typeOf(node), opcode, Node.of(node).head, operandsOf(node), detailOf(node));
  }

  private static Constant[] operandsOf(ConstantExpr node) {
    if (node instanceof BinaryConstantExpr binary) {
      return new Constant[] {binary.left(), binary.right()};
    }
    return node instanceof CastConstantExpr cast
        ? new Constant[] {cast.source()}
        : ((NaryNode) node).operands;
  }

  private static @Nullable Object detailOf(Constant node) {
    if (node instanceof GetElementPtrConstantExpr gep) {
      return source(gep.sourceElementType(), gep.inRange);
    } else if (node instanceof IntrinsicConstantExpr call) {
      return call.constraint;
    }
    return node instanceof IndexedNode indexed ? indexed.indices : null;
  }

  private static Object source(Type type, @Nullable InRange range) {
    return range == null ? type : new RangedSource(type, range);
  }

  /** Returns the key of a node like the given one, with other operands. */
  public static ConstantExprKeyType withOperands(
      ConstantExpr node, List<? extends Constant> operands) {
    return of(node).withOperands(operands);
  }

  /**
   * Returns this key with other operands, and the type of result that they imply. A cast or a call
   * keeps its type of result.
   */
  public ConstantExprKeyType withOperands(List<? extends Constant> others) {
    checkArgument(
        others.size() == operands.length, "%s cannot have %s operands", this, others.size());
    int same = 0;
    while (same < operands.length && others.get(same) == operands[same]) {
      same++;
    }
    return same == operands.length ? this : withOperands(Node.copyOf(others));
  }

  private ConstantExprKeyType withOperands(Constant[] replaced) {
    return isTypedAlike(replaced)
        ? new ConstantExprKeyType(type, opcode, head, replaced, detail)
        : retyped(Arrays.asList(replaced));
  }

  /** A type rule reads the values of a GEP's indices, of a literal argument and of a callee. */
  private boolean isTypedAlike(Constant[] others) {
    for (int i = 0; i < others.length; i++) {
      if (others[i] != operands[i]
          && (typeOf(others[i]) != typeOf(operands[i])
              || (i > 1 && opcode == OtherOpcode.GET_ELEMENT_PTR)
              || (opcode instanceof Intrinsic call
                  && (i == call.signature.literal() || (i == 0 && call == Intrinsic.CALL))))) {
        return false;
      }
    }
    return true;
  }

  @DontInline
  private ConstantExprKeyType retyped(List<Constant> others) {
    Constant first = others.get(0);
    Flags flags = flags();
    return switch (kind()) {
      case BINARY -> binary((BinaryOpcode) opcode, flags, first, others.get(1));
      case CAST -> cast((CastOpcode) opcode, flags, first, type);
      case COMPARE -> compare((ComparePredicate) opcode, flags, first, others.get(1));
      case FNEG -> fneg(first).withFlags(flags);
      case SELECT -> select(first, others.get(1), others.get(2)).withFlags(flags);
      case GET_ELEMENT_PTR ->
          getElementPtr(sourceElementType(), flags, first, others.subList(1, others.size()))
              .withInRange(inRange().orElse(null));
      case EXTRACT_ELEMENT -> extractElement(first, others.get(1));
      case INSERT_ELEMENT -> insertElement(first, others.get(1), others.get(2));
      case SHUFFLE_VECTOR -> shuffleVector(first, others.get(1), indices());
      case EXTRACT_VALUE -> extractValue(first, indices());
      case INSERT_VALUE -> insertValue(first, others.get(1), indices());
      default ->
          (detail instanceof Constraint constraint
                  ? call(constraint, type, others)
                  : call((Intrinsic) opcode, type, others))
              .withFlags(flags);
    };
  }

  /** Returns this key of a {@code getelementptr} with an {@code inrange}, or with none for null. */
  public ConstantExprKeyType withInRange(@Nullable InRange range) {
    return new ConstantExprKeyType(
        type, opcode, head, operands, source(sourceElementType(), range));
  }

  /** Returns this key with other flags. */
  public ConstantExprKeyType withFlags(Flags others) {
    if (others == flags()) {
      return this;
    }
    TypeChecks.flags(opcode, others, type);
    return new ConstantExprKeyType(type, opcode, Head.of(opcode, others), operands, detail);
  }

  /** Returns the type of the result. */
  public Type type() {
    return type;
  }

  /** Returns the operation. */
  public Opcode opcode() {
    return opcode;
  }

  /** Returns the class of the node that has this key. */
  public ConstantKind kind() {
    return Head.kind(head);
  }

  /** Returns the flags. */
  public Flags flags() {
    return Head.flags(head);
  }

  /** Returns the operands. */
  public List<Constant> operands() {
    return List.of(operands);
  }

  /** Returns the operands, without the callee of an {@link Intrinsic#CALL}. */
  public List<Constant> arguments() {
    return operands().subList(opcode == Intrinsic.CALL ? 1 : 0, operands.length);
  }

  /**
   * Returns whether running the operation may do more than give its value: raise a float exception
   * that the program can see, set {@code errno}, or run the program's own code.
   */
  public boolean mayHaveEffects() {
    if (opcode == Intrinsic.CALL) {
      GlobalValue callee = (GlobalValue) operands[0];
      return !callee.attributes().has(GlobalAttributes.Trait.PURE)
          && (LibraryFunction.isProgramsOwn(callee)
              || LibraryFunction.namedAnywhere(callee)
                  .map(LibraryFunction::maySetErrno)
                  .orElse(true));
    }
    return detail instanceof Constraint constraint
        && constraint.exceptions() != Constraint.Exceptions.IGNORE;
  }

  /** Returns {@code operands().size()}, without making the list. */
  public int operandCount() {
    return operands.length;
  }

  /** Returns {@code operands().get(index)}, without making the list. */
  public Constant operand(int index) {
    return operands[index];
  }

  /** Returns a shuffle's mask, or the path into an aggregate; other operations have neither. */
  @SuppressWarnings("unchecked") // No other detail is a list.
  public List<Integer> indices() {
    return detail instanceof List<?> list ? (List<Integer>) list : List.of();
  }

  /**
   * Returns the type that a {@code getelementptr} steps over.
   *
   * @throws IllegalStateException if this is another operation
   */
  public Type sourceElementType() {
    checkState(opcode == OtherOpcode.GET_ELEMENT_PTR, "%s is not a getelementptr", this);
    return detail instanceof RangedSource source ? source.type : (Type) requireNonNull(detail);
  }

  /** Returns the {@code inrange} of a {@code getelementptr} that has one. */
  public Optional<InRange> inRange() {
    return detail instanceof RangedSource source ? Optional.of(source.range) : Optional.empty();
  }

  /** Returns the constraint of a constrained float operation. */
  public Optional<Constraint> constraint() {
    return detail instanceof Constraint constraint ? Optional.of(constraint) : Optional.empty();
  }

  /**
   * Returns the plain operation that a constrained one stands for, with those of its flags that the
   * plain one can have. Any other key is returned as it is.
   */
  public ConstantExprKeyType unconstrained() {
    return detail instanceof Constraint constraint
        ? plain(
            type,
            constraint.operation(),
            flags().intersect(constraint.operation().allowedFlags()),
            operands)
        : this;
  }

  /** Returns whether the node has this key. */
  public boolean matches(Constant node) {
    if (Node.of(node).head != head || typeOf(node) != type) {
      return false;
    } else if (node instanceof BinaryConstantExpr binary) {
      return binary.left() == operands[0] && binary.right() == operands[1];
    } else if (node instanceof CastConstantExpr cast) {
      return cast.source() == operands[0];
    }
    return opcodeOf(node) == opcode
        && NaryNode.same(operands, ((NaryNode) node).operands)
        && Objects.equals(detail, detailOf(node));
  }

  /** Returns the node with this key, which the context makes if it has none. */
  @DontInline
  Constant intern(Context context) {
    int hash = hashCode();
    // A node that is in the table has operands of this context.
    Constant found = (Constant) context.table.firstWithHash(kind(), hash);
    return found != null && matches(found) ? found : add(context, hash);
  }

  @DontInline
  private Constant add(Context context, int hash) {
    for (Constant operand : operands) {
      context.checkOwns(operand);
    }
    return (Constant) context.table.intern(create(context, hash));
  }

  private Node create(Context context, int hash) {
    Flags flags = flags();
    if (opcode instanceof BinaryOpcode binary) {
      return new BinaryConstantExpr(hash, binary, flags, operands[0], operands[1]);
    }
    TypeInContext owner = context.owner(type);
    return switch (kind()) {
      case CAST -> new CastConstantExpr(owner, hash, (CastOpcode) opcode, flags, operands[0]);
      case COMPARE ->
          new CompareConstantExpr(owner, hash, operands, (ComparePredicate) opcode, flags);
      case FNEG -> new FNegConstantExpr(owner, hash, operands, flags);
      case SELECT -> new SelectConstantExpr(owner, hash, operands, flags);
      case GET_ELEMENT_PTR ->
          new GetElementPtrConstantExpr(
              owner, hash, operands, sourceElementType(), flags, inRange().orElse(null));
      case EXTRACT_ELEMENT -> new ExtractElementConstantExpr(owner, hash, operands);
      case INSERT_ELEMENT -> new InsertElementConstantExpr(owner, hash, operands);
      case SHUFFLE_VECTOR -> new ShuffleVectorConstantExpr(owner, hash, operands, indices());
      case EXTRACT_VALUE -> new ExtractValueConstantExpr(owner, hash, operands, indices());
      case INSERT_VALUE -> new InsertValueConstantExpr(owner, hash, operands, indices());
      default ->
          new IntrinsicConstantExpr(
              owner, hash, operands, (Intrinsic) opcode, flags, (Constraint) detail);
    };
  }

  /** Returns the hash that the node with this key has. */
  @Override
  public int hashCode() {
    Flags flags = flags();
    if (opcode instanceof BinaryOpcode binary) {
      return CommonShapes.hash(binary, flags, Node.of(operands[0]), Node.of(operands[1]));
    } else if (opcode instanceof CastOpcode cast) {
      return CommonShapes.hash(cast, flags, Node.of(operands[0]), type);
    } else if (opcode == OtherOpcode.GET_ELEMENT_PTR) {
      return CommonShapes.hash(sourceElementType(), flags, Node.of(operands[0]), operands, 1);
    }
    long state = Hashes.mix(kind().seed(type), CommonShapes.header((Enum<?>) opcode, flags));
    return Hashes.finish(
        NaryNode.mixOperands(detail == null ? state : mixDetail(state), operands, 0));
  }

  @DontInline
  private long mixDetail(long state) {
    for (int index : indices()) {
      state = Hashes.mix(state, index);
    }
    return detail instanceof Constraint constraint
        ? Hashes.mix(state, constraint.hashCode())
        : state;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ConstantExprKeyType key
        && opcode == key.opcode
        && head == key.head
        && type == key.type
        && NaryNode.same(operands, key.operands)
        && Objects.equals(detail, key.detail);
  }

  /** Returns what {@link Constant#toString} gives for the node with this key. */
  @Override
  public String toString() {
    return ConstantPrinter.abbreviate(this);
  }
}
