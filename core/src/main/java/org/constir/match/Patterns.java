package org.constir.match;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.ConstantPointerNull;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Constraint;
import org.constir.ir.ExtractValueConstantExpr;
import org.constir.ir.FloatPredicate;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalFunction;
import org.constir.ir.InsertValueConstantExpr;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.OtherOpcode;
import org.constir.ir.PoisonValue;
import org.constir.ir.ShuffleVectorConstantExpr;
import org.constir.ir.UndefValue;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.Type;

/**
 * Makes patterns. The methods are named as in {@link org.constir.ir.ConstantBuilder}, and are meant
 * to be imported statically:
 *
 * <pre>{@code
 * Capture<GlobalValue> base = Capture.of("base", GlobalValue.class);
 * Capture<ConstantInt> offset = Capture.of("offset", ConstantInt.class);
 * Pattern address = add(ptrToInt(capture(base)), integer(offset)).commutative();
 * Optional<String> symbol = address.match(constant).map(match -> match.get(base).name());
 * }</pre>
 *
 * <p>A pattern for a number or a null pointer also matches a vector that holds it in every lane. A
 * lane of undef or poison does not count as holding it.
 */
public final class Patterns {
  private Patterns() {}

  /** Matches every constant. */
  public static Pattern any() {
    return new NodePattern("any()", node -> true);
  }

  /** Matches this very node, and so nothing in another context. */
  public static Pattern same(Constant expected) {
    return new NodePattern("same(" + expected + ")", node -> node == expected);
  }

  /** Matches a node of a class. */
  public static Pattern isa(Class<? extends Constant> nodeClass) {
    return new NodePattern("isa(" + nodeClass.getSimpleName() + ")", nodeClass::isInstance);
  }

  /** Matches a node of a class that passes a test, which should have no side effects. */
  public static <T extends Constant> Pattern isa(Class<T> nodeClass, Predicate<? super T> test) {
    return new NodePattern(
        "isa(" + nodeClass.getSimpleName() + ", ...)",
        node -> nodeClass.isInstance(node) && test.test(nodeClass.cast(node)));
  }

  /** Matches and captures a node of the capture's class. Used again, it matches the same node. */
  public static Pattern capture(Capture<?> capture) {
    return new CapturePattern(capture);
  }

  /** As {@link #capture(Capture)}, for a node that also matches the pattern. */
  public static Pattern capture(Capture<?> capture, Pattern pattern) {
    return capture(capture).and(pattern);
  }

  /** Tries the alternatives in order. With none, it matches nothing. */
  public static Pattern anyOf(Pattern... alternatives) {
    return new AnyOfPattern(alternatives);
  }

  /** Matches an integer and captures it; from a vector it captures the scalar. */
  public static Pattern integer(Capture<ConstantInt> capture) {
    return scalarOrSplat(capture(capture));
  }

  /**
   * Matches an integer of any width with this value, read as signed or as unsigned. So {@code i8
   * 255} matches 255 and -1, but not 511.
   */
  public static Pattern integer(long value) {
    return scalar("integer(" + value + ")", ConstantInt.class, n -> Literals.hasValue(n, value));
  }

  /** Matches an integer whose value passes a test, such as {@code ApInt::isPowerOfTwo}. */
  public static Pattern integerThat(Predicate<ApInt> test) {
    return scalar("integerThat(...)", ConstantInt.class, n -> test.test(n.value()));
  }

  /** Matches an integer that has every bit set. */
  public static Pattern allOnes() {
    return integer(-1);
  }

  /** Matches a float and captures it; from a vector it captures the scalar. */
  public static Pattern floating(Capture<ConstantFP> capture) {
    return scalarOrSplat(capture(capture));
  }

  /**
   * Matches a float of any type with exactly this value. 0.0 is not -0.0, and NaN matches any NaN.
   */
  public static Pattern floating(double value) {
    return scalar("floating(" + value + ")", ConstantFP.class, Literals.hasValue(value));
  }

  /** Matches a float whose value passes a test, such as {@code ApFloat::isInfinite}. */
  public static Pattern floatingThat(Predicate<ApFloat> test) {
    return scalar("floatingThat(...)", ConstantFP.class, x -> test.test(x.value()));
  }

  /** Matches {@code null} in any address space. */
  public static Pattern nullPointer() {
    return scalar("nullPointer()", ConstantPointerNull.class, pointer -> true);
  }

  private static <T extends Constant> Pattern scalar(
      String description, Class<T> nodeClass, Predicate<T> test) {
    return new NodePattern(
        description,
        node -> {
          Constant scalar = Literals.scalar(node);
          return nodeClass.isInstance(scalar) && test.test(nodeClass.cast(scalar));
        });
  }

  /** Matches the {@linkplain Constant#isZero zero} of any type. */
  public static Pattern zero() {
    return new NodePattern("zero()", Constant::isZero);
  }

  /** Matches {@code undef}, and not {@code poison}. */
  public static Pattern undef() {
    return isa(UndefValue.class);
  }

  /** Matches {@code poison}. */
  public static Pattern poison() {
    return isa(PoisonValue.class);
  }

  /** Matches a vector with the same node in every lane, if that node matches. */
  public static Pattern splat(Pattern element) {
    return new PartPattern("splat", Literals::splatElement, element);
  }

  /** Applies the pattern to the element of a {@link #splat}, and to anything but a vector. */
  public static Pattern scalarOrSplat(Pattern scalar) {
    return new PartPattern("scalarOrSplat", Literals::scalar, scalar);
  }

  /** Matches an array, struct or fixed vector of exactly these elements, however it is stored. */
  public static Pattern aggregate(Pattern... elements) {
    int count = elements.length;
    Pattern[] parts = new Pattern[1 + count];
    parts[0] =
        new NodePattern(count + " elements", node -> Literals.elementCount(node.type()) == count);
    for (int i = 0; i < count; i++) {
      parts[1 + i] = elementAt(i, elements[i]);
    }
    return new AllOfPattern(parts);
  }

  /** Matches a constant whose {@linkplain Constant#elementAt element} at an index matches. */
  public static Pattern elementAt(long index, Pattern element) {
    checkArgument(index >= 0, "index %s is negative", index);
    return new PartPattern("element " + index, node -> node.elementAt(index).orElse(null), element);
  }

  /** Matches a binary operation with this opcode. */
  public static OperationPattern binary(BinaryOpcode opcode, Pattern left, Pattern right) {
    return new OperationPattern(Operation.of(opcode), left, right);
  }

  /** Matches a binary operation with any opcode. */
  public static OperationPattern binary(Pattern left, Pattern right) {
    return new OperationPattern(Operation.anyOf("binary", BinaryOpcode.values()), left, right);
  }

  /** Matches {@code add}. */
  public static OperationPattern add(Pattern left, Pattern right) {
    return binary(BinaryOpcode.ADD, left, right);
  }

  /** Matches {@code sub}. */
  public static OperationPattern sub(Pattern left, Pattern right) {
    return binary(BinaryOpcode.SUB, left, right);
  }

  /** Matches {@code mul}. */
  public static OperationPattern mul(Pattern left, Pattern right) {
    return binary(BinaryOpcode.MUL, left, right);
  }

  /** Matches {@code udiv}. */
  public static OperationPattern udiv(Pattern left, Pattern right) {
    return binary(BinaryOpcode.UDIV, left, right);
  }

  /** Matches {@code sdiv}. */
  public static OperationPattern sdiv(Pattern left, Pattern right) {
    return binary(BinaryOpcode.SDIV, left, right);
  }

  /** Matches {@code urem}. */
  public static OperationPattern urem(Pattern left, Pattern right) {
    return binary(BinaryOpcode.UREM, left, right);
  }

  /** Matches {@code srem}. */
  public static OperationPattern srem(Pattern left, Pattern right) {
    return binary(BinaryOpcode.SREM, left, right);
  }

  /** Matches {@code shl}. */
  public static OperationPattern shl(Pattern left, Pattern right) {
    return binary(BinaryOpcode.SHL, left, right);
  }

  /** Matches {@code lshr}. */
  public static OperationPattern lshr(Pattern left, Pattern right) {
    return binary(BinaryOpcode.LSHR, left, right);
  }

  /** Matches {@code ashr}. */
  public static OperationPattern ashr(Pattern left, Pattern right) {
    return binary(BinaryOpcode.ASHR, left, right);
  }

  /** Matches {@code and}. */
  public static OperationPattern and(Pattern left, Pattern right) {
    return binary(BinaryOpcode.AND, left, right);
  }

  /** Matches {@code or}. */
  public static OperationPattern or(Pattern left, Pattern right) {
    return binary(BinaryOpcode.OR, left, right);
  }

  /** Matches {@code xor}. */
  public static OperationPattern xor(Pattern left, Pattern right) {
    return binary(BinaryOpcode.XOR, left, right);
  }

  /** Matches {@code fadd}. */
  public static OperationPattern fadd(Pattern left, Pattern right) {
    return binary(BinaryOpcode.FADD, left, right);
  }

  /** Matches {@code fsub}. */
  public static OperationPattern fsub(Pattern left, Pattern right) {
    return binary(BinaryOpcode.FSUB, left, right);
  }

  /** Matches {@code fmul}. */
  public static OperationPattern fmul(Pattern left, Pattern right) {
    return binary(BinaryOpcode.FMUL, left, right);
  }

  /** Matches {@code fdiv}. */
  public static OperationPattern fdiv(Pattern left, Pattern right) {
    return binary(BinaryOpcode.FDIV, left, right);
  }

  /** Matches {@code frem}. */
  public static OperationPattern frem(Pattern left, Pattern right) {
    return binary(BinaryOpcode.FREM, left, right);
  }

  /** Matches {@code sub 0, value}. */
  public static OperationPattern neg(Pattern value) {
    return sub(zero(), value);
  }

  /** Matches {@code xor value, -1}, in either order. */
  public static OperationPattern not(Pattern value) {
    return xor(value, allOnes()).commutative();
  }

  /** Matches {@code fneg}. */
  public static OperationPattern fneg(Pattern value) {
    return new OperationPattern(Operation.of(OtherOpcode.FNEG), value);
  }

  /** Matches a cast with this opcode. {@link Pattern#ofType} asks for the type of its result. */
  public static OperationPattern cast(CastOpcode opcode, Pattern source) {
    return new OperationPattern(Operation.of(opcode), source);
  }

  /** Matches a cast with any opcode. */
  public static OperationPattern cast(Pattern source) {
    return new OperationPattern(Operation.anyOf("cast", CastOpcode.values()), source);
  }

  /** Matches {@code trunc}. */
  public static OperationPattern trunc(Pattern source) {
    return cast(CastOpcode.TRUNC, source);
  }

  /** Matches {@code zext}. */
  public static OperationPattern zext(Pattern source) {
    return cast(CastOpcode.ZEXT, source);
  }

  /** Matches {@code sext}. */
  public static OperationPattern sext(Pattern source) {
    return cast(CastOpcode.SEXT, source);
  }

  /** Matches {@code fptrunc}. */
  public static OperationPattern fpTrunc(Pattern source) {
    return cast(CastOpcode.FP_TRUNC, source);
  }

  /** Matches {@code fpext}. */
  public static OperationPattern fpExt(Pattern source) {
    return cast(CastOpcode.FP_EXT, source);
  }

  /** Matches {@code fptoui}. */
  public static OperationPattern fpToUi(Pattern source) {
    return cast(CastOpcode.FP_TO_UI, source);
  }

  /** Matches {@code fptosi}. */
  public static OperationPattern fpToSi(Pattern source) {
    return cast(CastOpcode.FP_TO_SI, source);
  }

  /** Matches {@code uitofp}. */
  public static OperationPattern uiToFp(Pattern source) {
    return cast(CastOpcode.UI_TO_FP, source);
  }

  /** Matches {@code sitofp}. */
  public static OperationPattern siToFp(Pattern source) {
    return cast(CastOpcode.SI_TO_FP, source);
  }

  /** Matches {@code ptrtoint}. */
  public static OperationPattern ptrToInt(Pattern source) {
    return cast(CastOpcode.PTR_TO_INT, source);
  }

  /** Matches {@code ptrtoaddr}. */
  public static OperationPattern ptrToAddr(Pattern source) {
    return cast(CastOpcode.PTR_TO_ADDR, source);
  }

  /** Matches {@code inttoptr}. */
  public static OperationPattern intToPtr(Pattern source) {
    return cast(CastOpcode.INT_TO_PTR, source);
  }

  /** Matches {@code bitcast}. */
  public static OperationPattern bitcast(Pattern source) {
    return cast(CastOpcode.BITCAST, source);
  }

  /** Matches {@code addrspacecast}. */
  public static OperationPattern addrSpaceCast(Pattern source) {
    return cast(CastOpcode.ADDR_SPACE_CAST, source);
  }

  /** Matches a comparison with this predicate. */
  public static OperationPattern compare(ComparePredicate predicate, Pattern left, Pattern right) {
    return new OperationPattern(Operation.of(predicate), left, right);
  }

  /** Matches {@code icmp} with any predicate. */
  public static OperationPattern icmp(Pattern left, Pattern right) {
    return new OperationPattern(Operation.anyOf("icmp", IntPredicate.values()), left, right);
  }

  /** Matches {@code fcmp} with any predicate. */
  public static OperationPattern fcmp(Pattern left, Pattern right) {
    return new OperationPattern(Operation.anyOf("fcmp", FloatPredicate.values()), left, right);
  }

  /** Matches {@code select}. */
  public static OperationPattern select(Pattern condition, Pattern ifTrue, Pattern ifFalse) {
    return new OperationPattern(Operation.of(OtherOpcode.SELECT), condition, ifTrue, ifFalse);
  }

  /** Matches {@code getelementptr} over any type, with exactly these indices. */
  public static OperationPattern getElementPtr(Pattern base, Pattern... indices) {
    return exactly(Operation.of(OtherOpcode.GET_ELEMENT_PTR), ObjectArrays.concat(base, indices));
  }

  /** Matches {@code getelementptr} over this type, with exactly these indices. */
  public static OperationPattern getElementPtr(Type source, Pattern base, Pattern... indices) {
    Operation overSource =
        Operation.of(OtherOpcode.GET_ELEMENT_PTR)
            .with(
                " " + source,
                gep -> ((GetElementPtrConstantExpr) gep).sourceElementType() == source);
    return exactly(overSource, ObjectArrays.concat(base, indices));
  }

  /** Matches {@code getelementptr} from this base, whatever its indices. */
  public static OperationPattern getElementPtrFrom(Pattern base) {
    return new OperationPattern(
        Operation.anyOf("getelementptr from", OtherOpcode.GET_ELEMENT_PTR), base);
  }

  /** Matches {@code getelementptr (i8, base, bytes)}. */
  public static OperationPattern offset(Pattern base, Pattern bytes) {
    return getElementPtr(IntegerType.I8, base, bytes);
  }

  /** Matches {@code extractelement}. */
  public static OperationPattern extractElement(Pattern vector, Pattern index) {
    return new OperationPattern(Operation.of(OtherOpcode.EXTRACT_ELEMENT), vector, index);
  }

  /** Matches {@code insertelement}. */
  public static OperationPattern insertElement(Pattern vector, Pattern element, Pattern index) {
    return new OperationPattern(Operation.of(OtherOpcode.INSERT_ELEMENT), vector, element, index);
  }

  /** Matches {@code shufflevector} with this mask, or with any if none is given. */
  public static OperationPattern shuffleVector(Pattern first, Pattern second, int... mask) {
    Operation shuffle =
        indexed(
            OtherOpcode.SHUFFLE_VECTOR, mask, node -> ((ShuffleVectorConstantExpr) node).mask());
    return new OperationPattern(shuffle, first, second);
  }

  /** Matches {@code extractvalue} with this path, or with any if none is given. */
  public static OperationPattern extractValue(Pattern aggregate, int... path) {
    Operation extract =
        indexed(OtherOpcode.EXTRACT_VALUE, path, node -> ((ExtractValueConstantExpr) node).path());
    return new OperationPattern(extract, aggregate);
  }

  /** Matches {@code insertvalue} with this path, or with any if none is given. */
  public static OperationPattern insertValue(Pattern aggregate, Pattern element, int... path) {
    Operation insert =
        indexed(OtherOpcode.INSERT_VALUE, path, node -> ((InsertValueConstantExpr) node).path());
    return new OperationPattern(insert, aggregate, element);
  }

  /**
   * Matches a call of an intrinsic.
   *
   * @throws IllegalArgumentException if the intrinsic takes another number of arguments
   */
  public static OperationPattern call(Intrinsic intrinsic, Pattern... arguments) {
    checkArgument(
        arguments.length == intrinsic.arity() || intrinsic.arity() < 0,
        "%s cannot take %s arguments",
        intrinsic.mnemonic(),
        arguments.length);
    return intrinsic.arity() < 0
        ? exactly(Operation.of(intrinsic), arguments)
        : new OperationPattern(Operation.of(intrinsic), arguments);
  }

  /**
   * Matches a call of a pure operation or of a function of the C library.
   *
   * @throws IllegalArgumentException if the function takes another number of arguments
   */
  public static OperationPattern call(GlobalFunction function, Pattern... arguments) {
    checkArgument(
        arguments.length
            == ((FunctionType) function.attributes().valueType()).parameterTypes().size(),
        "%s cannot take %s arguments",
        ConstantPrinter.printValue(function),
        arguments.length);
    return call(Intrinsic.CALL, ObjectArrays.concat(same(function), arguments));
  }

  /** Matches a constrained float operation with exactly this constraint. */
  public static OperationPattern call(Constraint constraint, Pattern... arguments) {
    Operation operation =
        Operation.anyOf("call", Intrinsic.EXPERIMENTAL_CONSTRAINED, Intrinsic.FPTRUNC_ROUND)
            .with(
                " " + constraint,
                node ->
                    ((IntrinsicConstantExpr) node).constraint().equals(Optional.of(constraint)));
    return exactly(operation, arguments);
  }

  private static OperationPattern exactly(Operation operation, Pattern[] operands) {
    int count = operands.length;
    return new OperationPattern(operation.with("", node -> node.operandCount() == count), operands);
  }

  private static Operation indexed(
      OtherOpcode opcode, int[] indices, Function<ConstantExpr, List<Integer>> indicesOf) {
    List<Integer> expected = List.copyOf(Ints.asList(indices));
    return expected.isEmpty()
        ? Operation.of(opcode)
        : Operation.of(opcode).with(" " + expected, node -> expected.equals(indicesOf.apply(node)));
  }
}
