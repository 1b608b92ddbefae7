package org.constir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.constir.text.Diagnostic;
import org.constir.text.SourceText;
import org.jspecify.annotations.Nullable;

/** The streams of one run: results go to {@link #out}, and diagnostics to {@link #err}. */
final class Terminal {
  private static final int BUFFER_SIZE = 1 << 16;

  /** How many errors in the input are shown, and how many warnings. */
  private static final int MAX_SHOWN = 100;

  final PrintWriter out;
  final PrintWriter err;
  private final InputStream in;
  private final Watched bytes;
  private @Nullable IOException writeFailure;
  private int errors;
  private int warnings;

  /** Keeps the cause of a failed write, which a PrintWriter would drop. */
  private final class Watched extends FilterOutputStream {
    Watched(OutputStream stream) {
      super(stream);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        this.out.write(bytes, offset, length);
      } catch (IOException e) {
        writeFailure = e;
      }
    }
  }

  Terminal(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.bytes = new Watched(out);
    this.out =
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER_SIZE));
    this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
  }

  /** Prints a long text, without passing it through the buffers. */
  void printAtOnce(String text) {
    out.flush();
    byte[] encoded = text.getBytes(UTF_8);
    bytes.write(encoded, 0, encoded.length);
  }

  /** Reads a file, or standard input for {@code -}. A failure's message names file and cause. */
  SourceText read(String file) throws IOException {
    try {
      return file.equals("-") ? SourceText.read("<stdin>", in) : SourceText.read(Path.of(file));
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + reason(e), e);
    }
  }

  private static @Nullable String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    return failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
  }

  /** Flushes the results, counts what was not shown, and returns whether all were written. */
  boolean finish() {
    out.flush();
    if (warnings > MAX_SHOWN) {
      complain("constir: warning: " + (warnings - MAX_SHOWN) + " more warnings are not shown");
    }
    if (errors > MAX_SHOWN) {
      error((errors - MAX_SHOWN) + " more errors are not shown");
    }
    // A reader such as head has chosen to stop, and needs no message.
    if (writeFailure != null && !"Broken pipe".equals(writeFailure.getMessage())) {
      error("cannot write the output: " + writeFailure.getMessage());
    }
    return writeFailure == null;
  }

  void report(Diagnostic diagnostic) {
    if ((diagnostic.severity() == Diagnostic.Severity.ERROR ? ++errors : ++warnings) <= MAX_SHOWN) {
      complain(diagnostic.toString());
    }
  }

  /** Returns whether an error in the input has been reported. */
  boolean hasErrors() {
    return errors > 0;
  }

  /** Reports an error that has no place in a source text. */
  void error(String message) {
    complain("constir: error: " + message);
  }

  /** Reports a warning that has no place in a source text. */
  void warn(String message) {
    if (++warnings <= MAX_SHOWN) {
      complain("constir: warning: " + message);
    }
  }

  private void complain(String text) {
    out.flush();
    err.println(text);
  }
}
