package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.FrontEnd;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The entry point of the jars. */
@Command(
    name = "tagjoin",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    description = "Joins files with Hadoop MapReduce, embedded or on a cluster.",
    synopsisSubcommandLabel = "COMMAND",
    footer =
        "%nHadoop's -D NAME=VALUE, -conf FILE and -libjars JARS work anywhere.%nRun 'tagjoin help COMMAND' for a command's options.")
public final class Main {
  private static final int FAILED = 1;
  private static final int WRONG_CALL = 2;
  private static final int BAD_DATA = 3;
  static final int CHECK_FAILED = 4;

  private Main() {}

  public static void main(String[] args) {
    Logging.setUp(Arrays.asList(args).contains("--verbose"));
    new Preloader().start();
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.exit(run(args, new StandardOutput(new FileOutputStream(FileDescriptor.out)), err));
  }

  /** Runs a command and returns its exit code. */
  public static int run(String[] args, OutputStream out, PrintStream err) {
    boolean verbose = Arrays.asList(args).contains("--verbose");
    try {
      HadoopArguments hadoop = HadoopArguments.takeFrom(args);
      Console console = new Console(hadoop.conf(), out, err);
      return commands(console, hadoop.rest())
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setUsageHelpWidth(100)
          .setUsageHelpLongOptionsMaxWidth(28)
          .setOut(new PrintWriter(out, true, UTF_8))
          .setErr(new PrintWriter(err, true, UTF_8))
          .setParameterExceptionHandler(
              (wrong, words) -> {
                failReport(wrong, words, hadoop.conf());
                return explain(wrong, err);
              })
          .setExecutionExceptionHandler(
              (failure, command, parsed) -> explain(failure, verbose, err))
          .execute(hadoop.others());
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      return explain(e, verbose, err);
    }
  }

  private static CommandLine commands(Console console, List<String> words) {
    Map<String, Supplier<Object>> all = new LinkedHashMap<>();
    all.put("join", () -> JoinCommand.create(console));
    all.put("match", () -> MatchCommand.create(console));
    all.put("diff", () -> DiffCommand.create(console));
    all.put("apply", () -> ApplyCommand.create(console));
    all.put("history", () -> HistoryCommand.create(console));
    all.put("describe", () -> DescribeCommand.create(console));
    CommandLine main = new CommandLine(new Main());
    // A join need not wait for picocli to look the other commands over.
    Supplier<Object> wanted = words.isEmpty() ? null : all.get(words.get(0));
    if (wanted != null) {
      return main.addSubcommand(wanted.get());
    }
    all.values().forEach(command -> main.addSubcommand(command.get()));
    ServiceLoader.load(CommandProvider.class, Main.class.getClassLoader())
        .forEach(provider -> main.addSubcommand(provider.create(console)));
    return main.addSubcommand(new CompletionCommand())
        .addSubcommand(help())
        .registerConverter(Path.class, new Converters.ToPath());
  }

  private static CommandLine help() {
    CommandLine help = new CommandLine(new CommandLine.HelpCommand());
    help.getCommandSpec().usageMessage().header("Prints a command's options.");
    return help;
  }

  // The parser stops at the first wrong word, so it may not have reached the report's option.
  private static void failReport(ParameterException wrong, String[] words, Configuration conf) {
    List<String> all = List.of(words);
    for (int at = 0; at < words.length && !all.contains("--explain"); at++) {
      String file =
          at > 0 && words[at - 1].equals("--report")
              ? words[at]
              : words[at].startsWith("--report=") ? words[at].substring("--report=".length()) : "";
      if (!file.isEmpty()) {
        FrontEnd.failReport(Converters.path(file), Choices.explain(wrong), conf);
      }
    }
  }

  private static int explain(ParameterException wrong, PrintStream err) {
    err.println("tagjoin: " + Choices.explain(wrong));
    CommandLine.UnmatchedArgumentException.printSuggestions(wrong, err);
    err.println(
        "Run '"
            + wrong.getCommandLine().getCommandSpec().qualifiedName()
            + " --help' for the options.");
    return WRONG_CALL;
  }

  private static int explain(Throwable failure, boolean verbose, PrintStream err) {
    if (failure instanceof OutOfMemoryError) {
      err.println("tagjoin: Out of memory. Give Java a larger heap, as with JAVA_OPTS=-Xmx2g.");
    } else {
      err.println(
          "tagjoin: "
              + (failure instanceof JoinException known
                  ? known.getMessage(Flags.INSTANCE)
                  : failure + "\nRun again with --verbose for details."));
    }
    if (verbose) {
      failure.printStackTrace(err);
    }
    if (failure instanceof InvalidJoinException) {
      return WRONG_CALL;
    }
    return failure instanceof BadRowException
        ? BAD_DATA
        : failure instanceof CheckFailedException ? CHECK_FAILED : FAILED;
  }

  /** Reads the version from the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "tagjoin "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
