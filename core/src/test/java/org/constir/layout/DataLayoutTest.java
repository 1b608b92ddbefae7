package org.constir.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.FloatType.X86_FP80;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

class DataLayoutTest {
  private final DataLayout layout = DataLayout.X86_64_LINUX;

  /** The language reference's own examples are among these. */
  @Test
  void tellsBitsFromStoredAndAllocatedBytes() {
    assertThat(
            Stream.of(
                I1, IntegerType.of(19), X86_FP80, VectorType.of(I1, 17), StructType.of(I32, I8)))
        .extracting(
            t -> layout.sizeInBits(t) + " " + layout.storeSize(t) + " " + layout.allocSize(t))
        .containsExactly("1 1 1", "19 3 4", "80 10 16", "17 3 4", "64 8 8");
  }

  @Test
  void describesAddressSpaces() {
    DataLayout custom = DataLayout.parse("E-p:32:32-p7(fat):160:256:256:32-ni:7-P2-Fn32");
    PointerType fat = PointerType.of(7);
    assertThat(custom.byteOrder()).isEqualTo(ByteOrder.BIG_ENDIAN);
    assertThat(custom.intPtrType(fat).width()).isEqualTo(160);
    assertThat(custom.indexType(fat)).isSameAs(I32);
    assertThat(custom.pointerWidth(PointerType.of(3))).isEqualTo(32);
    assertThat(List.of(PTR, fat)).filteredOn(custom::isNonIntegral).containsExactly(fat);
    assertThat(custom.addressSpaceNamed("fat")).hasValue(7);
    assertThat(custom.addressSpaceNamed("P")).hasValue(2);
    assertThat(custom.functionPointerAlignment(16)).isEqualTo(16);
    assertThat(DataLayout.parse("Fi32").functionPointerAlignment(16)).isEqualTo(4);
  }

  @Test
  void findsTheFieldAtAnOffset() {
    StructType struct = StructType.of(I8, ArrayType.of(I32, 0), I32);
    assertThat(LongStream.of(-1, 0, 3, 4, 99).mapToObj(offset -> layout.fieldAt(struct, offset)))
        .containsExactly(-1, 0, 0, 2, 2);
  }

  @Test
  void refusesWhatHasNoFixedSize() {
    Type huge = ArrayType.of(I64, Long.MAX_VALUE);
    assertRefused(() -> layout.allocSize(StructType.opaque("T")), "%T has no size");
    assertRefused(
        () -> layout.allocSize(VectorType.scalable(I8, 1)),
        "the size of <vscale x 1 x i8> is not known until run time");
    assertRefused(() -> layout.allocSize(huge), huge + " takes 2^59 bytes or more");
    assertRefused(() -> layout.fieldOffset(StructType.of(I8), 1), "{ i8 } has no field 1");
    assertThat(layout.hasFixedSize(StructType.of(Collections.nCopies(64, huge)))).isFalse();
    assertThat(layout.allocSize(ArrayType.of(I8, (1L << 59) - 1))).isEqualTo((1L << 59) - 1);
  }

  @Test
  void aBadStringNamesItsFault() {
    assertRefused(
        () -> DataLayout.parse("e-i32:24"),
        "bad data layout at \"i32:24\": an alignment must be a power of two of at least 8 bits");
    assertRefused(
        () -> DataLayout.parse("e-"), "bad data layout at \"\": a specification is empty");
  }

  @Test
  void anUnknownTripleIsNotGuessed() {
    assertThat(List.of("", "sparc-linux-gnu", "x86_64-linux-gnux32", "aarch64_be-linux-gnu"))
        .allMatch(triple -> DataLayout.forTriple(triple).isEmpty());
    assertThat(DataLayout.forTriple("x86_64-pc-linux-gnu")).contains(layout);
  }
}
