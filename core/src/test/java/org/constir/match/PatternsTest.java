package org.constir.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.match.Patterns.add;
import static org.constir.match.Patterns.addrSpaceCast;
import static org.constir.match.Patterns.aggregate;
import static org.constir.match.Patterns.any;
import static org.constir.match.Patterns.binary;
import static org.constir.match.Patterns.bitcast;
import static org.constir.match.Patterns.call;
import static org.constir.match.Patterns.capture;
import static org.constir.match.Patterns.cast;
import static org.constir.match.Patterns.compare;
import static org.constir.match.Patterns.elementAt;
import static org.constir.match.Patterns.extractElement;
import static org.constir.match.Patterns.extractValue;
import static org.constir.match.Patterns.fcmp;
import static org.constir.match.Patterns.floating;
import static org.constir.match.Patterns.floatingThat;
import static org.constir.match.Patterns.fneg;
import static org.constir.match.Patterns.fpExt;
import static org.constir.match.Patterns.fpToSi;
import static org.constir.match.Patterns.fpToUi;
import static org.constir.match.Patterns.fpTrunc;
import static org.constir.match.Patterns.getElementPtr;
import static org.constir.match.Patterns.getElementPtrFrom;
import static org.constir.match.Patterns.icmp;
import static org.constir.match.Patterns.insertElement;
import static org.constir.match.Patterns.insertValue;
import static org.constir.match.Patterns.intToPtr;
import static org.constir.match.Patterns.integer;
import static org.constir.match.Patterns.integerThat;
import static org.constir.match.Patterns.isa;
import static org.constir.match.Patterns.neg;
import static org.constir.match.Patterns.not;
import static org.constir.match.Patterns.nullPointer;
import static org.constir.match.Patterns.offset;
import static org.constir.match.Patterns.poison;
import static org.constir.match.Patterns.ptrToAddr;
import static org.constir.match.Patterns.ptrToInt;
import static org.constir.match.Patterns.same;
import static org.constir.match.Patterns.select;
import static org.constir.match.Patterns.sext;
import static org.constir.match.Patterns.shuffleVector;
import static org.constir.match.Patterns.siToFp;
import static org.constir.match.Patterns.splat;
import static org.constir.match.Patterns.sub;
import static org.constir.match.Patterns.trunc;
import static org.constir.match.Patterns.uiToFp;
import static org.constir.match.Patterns.undef;
import static org.constir.match.Patterns.zero;
import static org.constir.match.Patterns.zext;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.FloatType.HALF;
import static org.constir.type.IntegerType.I128;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.FloatPredicate;
import org.constir.ir.GlobalValue;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Placeholder;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
  private static final VectorType V4 = VectorType.of(I8, 4);

  private final Context context = new Context();
  private final Constant a = context.placeholder("a", I32);
  private final Constant b = context.placeholder("b", I32);
  private final Constant real = context.placeholder("real", FLOAT);
  private final Constant pointer = context.placeholder("pointer", PTR);

  @Test
  void eachBinaryPatternMatchesItsOwnOpcodeOnly() throws ReflectiveOperationException {
    for (BinaryOpcode opcode : BinaryOpcode.values()) {
      Method factory = Patterns.class.getMethod(opcode.mnemonic(), Pattern.class, Pattern.class);
      Pattern pattern = (Pattern) factory.invoke(null, any(), any());
      for (BinaryOpcode other : BinaryOpcode.values()) {
        Constant operand = other.isFloatingPoint() ? real : a;
        Constant node = context.binary(other, operand, operand);
        assertThat(pattern.matches(node)).as("%s on %s", pattern, node).isEqualTo(opcode == other);
        assertThat(binary(any(), any()).matches(node)).isTrue();
      }
    }
  }

  @Test
  void eachOtherPatternMatchesItsOwnExpressionOnly() {
    Constant vector = context.placeholder("vector", VectorType.of(I32, 2));
    Constant pair = context.placeholder("pair", StructType.of(I32, I32));
    Constant less = context.compare(IntPredicate.SLT, a, b);
    Map<Pattern, Constant> cases = new HashMap<>();
    cases.put(trunc(same(a)), context.trunc(a, I8));
    cases.put(zext(same(a)).ofType(I64), context.zext(a, I64));
    cases.put(zext(same(a)).ofType(I128), context.zext(a, I128));
    cases.put(sext(same(a)), context.sext(a, I64));
    cases.put(fpTrunc(any()), context.fpTrunc(real, HALF));
    cases.put(fpExt(any()), context.fpExt(real, DOUBLE));
    cases.put(fpToUi(any()), context.fpToUi(real, I8));
    cases.put(fpToSi(any()), context.fpToSi(real, I8));
    cases.put(uiToFp(any()), context.uiToFp(a, FLOAT));
    cases.put(siToFp(any()), context.siToFp(a, FLOAT));
    cases.put(ptrToInt(any()), context.ptrToInt(pointer, I64));
    cases.put(ptrToAddr(any()), context.ptrToAddr(pointer, I64));
    cases.put(intToPtr(any()), context.intToPtr(a, PTR));
    cases.put(bitcast(any()), context.bitcast(a, FLOAT));
    cases.put(addrSpaceCast(any()), context.addrSpaceCast(pointer, PointerType.of(1)));
    cases.put(cast(same(b)), context.trunc(b, I8));
    cases.put(neg(same(a)), context.neg(a));
    cases.put(not(same(a)), context.not(a));
    cases.put(not(same(b)), context.xor(context.allOnes(I32), b));
    cases.put(fneg(same(real)), context.fneg(real));
    cases.put(compare(IntPredicate.SLT, same(a), same(b)), less);
    cases.put(icmp(same(b), same(a)), context.compare(IntPredicate.NE, b, a));
    cases.put(fcmp(any(), any()), context.compare(FloatPredicate.UGT, real, real));
    cases.put(select(same(less), same(a), same(b)), context.select(less, a, b));
    cases.put(getElementPtr(any()), context.getElementPtr(I8, pointer));
    cases.put(getElementPtr(any(), same(a), same(b)), context.getElementPtr(V4, pointer, a, b));
    cases.put(getElementPtr(I32, any(), any()), context.getElementPtr(I32, pointer, a));
    cases.put(offset(same(pointer), integer(3)), context.offset(pointer, 3));
    cases.put(getElementPtrFrom(nullPointer()), context.offset(context.zero(PTR), 3));
    cases.put(extractElement(same(vector), same(a)), context.extractElement(vector, a));
    cases.put(insertElement(any(), same(a), same(b)), context.insertElement(vector, a, b));
    cases.put(
        shuffleVector(any(), same(vector), 1, -1), context.shuffleVector(vector, vector, 1, -1));
    cases.put(shuffleVector(any(), any(), 1), context.shuffleVector(vector, vector, 1));
    cases.put(
        shuffleVector(any(), poison()),
        context.shuffleVector(vector, context.poison(vector.type()), 0));
    cases.put(extractValue(same(pair), 0), context.extractValue(pair, 0));
    cases.put(extractValue(same(pair), 1), context.extractValue(pair, 1));
    cases.put(insertValue(same(pair), same(a)), context.insertValue(pair, a, 0));
    cases.put(insertValue(any(), same(b), 1), context.insertValue(pair, b, 1));
    cases.put(call(Intrinsic.SMIN, same(a), same(b)), context.call(Intrinsic.SMIN, a, b));
    cases.put(
        call(Intrinsic.SMAX, same(b), same(a)).commutative(), context.call(Intrinsic.SMAX, a, b));
    cases.put(undef(), context.undef(I8));
    cases.put(poison(), context.poison(I8));
    cases.put(isa(Placeholder.class, p -> p.name().equals("a")), a);
    cases.put(isa(GlobalValue.class), context.variable("g", I8));
    cases.forEach(
        (pattern, node) ->
            assertThat(cases.values().stream().filter(pattern::matches))
                .as("%s", pattern)
                .containsExactly(node));
  }

  @Test
  void onlyWhatCommutesIsSwapped() {
    Pattern less = compare(IntPredicate.ULT, same(a), same(b)).commutative();
    assertThat(less.matches(context.compare(IntPredicate.UGT, b, a))).isTrue();
    assertThat(less.matches(context.compare(IntPredicate.ULT, b, a))).isFalse();
    assertThat(less.matches(context.compare(IntPredicate.UGT, a, b))).isFalse();
    Pattern reflexive = compare(IntPredicate.ULT, capture(Capture.of("x")), any()).commutative();
    assertThat(reflexive.matches(context.compare(IntPredicate.UGT, a, a))).isTrue();

    Pattern anyOpcode = binary(same(a), same(b)).commutative();
    assertThat(anyOpcode.matches(context.mul(b, a))).isTrue();
    assertThat(anyOpcode.matches(context.sub(a, b))).isTrue();
    assertThat(anyOpcode.matches(context.sub(b, a))).isFalse();
    assertThat(add(same(a), same(b)).matches(context.add(b, a))).isFalse();
  }

  @Test
  void flagsAreIgnoredUnlessAskedFor() {
    OperationPattern sum = add(same(a), same(b));
    Constant both = context.binary(BinaryOpcode.ADD, Flags.NSW.with(Flags.NUW), a, b);
    assertThat(sum.matches(both)).isTrue();
    assertThat(sum.withFlags(Flags.NSW).matches(both)).isTrue();
    assertThat(sum.withFlags(Flags.NSW).matches(context.add(a, b))).isFalse();
    assertThat(sum.withExactFlags(Flags.NSW).matches(both)).isFalse();
    assertThat(sum.commutative().withExactFlags(Flags.NONE).matches(context.add(b, a))).isTrue();
    assertThat(sum.withFlags(Flags.NSW).commutative().matches(context.add(b, a))).isFalse();
    Constant inbounds = context.getElementPtr(I8, Flags.INBOUNDS, pointer, a);
    assertThat(getElementPtrFrom(any()).withFlags(Flags.NUSW).matches(inbounds)).isTrue();
  }

  @Test
  void aPatternThatCouldNeverMatchIsRefused() {
    assertRefused(() -> sub(any(), zero()).commutative(), "sub(any(), zero()) does not commute");
    assertRefused(() -> add(any(), any()).withFlags(Flags.EXACT), "add cannot be exact");
    assertRefused(() -> call(Intrinsic.CTPOP, any(), any()), "llvm.ctpop cannot take 2 arguments");
    assertRefused(() -> elementAt(-1, any()), "index -1 is negative");
  }

  @ParameterizedTest
  @CsvSource({
    "8, 255, 255, true",
    "8, 255, -1, true",
    "8, 255, 511, false",
    "8, 44, 300, false",
    "8, 1, -255, false",
    "1, 1, 1, true",
    "1, 1, -1, true",
    "64, -1, -1, true",
    "128, -1, -1, true",
    "128, 18446744073709551615, -1, false",
    "65, 18446744073709551621, 5, false",
    "200, 5, 5, true"
  })
  void anIntegerMatchesItsSignedOrUnsignedValue(
      int width, BigInteger bits, long value, boolean expected) {
    ConstantInt n = context.integer(ApInt.of(width, bits));
    assertThat(integer(value).matches(n)).isEqualTo(expected);
    assertThat(integer(value).matches(context.splat(VectorType.scalable(n.type(), 2), n)))
        .isEqualTo(expected);
  }

  @Test
  void literalsSeeThroughSplatsOnly() {
    Capture<ConstantInt> n = Capture.of("n", ConstantInt.class);
    ConstantInt four = context.integer(I8, 4);
    assertThat(integer(n).match(context.data(V4, 4, 4, 4, 4)).orElseThrow().get(n)).isSameAs(four);
    assertThat(integer(n).match(context.zero(V4)).orElseThrow().get(n)).isSameAs(context.zero(I8));
    assertThat(integerThat(ApInt::isPowerOfTwo).matches(context.splat(V4, four))).isTrue();
    assertThat(nullPointer().matches(context.zero(VectorType.of(PTR, 2)))).isTrue();
    assertThat(splat(same(a)).matches(context.vector(a, a))).isTrue();
    assertThat(splat(any()).matches(a)).isFalse();
    assertThat(
            List.of(
                context.data(V4, 4, 4, 4, 5),
                context.vector(four, context.poison(I8)),
                context.undef(V4),
                context.zero(ArrayType.of(I8, 4)),
                context.placeholder("lanes", V4)))
        .noneMatch(integer(n)::matches);
  }

  @Test
  void aFloatMatchesItsExactValueInEveryFormat() {
    for (FloatType type : FloatType.all()) {
      Constant halves = context.splat(VectorType.of(type, 2), context.floating(type, 0.5));
      assertThat(floating(0.5).matches(halves)).isTrue();
      assertThat(floating(0.1).matches(context.floating(type, 0.1))).isEqualTo(type.width() >= 64);
      assertThat(floating(0.0).matches(context.zero(type))).isTrue();
      assertThat(floating(-0.0).matches(context.zero(type))).isFalse();
      assertThat(floating(Double.NaN).matches(context.allOnes(type))).isTrue();
      assertThat(floatingThat(ApFloat::isNegative).matches(halves)).isFalse();
      Capture<ConstantFP> x = Capture.of("x", ConstantFP.class);
      assertThat(floating(x).match(halves).orElseThrow().get(x).type()).isSameAs(type);
    }
    assertThat(floating(1e30).matches(context.floating(HALF, 1e30))).isFalse();
  }

  @Test
  void aggregatesMatchHoweverTheyAreStored() {
    Capture<Constant> x = Capture.of("x");
    Pattern twins = aggregate(capture(x), capture(x));
    assertThat(
            List.of(
                context.struct(a, a),
                context.vector(a, a),
                context.bytes(new byte[] {7, 7}),
                context.zero(ArrayType.of(PTR, 2))))
        .allMatch(twins::matches);
    assertThat(
            List.of(
                a,
                context.struct(a, b),
                context.struct(a, a, a),
                context.zero(VectorType.scalable(I8, 2)),
                context.placeholder("pair", ArrayType.of(I8, 2))))
        .noneMatch(twins::matches);
    assertThat(elementAt(1L << 39, zero()).matches(context.zero(ArrayType.of(I8, 1L << 40))))
        .isTrue();
    assertThat(aggregate().matches(context.struct())).isTrue();
    assertThat(aggregate().matches(context.placeholder("empty", StructType.of()))).isTrue();
  }
}
