package org.constir.cli;

import com.google.common.collect.Iterables;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.constir.text.SourceException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code constir} command. */
@Command(
    name = "constir",
    description = "Computes constants as LLVM 22 and Clang 22 do.",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    synopsisSubcommandLabel = "COMMAND",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:success", "1:bad input", "2:bad usage"})
public final class Main {
  private static final int BAD_INPUT = 1;

  private Main() {}

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    // System.out would hide a failed write.
    System.exit(run(System.in, new FileOutputStream(FileDescriptor.out), System.err, arguments));
  }

  /** Runs a command on these streams, and returns its exit status. */
  static int run(InputStream in, OutputStream out, OutputStream err, String... arguments) {
    Terminal terminal = new Terminal(in, out, err);
    int status =
        new CommandLine(new Main())
            .addSubcommand(new FoldCommand(terminal))
            .addSubcommand(new EvalCommand(terminal))
            .addSubcommand(new ListCommand(terminal))
            // An expression may start with the name of a global.
            .setExpandAtFiles(false)
            .setOut(terminal.out)
            .setErr(terminal.err)
            .setParameterExceptionHandler((failure, ignored) -> reportUsage(failure, terminal))
            .setExecutionStrategy(parsed -> execute(parsed, terminal))
            .execute(arguments);
    return terminal.finish() || status != ExitCode.OK ? status : BAD_INPUT;
  }

  private static int execute(CommandLine.ParseResult parsed, Terminal terminal) {
    checkDecoded(parsed);
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      return report(Objects.requireNonNullElse(e.getCause(), e), terminal);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return report(e, terminal);
    }
  }

  /** The JVM replaces bytes that it cannot decode, so a string or a name would silently change. */
  private static void checkDecoded(CommandLine.ParseResult parsed) {
    if (parsed.originalArgs().stream().anyMatch(argument -> argument.contains("\uFFFD"))) {
      throw new ParameterException(
          Iterables.getLast(parsed.asCommandLineList()),
          "an argument has bytes that the locale cannot decode; set LC_ALL=C.UTF-8, or use escapes");
    }
  }

  private static int report(Throwable failure, Terminal terminal) {
    if (failure instanceof SourceException refusal) {
      terminal.report(refusal.diagnostic());
    } else if (failure instanceof IllegalArgumentException || failure instanceof IOException) {
      terminal.error(String.valueOf(failure.getMessage()));
    } else if (failure instanceof OutOfMemoryError) {
      terminal.error("out of memory; allow more with JAVA_OPTS=-Xmx4g");
    } else {
      terminal.error("this is a fault in constir: " + failure);
    }
    return BAD_INPUT;
  }

  private static int reportUsage(ParameterException failure, Terminal terminal) {
    terminal.error(String.valueOf(failure.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(failure, terminal.err);
    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
    terminal.err.println("Try '" + command + " --help'.");
    return ExitCode.USAGE;
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"constir " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
