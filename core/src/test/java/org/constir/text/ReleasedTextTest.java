package org.constir.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.junit.jupiter.api.Test;

/** Text that release 0.1.0 wrote must always read to the constants that it was written from. */
class ReleasedTextTest {
  private final Context context = new Context();
  private final LlvmReader reader = new LlvmReader();

  private static String stored(String name) throws IOException {
    return Resources.toString(Resources.getResource(LlvmReader.class, "0.1.0/" + name), UTF_8);
  }

  @Test
  void functions() throws IOException {
    Constant everyKind = StoredConstants.everyKind(context);
    assertThat(reader.readFunction(context, stored("every-kind.ll")).result()).isSameAs(everyKind);
    assertThat(reader.readFunction(context, stored("marks.ll")).result())
        .isSameAs(StoredConstants.marked(context));
  }

  @Test
  void module() throws IOException {
    IrModule read = reader.readModule(stored("module.ll"));
    // Declaring each global again is refused unless it was read with the same attributes.
    IrModule expected = StoredConstants.module(read.context());
    assertThat(read.layout()).isEqualTo(expected.layout());
    assertThat(read.triple()).isEqualTo(expected.triple());
    assertThat(read.globals()).hasSameElementsAs(expected.globals());
    for (GlobalValue global : expected.globals()) {
      assertThat(read.definition(global)).isEqualTo(expected.definition(global));
    }
  }
}
