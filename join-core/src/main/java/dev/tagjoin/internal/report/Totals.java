package dev.tagjoin.internal.report;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.CheckFailedException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Makes the checks that no task could make alone. */
public final class Totals {
  private Totals() {}

  /** {@code unmatched} is where the rows without a partner are written, if anywhere. */
  public static void check(List<StepResult> steps, @Nullable Path unmatched, Configuration conf) {
    long rejected = 0;
    for (StepResult step : steps) {
      Tally total = step.total();
      Checks checks = step.join().checks();
      rejected += total.rejected();
      if (rejected > checks.maxBadRows()) {
        throw checks.toError(
            requireNonNull(total.badRow), step.join().name(total.badRowSource), conf);
      }
    }
    steps.forEach(step -> check(step.join(), step.total(), unmatched));
  }

  private static void check(JoinSpec join, Tally total, @Nullable Path unmatched) {
    Checks checks = join.checks();
    if (total.outputRows > checks.maxOutputRows()) {
      throw checks.tooMuchOutput(
          total.matches.hottest.isEmpty()
              ? ""
              : " The key with the most rows is "
                  + Display.quoted(join.keyStyle().show(total.matches.hottest.get(0).key()))
                  + ".");
    }
    SourceTally left = total.sources[0];
    if (left.lone() > checks.maxUnmatched()) {
      List<String> keys =
          Report.shownKeys(left.unmatchedKeys, join.keyStyle()).stream()
              .limit(3)
              .map(Display::quoted)
              .toList();
      throw new CheckFailedException(
          Message.of(
                  "%s has %s without a partner, and %s allows ",
                  join.name(0), Display.count(left.lone(), "row"), Setting.MAX_UNMATCHED)
              + Display.number(checks.maxUnmatched())
              + "."
              + (keys.isEmpty() ? "" : " Unmatched keys: " + String.join(", ", keys) + ".")
              + (left.nullKey == 0 ? "" : " Null keys: " + Display.number(left.nullKey) + ".")
              + NearMisses.find(join, total).stream()
                  .map(miss -> "\n" + Summary.hint(miss))
                  .collect(Collectors.joining())
              + (unmatched == null
                  ? "\nTo see the rows, add " + Setting.UNMATCHED.to("FOLDER") + "."
                  : "\nThe rows are in the folder " + Display.plain(Display.path(unmatched)) + "."),
          Checks.MAX_UNMATCHED,
          join.name(0));
    }
  }
}
