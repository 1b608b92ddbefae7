package org.constir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;

/** The outcome of running the command in this process. */
record Run(int status, String out, String err) {
  static Run of(String... arguments) {
    return withInput("", arguments);
  }

  static Run withInput(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, arguments);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Run success(String out) {
    return new Run(0, out, "");
  }
}
