package org.constir.jmh.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ConstantExpr;
import org.constir.ir.FloatPredicate;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.ir.Opcode;
import org.constir.ir.OtherOpcode;
import org.constir.jmh.mixed.Fold;
import org.constir.text.LlvmReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  @Test
  void theSeedDecidesTheCases() throws IOException {
    assertThat(new Generator(1).draw(100))
        .isEqualTo(new Generator(1).draw(100))
        .isNotEqualTo(new Generator(2).draw(100));
  }

  @Test
  void everyOperationOccurs() throws IOException {
    Generator generator = new Generator(1);
    IrModule module = new LlvmReader().readModule(generator.module(generator.draw(5000).values()));
    List<Opcode> drawn =
        module.globals().stream()
            .flatMap(global -> global.tryAs(GlobalFunction.class).flatMap(module::body).stream())
            .flatMap(body -> body.result().tryAs(ConstantExpr.class).stream())
            .map(ConstantExpr::opcode)
            .distinct()
            .toList();
    assertThat(drawn)
        .contains(BinaryOpcode.values())
        .contains(CastOpcode.values())
        .contains(IntPredicate.values())
        .contains(FloatPredicate.values())
        .contains(OtherOpcode.values())
        .containsAll(EnumSet.range(Intrinsic.ABS, Intrinsic.VECTOR_REDUCE_UMAX));
  }

  @Test
  void eachCaseBecomesOneFold(@TempDir Path directory) throws IOException {
    Generator generator = new Generator(1);
    Map<String, String> functions = generator.draw(1000);
    Path file =
        Files.writeString(directory.resolve("cases.ll"), generator.module(functions.values()));
    assertThat(Fold.readAll(file))
        .extracting(Fold::name)
        .containsExactlyElementsOf(functions.keySet());
  }
}
