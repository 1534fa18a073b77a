package dev.tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.FrontEnd;
import dev.tagjoin.RunSettings;
import dev.tagjoin.TableSettings;
import dev.tagjoin.result.JoinReport;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/**
 * What the commands share that join tables and write one: their outputs, checks and tuning, and how
 * they run.
 */
abstract class TableCommand<B extends RunSettings<B> & TableSettings<B>>
    implements Callable<Integer> {
  static final String INPUT =
      "Input (each also as --left-... and --right-...; right means all after the first)";
  static final String EXIT_CODES =
      "Exit codes: 0 done, 1 the job or machine failed, 2 wrong call, 3 bad data, 4 a check failed.";
  private static final String OUTPUT = "Output";
  private static final String CHECKS = "Checks";
  private static final String TUNING = "Tuning (never changes the rows)";

  final Console console;

  @SuppressWarnings("NullAway.Init") // Set by picocli.
  @CommandLine.Spec
  CommandSpec spec;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      converter = Converters.ToPath.class,
      description = "Write the report to a .json or .html file.")
  private @Nullable Path report;

  @Option(names = "--explain", description = "Print the plan and its reasons, and do not run it.")
  private boolean explain;

  @Option(names = "--quiet", description = "Print no progress and no summary.")
  private boolean quiet;

  @Option(names = "--verbose", description = "Print the plan, Hadoop's log and stack traces.")
  private boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  @Mixin(name = OUTPUT)
  private OutputOptions output = new OutputOptions();

  @Mixin(name = CHECKS)
  private CheckOptions checks = new CheckOptions();

  @Mixin(name = TUNING)
  TuningOptions tuning = new TuningOptions();

  TableCommand(Console console) {
    this.console = console;
  }

  /** The command line of a command. Its help starts with the mixins of these names. */
  static CommandLine parserOf(TableCommand<?> command, String... ownHeadings) {
    return parserOf(command, Set.of(), ownHeadings);
  }

  /** The same, with some options left out of its help. */
  static CommandLine parserOf(TableCommand<?> command, Set<String> hidden, String... ownHeadings) {
    CommandLine parser =
        new CommandLine(
            CommandSpec.forAnnotatedObject(command).addMixin(INPUT, InputOptions.declare()));
    List<String> headings =
        Stream.concat(Arrays.stream(ownHeadings), Stream.of(INPUT, OUTPUT, CHECKS, TUNING))
            .toList();
    parser
        .getHelpSectionMap()
        .put(
            CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST,
            help -> listOptions(help, headings, hidden));
    return parser;
  }

  private static String listOptions(
      CommandLine.Help help, List<String> headings, Set<String> hidden) {
    StringBuilder text = new StringBuilder();
    List<OptionSpec> rest = new ArrayList<>(help.commandSpec().options());
    for (String heading : headings) {
      List<OptionSpec> options = requireNonNull(help.commandSpec().mixins().get(heading)).options();
      text.append(help.createHeading("%n%s:%n", heading))
          .append(
              help.optionListExcludingGroups(
                  options.stream()
                      .filter(option -> !option.hidden() && !hidden.contains(option.longestName()))
                      .toList()));
      rest.removeAll(options);
    }
    return text + help.createHeading("%nOther:%n") + help.optionListExcludingGroups(rest);
  }

  /** The join with the command's own options. */
  abstract B build(InputOptions reading);

  /** The exit code of a run that has ended. */
  int exitCode(JoinReport done) {
    return 0;
  }

  private B join() {
    InputOptions reading = new InputOptions(spec, spec, console.conf());
    B join = build(reading).vocabulary(Flags.INSTANCE);
    reading.applyShared(join);
    output.apply(join, console.out(), reading.catalog());
    checks.apply(join);
    tuning.apply(join);
    Optional.ofNullable(report).ifPresent(join::report);
    return join;
  }

  @Override
  public final Integer call() {
    if (explain) {
      new PrintStream(console.out(), true, UTF_8).println(join().explain(console.conf()));
      return 0;
    }
    // An option that is refused here fails the run just as one that the library refuses later.
    B join = FrontEnd.build(report, Flags.INSTANCE, console.conf(), this::join);
    JoinReport done;
    try (Progress progress = new Progress(console.err())) {
      done = (quiet ? join : join.onProgress(progress)).run(console.conf());
    }
    if (verbose) {
      console.err().println(done.plan());
    }
    if (!quiet) {
      console.err().println(done);
    }
    return exitCode(done);
  }
}
