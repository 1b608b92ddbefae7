package org.constir.frontend.testing;

import java.io.IOException;
import java.util.stream.Stream;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs experiments on the main targets, and in an exhaustive run on all. */
public abstract class EachTargetTest extends DifferentialTest {
  protected abstract Stream<? extends Experiment> experimentsOn(Target target);

  @Override
  protected Stream<? extends Experiment> experiments() {
    return Targets.MAIN.stream().flatMap(this::experimentsOn);
  }

  protected final Stream<Experiment> onOtherTargets() {
    return Targets.OTHERS.stream().flatMap(this::experimentsOn);
  }

  @Tag("exhaustive")
  @ParameterizedTest
  @MethodSource("onOtherTargets")
  public final void agreesOnOtherTargets(Experiment experiment) throws IOException {
    experiment.checkLive();
  }
}
