package org.constir.folding.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.constir.ir.Constant;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links random modules as llvm-link does, and compares what each use of a name has become. */
class LinkerAgainstLlvmTest {
  private static final int MODULES = 3;

  @TempDir Path directory;

  @Test
  void agreesOnAFewLinks() throws IOException {
    compare(Integer.getInteger("constir.seed", 0) * 1000, 25);
  }

  @Test
  @Tag("exhaustive")
  void agreesOnManyLinks() throws IOException {
    compare(Integer.getInteger("constir.seed", 0) * 1000 + 25, 300);
  }

  private void compare(int firstSeed, int count) throws IOException {
    int broken = 0;
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      RandomModules random = new RandomModules(seed);
      Linker linker = new Linker();
      List<String> command = new ArrayList<>(List.of("llvm-link-22", "-S"));
      StringBuilder inputs = new StringBuilder();
      for (int i = 0; i < MODULES; i++) {
        String text = random.next(i);
        linker.add(i + ".ll", new LlvmReader().readModule(text));
        command.add(Files.writeString(directory.resolve(i + ".ll"), text).toString());
        inputs.append(text).append('\n');
      }
      String answer =
          String.join(
              "\n",
              Llvm.tryRun("target datalayout = \"e-i64:64\"", command.toArray(String[]::new)));
      if (answer.contains("is broken") || answer.contains("are not handled")) {
        broken++;
      } else if (answer.contains("error:")) {
        assertThatIllegalArgumentException()
            .as("%s%s", inputs, answer)
            .isThrownBy(linker::link)
            .withMessageMatching("cannot link [01].ll with [12].ll: .*");
      } else {
        assertThat(describe(linker.link().module()))
            .as("%s%s", inputs, answer)
            .containsExactlyElementsOf(describe(new LlvmReader().readModule(answer)));
      }
    }
    assertThat(broken).as("links on which LLVM gives up").isLessThan(count / 4);
  }

  private static List<String> describe(IrModule module) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < MODULES; i++) {
      Constant uses = module.definition(module.global("uses" + i).orElseThrow()).orElseThrow();
      uses.operands().forEach(global -> lines.add(describe(module, global)));
    }
    module.global("list").ifPresent(list -> lines.add(describe(module, list)));
    return lines;
  }

  /** The name of a local is arbitrary, and so is the comdat of an alias's private copy. */
  private static String describe(IrModule module, Constant constant) {
    if (!(constant instanceof GlobalValue global)) {
      return constant.toString();
    }
    GlobalAttributes attributes = global.attributes().without(Trait.DSO_LOCAL);
    if (!attributes.has(Trait.DEFINITION)) {
      // llvm-link leaves one constant although a discarded definition of it was not.
      attributes = attributes.without(Trait.CONSTANT);
    }
    return (attributes.linkage().isLocal()
            ? attributes.valueType()
            : global.name() + ": " + attributes)
        + module.definition(global).map(value -> " = " + describe(module, value)).orElse("");
  }
}
