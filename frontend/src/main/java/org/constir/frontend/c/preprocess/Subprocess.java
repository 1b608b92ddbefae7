package org.constir.frontend.c.preprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Runs a preprocessor to its end, within limits on its time and on its output. */
public final class Subprocess {
  private static final int MAX_SECONDS = 60;
  private static final int MAX_OUTPUT_MIB = 256;
  private static final int PIECE_BYTES = 1 << 16;
  private static final int MAX_MESSAGE_BYTES = 1 << 13;

  /** Warnings, with their excerpts, of how the program is run and not of the user's text. */
  private static final Pattern NOISE =
      Pattern.compile(
          "(?m)^(<[^>\\n]*>: .*__STDC_VERSION__|.*: warning: #pragma (once in main|system_header ignored)).*"
              + "(\\R +\\d* \\|.*)*\\R?");

  @SuppressWarnings("ArrayRecordComponent") // It is handed over once, and never compared.
  public record Result(byte[] output, String messages) {}

  /** What a caller wants of a run. */
  private enum Mode {
    /** The output of a run that succeeds, and the start of its messages. */
    OUTPUT,
    /** All the messages, in place of the output. */
    MESSAGES,
    /** The output and all the messages, whatever the status. */
    BOTH
  }

  private Subprocess() {}

  public static Result run(List<String> program, List<String> arguments, byte[] input)
      throws IOException {
    return run(program, arguments, input, Mode.OUTPUT);
  }

  static Result runDespiteErrors(List<String> program, List<String> arguments, byte[] input)
      throws IOException {
    return run(program, arguments, input, Mode.BOTH);
  }

  /** Returns all that a program writes to standard error, even if it fails. */
  static String allMessages(List<String> program, List<String> arguments) throws IOException {
    return new String(run(program, arguments, new byte[0], Mode.MESSAGES).output(), UTF_8);
  }

  private static Result run(List<String> program, List<String> arguments, byte[] input, Mode mode)
      throws IOException {
    boolean onlyMessages = mode == Mode.MESSAGES;
    List<String> command = new ArrayList<>(program);
    command.addAll(arguments);
    String subject = "the preprocessor '" + String.join(" ", program) + "'";
    Process process;
    try {
      process =
          new ProcessBuilder(command)
              .redirectOutput(onlyMessages ? Redirect.DISCARD : Redirect.PIPE)
              .start();
    } catch (IOException e) {
      throw new IOException(
          "cannot start " + subject + "; install it, name another, or give preprocessed text", e);
    }
    try {
      start(() -> feed(process, input));
      InputStream wanted = onlyMessages ? process.getErrorStream() : process.getInputStream();
      FutureTask<String> messages =
          inBackground(() -> onlyMessages ? "" : messages(process.getErrorStream(), mode));
      byte[] output =
          inBackground(() -> output(wanted))
              .get(MAX_SECONDS, TimeUnit.SECONDS)
              .orElseThrow(
                  () -> new IOException(subject + " gave more than " + MAX_OUTPUT_MIB + " MiB"));
      String said =
          NOISE.matcher(messages.get(MAX_SECONDS, TimeUnit.SECONDS)).replaceAll("").strip();
      if (!process.waitFor(MAX_SECONDS, TimeUnit.SECONDS)) {
        throw new TimeoutException();
      } else if (process.exitValue() != 0 && mode == Mode.OUTPUT) {
        throw new IOException(subject + " failed" + (said.isEmpty() ? "" : ":\n" + said));
      }
      return new Result(output, said);
    } catch (TimeoutException e) {
      throw new IOException(subject + " took more than " + MAX_SECONDS + " seconds", e);
    } catch (ExecutionException e) {
      throw new IOException("cannot read from " + subject + ": " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for " + subject);
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input);
    } catch (IOException ignored) {
      // The program did not want its input. Its status says whether that is a fault.
    }
  }

  /** Joins the pieces only if they are within the limit, so that a refusal takes half the heap. */
  private static Optional<byte[]> output(InputStream stream) throws IOException {
    List<byte[]> pieces = new ArrayList<>();
    for (byte[] piece = stream.readNBytes(PIECE_BYTES);
        piece.length > 0;
        piece = stream.readNBytes(PIECE_BYTES)) {
      if (pieces.size() == (MAX_OUTPUT_MIB << 20) / PIECE_BYTES) {
        return Optional.empty();
      }
      pieces.add(piece);
    }
    return Optional.of(Bytes.concat(pieces.toArray(byte[][]::new)));
  }

  private static String messages(InputStream stream, Mode mode) throws IOException {
    if (mode == Mode.BOTH) {
      return new String(
          output(stream).orElseThrow(() -> new IOException("too many messages")), UTF_8);
    }
    String start = new String(stream.readNBytes(MAX_MESSAGE_BYTES), UTF_8).strip();
    return ByteStreams.exhaust(stream) > 0 ? start + "..." : start;
  }

  private static <T> FutureTask<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    start(task);
    return task;
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "constir preprocessor");
    thread.setDaemon(true);
    thread.start();
  }
}
