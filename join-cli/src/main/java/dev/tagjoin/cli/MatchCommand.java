package dev.tagjoin.cli;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.TableJoin;
import dev.tagjoin.TableMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tagjoin match}. */
@Command(
    name = "match",
    description = "Pairs the rows of two tables one to one, by rules in their order.",
    sortOptions = false,
    customSynopsis = "tagjoin match LEFT RIGHT RULE [--else RULE]... [options]",
    footer = {
      "%nEach rule sees the rows that earlier ones left over, and pairs the closest first.",
      "Example: tagjoin match bank.csv ledger.csv --on ref --else --on amount --near day:3d",
      TableCommand.EXIT_CODES
    })
final class MatchCommand extends TableCommand<TableMatch> {
  private static final String ELSE = "--else";
  private static final String RULE = "Rule (each has its own)";
  private static final String RESULT = "Match";

  private final List<RuleOptions> laterRules = new ArrayList<>();

  @Parameters(
      index = "0",
      paramLabel = "LEFT",
      description = "The left input, such as a bank statement.")
  private String left = "";

  @Parameters(index = "1", paramLabel = "RIGHT", description = "The right input, such as a ledger.")
  private String right = "";

  @Mixin(name = RULE)
  private RuleOptions firstRule = new RuleOptions();

  @Mixin(name = RESULT)
  private Own own = new Own();

  private static final class RuleOptions {
    @Mixin KeyOptions key = new KeyOptions();
    @Mixin ConditionOptions conditions = new ConditionOptions();

    @Option(names = ELSE, description = "Start a rule for the rows that are left over.")
    boolean followsAnother;

    void apply(TableMatch match) {
      Flags.when(followsAnother, match::orElse);
      for (int part = 0; part < key.width(); part++) {
        match.on(key.of(0, 2)[part], key.of(1, 2)[part]);
      }
      key.apply(match);
      conditions.apply(match);
    }
  }

  private static final class Own {
    @Option(
        names = "--max-unmatched",
        paramLabel = "N",
        description = "Fail if more left rows are left over.")
    @Nullable Long maxUnmatched;

    @Option(
        names = "--suffix",
        paramLabel = "TEXT",
        description = "What is added to a right column's name that is taken (_right).")
    @Nullable String suffix;
  }

  private MatchCommand(Console console) {
    super(console);
  }

  static CommandLine create(Console console) {
    MatchCommand match = new MatchCommand(console);
    CommandLine command = parserOf(match, Set.of("--primary", "--bloom"), RULE, RESULT);
    CommandSpec spec = command.getCommandSpec();
    spec.preprocessor(
        (words, unused, none, info) -> {
          List<OptionSpec> ofRule = requireNonNull(spec.mixins().get(RULE)).options();
          ChainArguments rules = ChainArguments.cut(words, spec, ELSE, ofRule::contains);
          rules.keepFirst(words);
          for (List<String> later : rules.later()) {
            RuleOptions rule = new RuleOptions();
            ChainArguments.parse(new CommandLine(rule), later, command);
            match.laterRules.add(rule);
          }
          return false;
        });
    return command;
  }

  @Override
  TableMatch build(InputOptions reading) {
    TableMatch match = TableJoin.match(reading.table(left, true), reading.table(right, false));
    firstRule.apply(match);
    laterRules.forEach(rule -> rule.apply(match));
    Optional.ofNullable(own.maxUnmatched).ifPresent(match::maxUnmatched);
    Optional.ofNullable(own.suffix).ifPresent(match::suffix);
    return match;
  }
}
