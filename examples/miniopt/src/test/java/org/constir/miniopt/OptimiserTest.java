package org.constir.miniopt;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.text.SourceText;
import org.junit.jupiter.api.Test;

class OptimiserTest {
  private static IrModule optimise(String... exports) throws IOException {
    return new Optimiser(Set.of(exports))
        .optimise(
            List.of(
                SourceText.read(Path.of("demo/filters.ll")),
                SourceText.read(Path.of("demo/settings.ll"))));
  }

  private static String result(IrModule module, String function) {
    return module.function(function).flatMap(module::body).orElseThrow().result().toString();
  }

  @Test
  void factsAndLawsRemoveTheOperation() throws IOException {
    IrModule module = optimise("dim", "white");
    assertEquals("i32 255", result(module, "white"));
    assertEquals("i32 ashr (i32 %pixel, i32 1)", result(module, "dim"));
    assertEquals(
        List.of("dim", "white"), module.globals().stream().map(GlobalValue::name).toList());
  }

  @Test
  void anExportedWeakSettingIsStillLoaded() throws IOException {
    IrModule module = optimise("dim", "shift");
    assertEquals(1, module.function("dim").flatMap(module::body).orElseThrow().steps().size());
  }
}
