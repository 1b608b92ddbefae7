package org.constir.frontend.testing;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a subclass's experiments against Clang where it is installed, and against its recording. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class DifferentialTest {
  protected abstract Stream<? extends Experiment> experiments();

  @ParameterizedTest
  @MethodSource("experiments")
  public final void agreesWithClang(Experiment experiment) throws IOException {
    experiment.checkLive();
  }

  @ParameterizedTest
  @MethodSource("experiments")
  public final void agreesWithRecording(Experiment experiment) throws IOException {
    experiment.checkRecorded();
  }
}
