package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;

import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryImageTest {
  private static final String GLOBALS = "@g = global [4 x i32] zeroinitializer\n@h = global i8 0";

  private static Optional<MemoryImage> image(String layout, String text) {
    Example example = Example.of(layout, GLOBALS);
    return MemoryImage.of(example.read(text), example.module().layout());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      e | { i8, i32 } { i8 1, i32 258 }            | 0100000002010000
      E | { i8, i32 } { i8 1, i32 258 }            | 0100000000000102
      E | i24 66051                                | 01020300
      e | x86_fp80 0xK3FFF8000000000000000         | 0000000000000080ff3f000000000000
      E | ppc_fp128 0xM3FF00000000000000000000000000001 | 3ff00000000000000000000000000001
      e | <4 x i1> <i1 1, i1 1, i1 0, i1 0>        | 03
      E | <4 x i1> <i1 1, i1 1, i1 0, i1 0>        | 0c
      e | <2 x i24> <i24 1, i24 2>                 | 0100000200000000
      e-p:32:32 | ptr getelementptr (i32, ptr null, i32 3) | 0c000000
      e-p:32:32 | { i8, ptr } { i8 42, ptr getelementptr (i32, ptr @g, i32 -1) } | 2a00000000000000 4:4:@g-4
      e-p:32:32 | <2 x ptr> getelementptr (i32, ptr @g, <2 x i32> <i32 1, i32 2>) | 0000000000000000 0:4:@g+4 4:4:@g+8
      e | i32 trunc (i64 sub (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @h to i64)) to i32) | 00000000 0:4:@g-@h+0
      e | mul i64 ptrtoint (ptr @g to i64), 3      |
      e | sub i64 0, ptrtoint (ptr @g to i64)      |
      e | <vscale x 2 x i8> zeroinitializer        |
      """)
  void bytesAndRelocations(String layout, String constant, String expected) {
    assertThat(image(layout, constant).map(MemoryImage::toString).orElse(null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      { i8, i16, i8 } { i8 1, i16 undef, i8 2 } | {0, 4}
      [2 x { i16, i8 }] zeroinitializer         | {0, 1, 2, 4, 5, 6}
      i24 1                                     | {0, 1, 2}
      [2 x i8] poison                           | {}
      """)
  void paddingAndUndefAreNotDefined(String constant, String expected) {
    assertThat(image("e", constant).orElseThrow().definedBytes()).hasToString(expected);
  }

  @Test
  void aHugeConstantIsTakenInWindows() {
    Context context = new Context();
    Constant huge =
        context.struct(context.zero(ArrayType.of(I32, 1L << 38)), context.integer(I32, 7));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MemoryImage.of(huge, DataLayout.DEFAULT))
        .withMessageContaining("over the limit");
    MemoryImage window = MemoryImage.of(huge, DataLayout.DEFAULT, (1L << 40) - 2, 8).orElseThrow();
    assertThat(window).hasToString("0000070000000000");
    assertThat(window.definedBytes()).hasToString("{0, 1, 2, 3, 4, 5}");
  }

  @Test
  void plainBytesReadAsAnyTypeThatFits() {
    Context context = new Context();
    MemoryImage image = MemoryImage.ofBytes(new byte[] {1, 2, 3}, DataLayout.S390X_LINUX);
    assertThat(image.read(context, I16, 1)).containsSame(context.integer(I16, 0x0203));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> image.read(context, I16, 2))
        .withMessage("i16 does not fit at offset 2 of 3 bytes");
  }

  @Property(seed = "8", tries = 500)
  void aConstantReadsBackFromItsImage(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    RandomLeaves random = new RandomLeaves(module, seed);
    random.undefined = 0;
    Type row =
        StructType.of(
            random.integerType(), random.floatType(), VectorType.of(random.integerType(), 3));
    Type type = StructType.of(ArrayType.of(row, 2), ArrayType.of(random.integerType(), 3));
    Constant address = module.context().offset(random.pick(module.globals()), 4);
    Constant value = Folder.of(module).fold(module.context().struct(random.leaf(type), address));
    MemoryImage image = MemoryImage.of(value, module.layout()).orElseThrow();
    assertThat(image.read(module.context(), value.type(), 0)).containsSame(value);
  }
}
