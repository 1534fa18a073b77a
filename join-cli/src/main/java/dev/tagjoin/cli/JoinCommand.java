package dev.tagjoin.cli;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

/** {@code tagjoin join}. */
@Command(
    name = "join",
    description = "Joins tables of text, JSON Lines, Parquet, ORC, Avro, Iceberg or Delta.",
    sortOptions = false,
    customSynopsis = {
      "tagjoin join LEFT RIGHT [MORE...] --on KEY[=RIGHT_KEY][,...] [options]",
      "                    [--then INPUT --on KEY[=RIGHT_KEY][,...] [options]]..."
    },
    footer = {
      "%nExample: tagjoin join orders.parquet customers.csv --on customer=id --type left -o out",
      TableCommand.EXIT_CODES
    })
final class JoinCommand extends TableCommand<TableJoin> {
  private static final String COLUMNS = "Columns";
  private static final String STEP =
      "Join (each step of a chain has its own, and its own --right-...)";

  private List<List<String>> laterSteps = List.of();
  private boolean isLaterStep;

  @Parameters(
      paramLabel = "INPUT",
      description =
          "A file, a folder, a quoted glob, a Hadoop URI, iceberg:DB.TABLE, a pipe or - for standard input.")
  private List<String> inputs = new ArrayList<>();

  // Not argument groups: picocli starts a group afresh when one of its options is repeated.
  @Mixin(name = STEP)
  private StepOptions match = new StepOptions();

  @Mixin(name = COLUMNS)
  private ColumnOptions columns = new ColumnOptions();

  private JoinCommand(Console console) {
    super(console);
  }

  static CommandLine create(Console console) {
    JoinCommand join = new JoinCommand(console);
    CommandLine command = parserOf(join, STEP, COLUMNS);
    CommandSpec spec = command.getCommandSpec();
    spec.preprocessor(
        (words, own, unused, info) -> {
          List<OptionSpec> ofStep = requireNonNull(spec.mixins().get(STEP)).options();
          ChainArguments chain =
              ChainArguments.cut(
                  words,
                  spec,
                  ChainArguments.THEN,
                  option -> ofStep.contains(option) || option.longestName().startsWith("--right-"));
          if (!join.isLaterStep) {
            chain.keepFirst(words);
            join.laterSteps = chain.later();
          }
          return false;
        });
    return command;
  }

  @Override
  TableJoin build(InputOptions reading) {
    if (inputs.size() < 2) {
      throw new InvalidJoinException(
          "A join needs two inputs"
              + (laterSteps.isEmpty() ? "" : " before the first --then")
              + ": tagjoin join LEFT RIGHT --on KEY");
    }

    List<String> later = laterSteps.stream().map(words -> words.get(1)).toList();
    List<Table> tables =
        IntStream.range(0, inputs.size())
            .mapToObj(
                index ->
                    reading
                        .inChain(spec, later)
                        .table(inputs.get(index), index == 0)
                        .key(match.keysOf(index, inputs.size())))
            .toList();
    tables.stream().skip(1).forEach(match::expectOf);
    TableJoin join =
        TableJoin.of(
            match.type,
            tables.get(0),
            tables.get(1),
            tables.stream().skip(2).toArray(Table[]::new));
    match.apply(join);
    tuning.applyPrimary(join, tables);
    for (List<String> words : laterSteps) {
      JoinCommand step = parseStep(words);
      Table right =
          reading
              .inChain(step.spec, later)
              .table(requireNonNull(step.match.then), false)
              .key(step.match.keysOf(1, 2));
      step.match.expectOf(right);
      step.match.apply(join.then(step.match.type, right, step.match.keysOf(0, 2)));
      tuning.applyPrimary(join, List.of(tables.get(0), right));
    }
    columns.apply(join);
    return join;
  }

  private JoinCommand parseStep(List<String> words) {
    CommandLine parser = create(console);
    JoinCommand step = parser.getCommand();
    step.isLaterStep = true;
    ChainArguments.parse(parser, words, spec.commandLine());
    if (!step.inputs.isEmpty()) {
      throw new InvalidJoinException(
          "--then takes one input, but '"
              + step.inputs.get(0)
              + "' follows it. For several files, name their folder, or put the glob in quotes.");
    }
    return step;
  }
}
