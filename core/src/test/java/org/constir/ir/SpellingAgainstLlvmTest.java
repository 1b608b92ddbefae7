package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.FloatType.FP128;
import static org.constir.type.FloatType.HALF;
import static org.constir.type.FloatType.PPC_FP128;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.VOID;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.testing.Llvm;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

/** What the printer writes, LLVM 22 must read as the same value and print back unchanged. */
class SpellingAgainstLlvmTest {
  private static final String PRELUDE =
      """
      %pair = type { i8, ptr }
      @g = external global [4 x i32]
      @"a b\\22\\\\\\FF" = external global i8
      @"caf\\C3\\A9$" = external global i8
      @"1st" = external global i8
      define void @f() {
        br label %"the end"
      "the end":
        ret void
      }
      """;

  private final Context context = new Context();

  @Test
  void spellsAsRecorded() throws IOException {
    assertThat(sample().stream().map(ConstantPrinter::print))
        .containsExactlyElementsOf(Llvm.recorded(getClass(), "spellings.txt"));
  }

  @Test
  void spellsEachKindOfNodeAsLlvmDoes() throws IOException {
    Llvm.offerRecording("spellings.txt", assertSpelledAlike(sample()));
  }

  @Test
  void spellsFloatsAsLlvmDoes() {
    Random random = new Random(22);
    List<Constant> numbers = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      int digits = random.nextInt((int) Math.pow(10, 1 + random.nextInt(7)));
      double[] values = {
        Double.parseDouble(digits + "e" + random.nextInt(-12, 12)),
        -Double.parseDouble(digits + "e" + random.nextInt(-330, 310)),
        Math.scalb((double) digits, random.nextInt(-30, 70)),
        Math.scalb(1.0, i % 2100 - 1075),
        Double.longBitsToDouble(random.nextLong() >>> random.nextInt(64)),
        digits
      };
      for (double value : values) {
        numbers.add(context.floating(DOUBLE, value));
        numbers.add(context.floating(FLOAT, value));
      }
      numbers.add(bits(FLOAT, random.nextInt() | 0x7F800000));
      numbers.add(bits(FLOAT, random.nextInt() >>> random.nextInt(32)));
      numbers.add(bits(DOUBLE, random.nextLong() | 0x7FFL << 52));
      FloatFormat format = FloatType.all().get(i % FloatType.all().size()).format();
      ApInt pattern = ApInt.of(format.width(), new BigInteger(format.width(), random));
      numbers.add(context.floating(ApFloat.fromBits(format, pattern)));
    }
    assertSpelledAlike(numbers);
  }

  /** A number goes to LLVM as its bits, so LLVM's spelling owes nothing to ours. */
  private static List<String> assertSpelledAlike(List<Constant> constants) {
    StringBuilder module = new StringBuilder(PRELUDE);
    for (int i = 0; i < constants.size(); i++) {
      String text =
          constants.get(i) instanceof ConstantFP x && x.type() != PPC_FP128
              ? "%s bitcast (i%s %s to %1$s)"
                  .formatted(x.type(), x.type().width(), x.value().toBits())
              : ConstantPrinter.print(constants.get(i));
      module.append("@v" + i + " = global " + text + "\n");
    }
    List<String> spelled =
        Llvm.run(module.toString(), "opt-22", "-S").stream()
            .filter(line -> line.startsWith("@v"))
            .map(line -> line.replaceFirst(".*? = global ", ""))
            .toList();
    assertThat(spelled).hasSameSizeAs(constants);
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < spelled.size() && differences.size() < 20; i++) {
      if (!ConstantPrinter.print(constants.get(i)).equals(spelled.get(i))) {
        differences.add(constants.get(i) + " should be " + spelled.get(i));
      }
    }
    assertThat(differences).isEmpty();
    return spelled;
  }

  private Constant bits(FloatType type, long bits) {
    return context.floating(ApFloat.fromBits(type.format(), ApInt.of(type.width(), bits)));
  }

  private List<Constant> sample() {
    GlobalVariable g = context.variable("g", ArrayType.of(I32, 4));
    GlobalFunction f = context.function("f", FunctionType.of(VOID, List.of()));
    Constant address = context.ptrToInt(g, I64);
    ConstantInt zero = context.integer(I64, 0);
    ConstantInt one = context.integer(I64, 1);
    ConstantInt key = context.integer(I32, 2);
    Constant nil = context.zero(PTR);
    Constant lanes = context.bitcast(address, VectorType.of(I32, 2));
    List<Constant> all = new ArrayList<>();
    for (double value :
        new double[] {
          0,
          -0.0,
          1,
          0.1,
          0.3,
          0.7,
          1e6,
          999999,
          1234567,
          1e22,
          Double.parseDouble("1e23"),
          1e100,
          Double.MIN_VALUE,
          1e-310,
          0x1p-149,
          Double.MAX_VALUE,
          Double.NEGATIVE_INFINITY,
          Double.NaN
        }) {
      Collections.addAll(all, context.floating(DOUBLE, value), context.floating(FLOAT, value));
    }
    for (FloatType type : FloatType.all()) {
      all.add(context.floating(type, -1.5));
    }
    Collections.addAll(
        all,
        bits(FLOAT, 0xFF800001),
        context.bool(true),
        context.integer(I8, 200),
        context.integer(ApInt.signedMin(129)),
        nil,
        context.undef(I8),
        context.poison(StructType.of(I8)),
        context.struct(),
        context.bytes(new byte[0]),
        context.cString("a\"\\\n\u00e9~\u007f"),
        context.data(ArrayType.of(I16, 2), 1, -1),
        context.data(ArrayType.of(HALF, 2), 1, 0x3C00),
        context.data(VectorType.of(FLOAT, 2), 0x3F800000, 0x7F800001),
        context.data(VectorType.of(I8, 2), 1, 2),
        context.vector(one),
        context.vector(context.bool(true), context.bool(true)),
        context.vector(context.bool(true), context.bool(false)),
        context.vector(context.floating(FP128, 1), context.floating(FP128, 1)),
        context.vector(g, g),
        context.vector(one, context.poison(I64)),
        context.array(PTR, List.of(g, nil)),
        context.struct(context.undef(I8), context.poison(I8)),
        context.aggregate(StructType.packed(List.of(I64, PTR)), List.of(one, g)),
        context.aggregate(StructType.of(I8, PTR).named("pair"), List.of(context.zero(I8), g)),
        context.variable("a b\"\\\uDCFF", I8),
        context.variable("caf\u00e9$", I8),
        context.variable("1st", I8),
        context.blockAddress(f, "the end"),
        context.dsoLocalEquivalent(f),
        context.noCfi(f),
        context.ptrAuth(g, key, zero, nil, nil),
        context.ptrAuth(g, key, one, nil, nil),
        context.ptrAuth(g, key, zero, g, nil),
        context.ptrAuth(g, key, zero, nil, g),
        context.binary(BinaryOpcode.ADD, Flags.NSW.with(Flags.NUW), address, one),
        context.xor(context.sub(one, address), one),
        context.trunc(context.add(address, one), I8),
        context.intToPtr(one, PointerType.of(3)),
        context.ptrToAddr(g, I64),
        context.addrSpaceCast(g, PointerType.of(1)),
        context.getElementPtr(ArrayType.of(I32, 4), Flags.INBOUNDS.with(Flags.NUW), g, zero, one),
        context.getElementPtr(I8, Flags.NUSW, g, context.vector(zero, one)),
        context.build(
            ConstantExprKeyType.getElementPtr(I32, Flags.INBOUNDS, g, List.of(one))
                .withInRange(new InRange(-4, 12))),
        context.extractElement(lanes, address),
        context.insertElement(lanes, key, address));
    return all;
  }
}
