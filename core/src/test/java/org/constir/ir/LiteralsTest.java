package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.BFLOAT;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.FloatType.FLOAT;
import static org.constir.type.FloatType.HALF;
import static org.constir.type.FloatType.PPC_FP128;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I128;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.VOID;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

/** Each literal has one representation, whichever way it was built. */
class LiteralsTest {
  private final Context context = new Context();

  @Test
  void integersWrapToTheirWidth() {
    assertThat(context.integer(I8, 255))
        .isSameAs(context.integer(I8, -1))
        .isSameAs(context.integer(ApInt.of(8, 511)))
        .isSameAs(context.allOnes(I8))
        .isNotSameAs(context.integer(I16, 255));
    assertThat(context.integer(I128, -1))
        .isSameAs(context.integer(ApInt.allOnes(128)))
        .isNotSameAs(context.integer(ApInt.ofUnsigned(128, -1)));
    assertThat(context.bool(true)).isSameAs(context.integer(I1, 3));
    assertThat(context.integer(ApInt.oneBitSet(128, 64)).isZero()).isFalse();
    assertRefused(() -> context.integer(I8, ApInt.zero(9)), "i8 cannot hold 9 bits");
  }

  @Test
  void aFloatIsItsBits() {
    for (FloatType type : FloatType.all()) {
      FloatFormat format = type.format();
      assertThat(context.floating(type, 0)).isSameAs(context.zero(type));
      assertThat(context.floating(type, -0.0))
          .isSameAs(context.floating(ApFloat.zero(format, true)));
      assertThat(context.floating(type, -0.0).isZero()).isFalse();
      assertThat(context.floating(type, Double.NaN))
          .isSameAs(context.floating(ApFloat.nan(format)))
          .isNotSameAs(context.allOnes(type));
    }
    // This lies halfway between the two least subnormals, and goes to the even one.
    assertThat(context.floating(FLOAT, -0x3p-150).lowBits()).isEqualTo(0x8000_0002L);
    // As clang-22 spells -1.5L for powerpc64.
    assertThat(context.floating(PPC_FP128, -1.5))
        .hasToString("ppc_fp128 0xMBFF80000000000000000000000000000");
  }

  @Test
  void sequencesOfNumbersAreOneNodeFromElementsBitsOrBytes() {
    Random random = new Random(3);
    for (int i = 0; i < 2000; i++) {
      Type element = List.<Type>of(I8, I16, I32, I64, HALF, BFLOAT, FLOAT, DOUBLE).get(i % 8);
      int width = (int) DataLayout.DEFAULT.sizeInBits(element);
      long[] bits = random.longs(1 + random.nextInt(3), -1, 2).toArray();
      boolean vector = random.nextBoolean();
      Type type = vector ? VectorType.of(element, bits.length) : ArrayType.of(element, bits.length);
      List<Constant> elements = new ArrayList<>();
      ByteBuffer buffer = ByteBuffer.allocate(1 + bits.length * width / 8).put((byte) 9);
      for (long each : bits) {
        ApInt value = ApInt.of(width, each);
        buffer.put(value.toBytes(ByteOrder.LITTLE_ENDIAN));
        elements.add(
            element instanceof FloatType real
                ? context.floating(ApFloat.fromBits(real.format(), value))
                : context.integer(value));
      }

      Constant node = context.aggregate(type, elements);
      assertThat(node)
          .isSameAs(context.data(type, bits))
          .isSameAs(context.data(type, buffer.position(1)));
      boolean uniform = Arrays.stream(bits).distinct().count() == 1;
      assertThat(node.kind())
          .isEqualTo(
              uniform && bits[0] == 0
                  ? ConstantKind.AGGREGATE_ZERO
                  : uniform && vector ? ConstantKind.SPLAT : ConstantKind.DATA);
      assertThat(node.splatValue().isPresent()).isEqualTo(uniform && vector);
      assertThat(
              LongStream.rangeClosed(-1, bits.length)
                  .boxed()
                  .flatMap(n -> node.elementAt(n).stream()))
          .isEqualTo(elements);
    }
  }

  @Test
  void uniformAggregatesCollapse() {
    for (Type type :
        List.of(ArrayType.of(PTR, 2), VectorType.of(PTR, 2), StructType.of(PTR, PTR))) {
      for (Function<Type, Constant> leaf :
          List.<Function<Type, Constant>>of(context::zero, context::undef, context::poison)) {
        assertThat(context.aggregate(type, Collections.nCopies(2, leaf.apply(PTR))))
            .isSameAs(leaf.apply(type));
      }
      assertThat(context.aggregate(type, List.of(context.undef(PTR), context.poison(PTR))))
          .isInstanceOf(ConstantAggregate.class);
    }
    assertThat(context.cString("")).isSameAs(context.zero(ArrayType.of(I8, 1)));
    assertThat(context.bytes(new byte[0])).isSameAs(context.array(I8, List.of()));
    assertThat(context.cString("\u00e9"))
        .isSameAs(context.data(ArrayType.of(I8, 3), 0xC3, 0xA9, 0));
  }

  @Test
  void aSplatIsOneNodeHoweverItIsSpelled() {
    Constant g = context.variable("g", I8);
    assertThat(context.vector(g, g)).isSameAs(context.splat(VectorType.of(PTR, 2), g));
    VectorType scalable = VectorType.scalable(PTR, 2);
    Constant poison = context.poison(scalable);
    Constant first = context.insertElement(poison, g, context.zero(I64));
    assertThat(context.shuffleVector(first, poison, 0, 0)).isSameAs(context.splat(scalable, g));
    assertThat(context.splat(scalable, context.poison(PTR))).isSameAs(poison);
  }

  @Test
  void nodesKeepNoReferenceToTheirArguments() {
    byte[] bytes = {1, 2};
    Constant string = context.bytes(bytes);
    Constant[] fields = {string, string};
    Constant struct = context.struct(fields);
    int[] path = {0};
    Constant member = context.extractValue(struct, path);
    bytes[0] = 9;
    fields[0] = member;
    path[0] = 1;
    assertThat(member)
        .hasToString(
            "[2 x i8] extractvalue ({ [2 x i8], [2 x i8] } { [2 x i8] c\"\\01\\02\", [2 x i8] c\"\\01\\02\" }, 0)");
    assertThat(string.as(ConstantData.class).bytes().isReadOnly()).isTrue();
  }

  @Test
  void illFormedLiteralsAreRefused() {
    Constant one = context.integer(I8, 1);
    assertRefused(
        () -> context.aggregate(ArrayType.of(I8, 2), List.of(one)),
        "[2 x i8] cannot have 1 elements");
    assertRefused(() -> context.array(I16, List.of(one)), "element 0 of [1 x i16] cannot be i8 1");
    assertRefused(
        () -> context.aggregate(I8, List.of()), "a value of type i8 is not a list of elements");
    assertRefused(() -> context.vector(), "a vector needs at least one lane");
    assertRefused(() -> context.splat(VectorType.of(I1, 2), one), "<2 x i1> cannot hold i8 1");
    assertRefused(
        () -> context.data(ArrayType.of(I1, 1), 1),
        "[1 x i1] is not a sequence of 8, 16, 32 or 64-bit numbers");
    assertRefused(
        () -> context.data(ArrayType.of(I16, 1), ByteBuffer.allocate(3)),
        "3 bytes cannot be [1 x i16]");
    assertRefused(() -> context.zero(VOID), "no constant has type void");
    assertRefused(() -> context.allOnes(PTR), "ptr is not made of numbers");
  }
}
