package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.constir.internal.Names;
import org.constir.type.StructType;
import org.junit.jupiter.api.Test;

class NamesTest {
  private final Context context = new Context();

  @Test
  void anyBytesSurviveAsAName() {
    Random random = new Random(8);
    byte[] alphabet = {
      '0', '7', 'a', '"', '\\', '\n', -0x80, -0x57, -0x3D, -0x13, -0x10, -0x60, -1
    };
    Map<String, ByteBuffer> bySpelling = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = new byte[1 + random.nextInt(4)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = alphabet[random.nextInt(alphabet.length)];
      }
      GlobalValue global = context.variable(Names.fromQuoted(bytes), I8);
      assertThat(Names.encode(global.name())).isEqualTo(bytes);
      assertThat(bySpelling.computeIfAbsent(global.toString(), first -> ByteBuffer.wrap(bytes)))
          .isEqualTo(ByteBuffer.wrap(bytes));
    }
    assertThat(context.size()).isEqualTo(bySpelling.size());
  }

  @Test
  void stringsThatStandForTheSameBytesAreOneName() {
    String raw = "\uDCC3\uDCA9";
    GlobalVariable global = context.variable("\u00e9", I8);
    assertThat(context.variable(raw, I8)).isSameAs(global);
    assertThat(context.global(raw)).containsSame(global);
    assertThat(context.placeholder(raw, I8)).isSameAs(context.placeholder("\u00e9", I8));
    assertThat(StructType.opaque(raw)).isSameAs(StructType.opaque("\u00e9"));
    assertThat(context.variable("\uD83D\uDE00", I8)).hasToString("ptr @\"\\F0\\9F\\98\\80\"");
  }

  @Test
  void onlyAPlainNumberIsASlot() {
    assertThat(Stream.of("0", "7", "007", Names.fromQuoted(new byte[] {'7'})))
        .extracting(name -> ConstantPrinter.printValue(context.variable(name, I8)))
        .containsExactly("@0", "@7", "@\"007\"", "@\"7\"");
  }

  @Test
  void aZeroByteIsRefusedAsLlvmRefusesIt() {
    assertRefused(() -> context.variable("a\0b", I8), "a global's name cannot hold a zero byte");
    assertRefused(() -> StructType.opaque("\uDC00"), "a struct's name cannot hold a zero byte");
  }
}
