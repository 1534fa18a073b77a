package dev.tagjoin.cli;

import dev.tagjoin.PairSettings;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which columns are compared, and how closely. */
final class CompareOptions {
  @Option(
      names = "--pair",
      paramLabel = "OLD=NEW",
      split = ",",
      description = "Compare columns whose names differ.")
  private List<String> pairs = new ArrayList<>();

  @Option(
      names = "--ignore",
      paramLabel = "COL",
      split = ",",
      description = "Leave these columns out of the comparison.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--within",
      paramLabel = "COL=AMOUNT",
      split = ",",
      description =
          "Values agree up to a number, a span like 2s, or a share of the old one like 0.1%%.")
  private List<String> margins = new ArrayList<>();

  @Option(names = "--trim-values", description = "Strings agree whatever spaces surround them.")
  private boolean trimsValues;

  @Option(names = "--ignore-value-case", description = "Strings agree whatever their case.")
  private boolean ignoresValueCase;

  void apply(PairSettings<?> join) {
    Flags.when(trimsValues, join::trimValues);
    Flags.when(ignoresValueCase, join::ignoreValueCase);
    Flags.eachPair("--pair", "OLD=NEW", pairs, join::pair);
    join.ignore(ignored.toArray(String[]::new));
    Flags.eachPair(
        "--within", "COL=AMOUNT", margins, (column, amount) -> within(join, column, amount));
  }

  private static void within(PairSettings<?> join, String column, String amount) {
    Duration span = Converters.span(amount);
    try {
      if (span != null) {
        join.within(column, span);
      } else if (amount.endsWith("%")) {
        join.withinPercent(column, new BigDecimal(amount.substring(0, amount.length() - 1)));
      } else {
        join.within(column, new BigDecimal(amount));
      }
    } catch (NumberFormatException e) {
      throw new InvalidJoinException(
          "--within takes a number, a span like 2s or a share like 0.1%, not '" + amount + "'.");
    }
  }
}
