package org.constir.frontend.c;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.constir.frontend.testing.EachTargetTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;

/** Holds the reader against Clang. {@code -Dconstir.seed=N} gives other random lines. */
class AgainstClangTest extends EachTargetTest {
  private static final long SEED = Long.getLong("constir.seed", 0);

  @Override
  protected Stream<Experiment> experimentsOn(Target target) {
    int sample = target == Target.X86_64_LINUX ? 200 : 10;
    return Stream.of(
        new Snippets("c-constructs", target, sample, lines("constructs.txt", target), Language.C),
        new Snippets("c-meanings", target, 12, lines("meanings.txt", target), Language.C),
        new SymbolSnippets(target, 16, lines("symbols.txt", target)),
        random(target));
  }

  @Override
  protected Stream<Experiment> experiments() {
    List<String> programs = lines("programs.txt", Target.X86_64_LINUX);
    return Stream.concat(
        super.experiments(),
        Stream.of(
            new Snippets(
                "c-programs", Target.X86_64_LINUX, programs.size(), programs, Language.CXX)));
  }

  private static Experiment random(Target target) {
    List<String> lines = RandomC.lines(SEED + target.triple().hashCode(), 400);
    return new Snippets("c-random", target, 12, lines, Language.C) {
      /** In C23, Clang 22 accepts an initializer that overflows but then fails to emit it. */
      @Override
      protected boolean meanTheSame(String ours, String clangs) {
        return clangs.equals(REFUSED);
      }
    };
  }

  private static List<String> lines(String file, Target target) {
    try {
      return Files.readAllLines(Path.of("src", "test", "resources", "c", file)).stream()
          .filter(line -> !line.isEmpty() && !line.startsWith("//"))
          .filter(line -> !leavesOut(line, target))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean leavesOut(String line, Target target) {
    int comment = line.indexOf(" // ");
    return comment >= 0
        && Stream.of(line.substring(comment + 4).split(" ")).anyMatch(target.toString()::contains);
  }
}
