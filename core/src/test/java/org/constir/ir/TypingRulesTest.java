package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.BFLOAT;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.FloatType.HALF;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.TOKEN;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.constir.testing.Llvm;
import org.constir.type.ArrayType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypingRulesTest {
  private static final VectorType V2 = VectorType.of(I32, 2);
  private static final VectorType NXV2 = VectorType.scalable(I32, 2);
  private static final StructType PAIR = StructType.of(I8, ArrayType.of(FLOAT, 2));
  private static final List<Type> TYPES =
      List.of(
          I1,
          I16,
          I32,
          I64,
          HALF,
          BFLOAT,
          FLOAT,
          PTR,
          PointerType.of(1),
          V2,
          NXV2,
          PAIR,
          VectorType.of(I1, 2),
          VectorType.of(FLOAT, 2),
          VectorType.of(PTR, 1),
          TOKEN);

  private final Context context = new Context();

  private Constant of(Type type) {
    return context.placeholder("x" + Integer.toHexString(type.hashCode()), type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TRUNC | i16:i1, i32:i1, i32:i16, i64:i1, i64:i16, i64:i32, <2 x i32>:<2 x i1>
          ZEXT | i1:i16, i1:i32, i1:i64, i16:i32, i16:i64, i32:i64, <2 x i1>:<2 x i32>
          SEXT | i1:i16, i1:i32, i1:i64, i16:i32, i16:i64, i32:i64, <2 x i1>:<2 x i32>
          FP_TRUNC | float:half, float:bfloat
          FP_EXT | half:float, bfloat:float
          ADDR_SPACE_CAST | ptr:ptr addrspace(1), ptr addrspace(1):ptr
          BITCAST | i16:half, i16:bfloat, i32:float, i64:<2 x i32>, i64:<2 x float>, half:i16, \
          half:bfloat, bfloat:i16, bfloat:half, float:i32, ptr:<1 x ptr>, <2 x i32>:i64, \
          <2 x i32>:<2 x float>, <2 x float>:i64, <2 x float>:<2 x i32>, <1 x ptr>:ptr
          """)
  void aCastJoinsTheseDistinctTypesOnly(CastOpcode opcode, String expected) {
    List<String> accepted = new ArrayList<>();
    for (List<Type> pair : Lists.cartesianProduct(TYPES, TYPES)) {
      if (pair.get(0) != pair.get(1)) {
        attempt(() -> context.cast(opcode, of(pair.get(0)), pair.get(1)))
            .forEach(cast -> accepted.add(pair.get(0) + ":" + cast.type()));
      }
    }
    assertThat(String.join(", ", accepted)).isEqualTo(expected);
  }

  @Test
  void castsNameBothTypes() {
    assertRefused(() -> context.trunc(of(I32), I32), "cannot trunc i32 to i32");
    assertRefused(() -> context.fpToSi(of(I32), I32), "cannot fptosi i32 to i32");
    assertRefused(() -> context.fpToUi(of(FLOAT), V2), "cannot fptoui float to <2 x i32>");
    assertRefused(() -> context.siToFp(of(PTR), FLOAT), "cannot sitofp ptr to float");
    assertRefused(() -> context.uiToFp(of(I8), I8), "cannot uitofp i8 to i8");
    assertRefused(() -> context.ptrToInt(of(I64), I64), "cannot ptrtoint i64 to i64");
    assertRefused(() -> context.ptrToAddr(of(PTR), PTR), "cannot ptrtoaddr ptr to ptr");
    assertRefused(() -> context.intToPtr(of(V2), PTR), "cannot inttoptr <2 x i32> to ptr");
    assertRefused(() -> context.addrSpaceCast(of(PTR), PTR), "cannot addrspacecast ptr to ptr");
    assertRefused(
        () -> context.bitcast(context.struct(), StructType.of()), "cannot bitcast {} to {}");
  }

  @Test
  void arithmeticAndComparisonsNeedOneSuitableType() {
    assertRefused(() -> context.add(of(I32), of(I64)), "add cannot take i32 and i64");
    assertRefused(() -> context.xor(of(PTR), of(PTR)), "xor cannot take ptr and ptr");
    assertRefused(() -> context.mul(of(HALF), of(HALF)), "mul cannot take half and half");
    assertRefused(() -> context.fadd(of(I8), of(I8)), "fadd cannot take i8 and i8");
    assertRefused(() -> context.fneg(of(V2)), "fneg cannot take <2 x i32>");
    assertRefused(
        () -> context.compare(IntPredicate.EQ, of(HALF), of(HALF)),
        "icmp eq cannot take half and half");
    assertRefused(
        () -> context.compare(FloatPredicate.OEQ, of(PTR), of(PTR)),
        "fcmp oeq cannot take ptr and ptr");
    assertThat(context.compare(IntPredicate.EQ, of(NXV2), of(NXV2)).type())
        .isSameAs(VectorType.scalable(I1, 2));
  }

  @Test
  void flagsMustSuitTheOpcode() {
    Constant x = of(I32);
    assertRefused(() -> context.binary(BinaryOpcode.XOR, Flags.NSW, x, x), "xor cannot be nsw");
    assertRefused(() -> context.cast(CastOpcode.SEXT, Flags.NNEG, x, I64), "sext cannot be nneg");
    assertRefused(
        () -> context.compare(IntPredicate.EQ, Flags.EXACT, x, x), "icmp eq cannot be exact");
    assertRefused(
        () -> context.getElementPtr(I8, Flags.NSW, of(PTR), x), "getelementptr cannot be nsw");
  }

  @Test
  void selectNeedsAConditionOfTheRightShape() {
    assertThat(context.select(of(I1), of(PAIR), of(PAIR)).type()).isSameAs(PAIR);
    assertRefused(() -> context.select(of(I8), of(I8), of(I8)), "select cannot take i8, i8 and i8");
    assertRefused(() -> context.select(of(I1), of(I8), of(I1)), "select cannot take i1, i8 and i1");
    assertRefused(
        () -> context.select(of(VectorType.of(I1, 2)), of(I8), of(I8)),
        "select cannot take <2 x i1>, i8 and i8");
  }

  @Test
  void getElementPtrFollowsItsIndices() {
    Constant p = of(PTR);
    Constant one = context.integer(I32, 1);
    var gep =
        context
            .getElementPtr(PAIR, p, of(V2), context.splat(V2, one), of(I8))
            .as(GetElementPtrConstantExpr.class);
    assertThat(gep.type()).isSameAs(VectorType.of(PTR, 2));
    assertThat(gep.resultElementType()).isSameAs(FLOAT);

    assertRefused(() -> context.getElementPtr(I8, one), "getelementptr cannot start from i32");
    assertRefused(
        () -> context.getElementPtr(StructType.opaque("T"), p, one),
        "getelementptr cannot step over %T");
    assertRefused(() -> context.getElementPtr(I8, p, p), "an index cannot be ptr");
    assertRefused(() -> context.getElementPtr(I8, p, one, one), "cannot index into i8");
    assertRefused(
        () -> context.getElementPtr(V2, p, of(V2), of(NXV2)),
        "getelementptr cannot mix the lanes of <2 x ptr> and <vscale x 2 x i32>");
    assertRefused(
        () -> context.getElementPtr(StructType.of(I8), p, one, one), "{ i8 } has no member 1");
    assertRefused(
        () -> context.getElementPtr(StructType.of(I8), p, one, context.zero(I64)),
        "an index into { i8 } must be an i32 literal, not i64 0");
    assertRefused(() -> new InRange(4, 4), "inrange(4, 4) must end after it starts");
  }

  @Test
  void vectorOperationsCheckLanes() {
    assertRefused(
        () -> context.extractElement(of(I8), of(I8)),
        "cannot pick a lane of i8 with an index of type i8");
    assertRefused(
        () -> context.insertElement(of(V2), of(I8), of(I8)), "cannot insert i8 into <2 x i32>");
    assertRefused(
        () -> context.shuffleVector(of(V2), of(I8), 0),
        "shufflevector cannot take <2 x i32> and i8");
    assertRefused(
        () -> context.shuffleVector(of(V2), of(V2), 4), "two of <2 x i32> have no lane 4");
    assertRefused(
        () -> context.shuffleVector(of(V2), of(V2), -2), "two of <2 x i32> have no lane -2");
    assertRefused(
        () -> context.shuffleVector(of(V2), of(V2)), "a vector needs at least one lane, not 0");
    assertRefused(
        () -> context.shuffleVector(of(NXV2), of(NXV2), 0, -1),
        "the mask for <vscale x 2 x i32> must be all zero or all poison");
    assertThat(context.shuffleVector(of(V2), of(V2), 3, -1, 0).type()).isSameAs(V2.withLength(3));
  }

  @Test
  void pathsStayWithinAggregates() {
    assertThat(context.extractValue(of(PAIR), 1, 1).type()).isSameAs(FLOAT);
    assertRefused(() -> context.extractValue(of(PAIR), 1, 2), "[2 x float] has no member 2");
    assertRefused(() -> context.extractValue(of(V2), 0), "<2 x i32> has no member 0");
    assertRefused(() -> context.extractValue(of(PAIR)), "a path into " + PAIR + " needs an index");
    assertRefused(
        () -> context.insertValue(of(PAIR), of(I1), 0),
        "cannot replace i8 in " + PAIR + " with i1");
  }

  @Test
  void intrinsicsCheckTheirSignatures() {
    assertRefused(() -> context.call(Intrinsic.CTPOP), "llvm.ctpop needs arguments");
    assertRefused(
        () -> context.call(Intrinsic.BSWAP, of(I8)), "llvm.bswap cannot take [i8] and give i8");
    assertRefused(
        () -> context.call(Intrinsic.SQRT, of(I8)), "llvm.sqrt cannot take [i8] and give i8");
    assertRefused(
        () -> context.call(Intrinsic.SMIN, of(I8), of(I1)),
        "llvm.smin cannot take [i8, i1] and give i8");
    assertRefused(
        () -> context.call(Intrinsic.SCMP, of(I8), of(I8)), "llvm.scmp needs a type of result");
    assertRefused(
        () -> context.call(Intrinsic.UCMP, I1, of(I8), of(I8)),
        "llvm.ucmp cannot take [i8, i8] and give i1");
    assertRefused(
        () -> context.call(Intrinsic.IS_FPCLASS, of(HALF), context.integer(I32, 1024)),
        "the second argument of llvm.is.fpclass must be a literal flag or mask, not i32 1024");
  }

  /** Also checks how instructions are printed, and what each overload of an intrinsic is called. */
  @Test
  void llvmAcceptsEveryOperationThatIsAccepted() {
    List<Constant> values = new ArrayList<>(TYPES.stream().map(this::of).toList());
    Collections.addAll(
        values, context.bool(true), context.integer(I32, 1), context.zero(V2), context.zero(NXV2));
    Set<ConstantExpr> accepted = new LinkedHashSet<>();
    for (List<Constant> pair : Lists.cartesianProduct(values, values)) {
      operations(pair.get(0), pair.get(1))
          .forEach(
              operation -> attempt(operation).forEach(node -> accepted.add((ConstantExpr) node)));
    }
    assertThat(accepted.stream().map(ConstantExpr::opcode))
        .containsAll(EnumSet.range(Intrinsic.ABS, Intrinsic.CLMUL))
        .contains(BinaryOpcode.values())
        .contains(CastOpcode.values())
        .contains(OtherOpcode.values());

    List<String> instructions = new ArrayList<>();
    for (ConstantExpr node : accepted) {
      // Only a data layout knows the widths that ptrtoaddr and ptrmask need.
      if ((node.opcode() != CastOpcode.PTR_TO_ADDR || node.type() == I64)
          && (node.opcode() != Intrinsic.PTRMASK || node.operand(1).type() == I64)) {
        instructions.add(
            ConstantPrinter.printInstruction(
                node, x -> x instanceof Placeholder ? "poison" : ConstantPrinter.printValue(x)));
      }
    }
    String module = "define void @f() {\n" + String.join("\n", instructions) + "\nret void\n}\n";
    assertThat(
            Llvm.run(module, "opt-22", "-S").stream()
                .filter(line -> line.startsWith("  %"))
                .map(line -> line.substring(line.indexOf('=') + 2)))
        .containsExactlyElementsOf(instructions);
  }

  private List<Supplier<Constant>> operations(Constant a, Constant b) {
    List<Supplier<Constant>> all = new ArrayList<>();
    for (BinaryOpcode opcode : BinaryOpcode.values()) {
      all.add(() -> context.binary(opcode, opcode.allowedFlags(), a, b));
    }
    for (CastOpcode opcode : CastOpcode.values()) {
      all.add(() -> context.cast(opcode, opcode.allowedFlags(), a, b.type()));
    }
    for (Intrinsic intrinsic : Intrinsic.values()) {
      if (intrinsic.arity() < 0) {
        continue;
      }
      Constant[] arguments = Arrays.copyOf(new Constant[] {a, b, a}, intrinsic.arity());
      if (intrinsic.arity() > 3) {
        Arrays.fill(arguments, 2, arguments.length, a);
      }
      all.add(() -> context.call(intrinsic, arguments));
      all.add(() -> context.call(intrinsic, a.type(), arguments));
      all.add(() -> context.call(intrinsic, b.type(), arguments));
    }
    Collections.addAll(
        all,
        () -> context.fneg(a),
        () -> context.compare(IntPredicate.SLE, Flags.SAMESIGN, a, b),
        () -> context.compare(FloatPredicate.UNE, a, b),
        () -> context.select(a, b, b),
        () -> context.getElementPtr(PAIR, Flags.INBOUNDS, of(PTR), a, b),
        () -> context.getElementPtr(b.type(), a, of(I64)),
        () -> context.getElementPtr(StructType.of(a.type(), b.type()), of(PTR), of(I64)),
        () -> context.extractElement(a, b),
        () -> context.insertElement(a, b, of(I16)),
        () -> context.shuffleVector(a, b, 0, 0, 0),
        () -> context.shuffleVector(a, b, 1, -1),
        () -> context.extractValue(a, 1, 0),
        () -> context.insertValue(a, b, 1, 1));
    return all;
  }

  private static Stream<Constant> attempt(Supplier<Constant> operation) {
    try {
      return Stream.of(operation.get());
    } catch (IllegalArgumentException refused) {
      return Stream.empty();
    }
  }
}
