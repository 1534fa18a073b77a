package dev.tagjoin.internal.client.run;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.spec.Checks;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.client.report.NearMisses;
import dev.tagjoin.internal.client.report.Report;
import dev.tagjoin.internal.client.report.StepResult;
import dev.tagjoin.internal.client.report.Summary;
import dev.tagjoin.internal.engine.tally.SourceTally;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.result.CheckFailedException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Makes the checks that no task could make alone. */
final class Totals {
  private Totals() {}

  static void check(List<StepResult> steps, Configuration conf) {
    long rejected = 0;
    for (StepResult step : steps) {
      Tally total = step.total();
      Checks checks = step.join().checks();
      rejected += total.rejected();
      if (rejected > checks.maxBadRows()) {
        throw requireNonNull(total.badRow)
            .toError(step.join().name(total.badRowSource), checks.badRowAdvice(), conf);
      }
    }
    steps.forEach(step -> check(step.join(), step.total()));
  }

  private static void check(JoinSpec join, Tally total) {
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
          join.name(0)
              + " has "
              + Display.count(left.lone(), "row")
              + " without a partner, and "
              + Setting.MAX_UNMATCHED
              + " allows "
              + Display.number(checks.maxUnmatched())
              + "."
              + (keys.isEmpty() ? "" : " Unmatched keys: " + String.join(", ", keys) + ".")
              + (left.nullKey == 0 ? "" : " Null keys: " + Display.number(left.nullKey) + ".")
              + NearMisses.find(join, total).stream()
                  .map(miss -> "\n" + Summary.hint(miss))
                  .collect(Collectors.joining())
              + "\nTo see the rows, run without the limit and with "
              + Setting.UNMATCHED.to("FOLDER")
              + ".");
    }
  }
}
