package dev.tagjoin.cli;

import dev.tagjoin.ConditionSettings;
import dev.tagjoin.FrontEnd;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that put conditions on a pair of rows. */
final class ConditionOptions {
  @Option(
      names = "--if",
      paramLabel = "TEST",
      description =
          "A condition on a pair, as in 'sum<=most': left column, then right. Repeatable.")
  private List<String> tests = new ArrayList<>();

  @Option(
      names = "--near",
      paramLabel = "COL[=RIGHT_COL]:AMOUNT",
      description =
          "At most so far apart: a number, a span like 3d, or a share of the left like 0.5%%. Repeatable.")
  private List<String> distances = new ArrayList<>();

  boolean isEmpty() {
    return tests.isEmpty() && distances.isEmpty();
  }

  /** Applies the options to the last step of a join, or the last rule of a match. */
  void apply(ConditionSettings<?> join) {
    distances.forEach(distance -> near(join, distance));
    tests.forEach(join::onlyIf);
  }

  private static void near(ConditionSettings<?> join, String option) {
    int colon = option.lastIndexOf(':');
    if (colon < 1) {
      throw unreadable(option);
    }
    String left = KeyOptions.columnOf("--near", option.substring(0, colon), 0, 2);
    String right = KeyOptions.columnOf("--near", option.substring(0, colon), 1, 2);
    String amount = option.substring(colon + 1).strip();
    Duration span = Converters.span(amount);
    try {
      if (span != null) {
        join.near(left, right, span);
      } else if (amount.endsWith("%")) {
        join.nearPercent(left, right, new BigDecimal(amount.substring(0, amount.length() - 1)));
      } else {
        join.near(left, right, new BigDecimal(amount));
      }
    } catch (NumberFormatException e) {
      throw unreadable(option);
    }
  }

  private static InvalidJoinException unreadable(String option) {
    return new InvalidJoinException(
        "--near takes COL[=RIGHT_COL]:AMOUNT, as in sum=total:0.01, day:3d or price:0.5%, not "
            + FrontEnd.quoted(option)
            + ".");
  }
}
