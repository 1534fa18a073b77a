package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.fold.RowLayout;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.Yield;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.tally.KeyRows;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what deserves a look in a step's counts. */
final class Warnings {
  private static final int FEW = 20;

  private Warnings() {}

  static List<String> of(StepResult step) {
    JoinSpec join = step.join();
    Tally total = step.total();
    List<String> warnings = new ArrayList<>(step.decision().warnings());
    KeyRows worst = total.matches.worstManyToMany;
    boolean combines =
        join.operator() instanceof JoinOperator joins && joins.yields() == Yield.COMBINATIONS;
    boolean combinesKeys = combines && !join.needs().isPairwise();
    if (worst != null && !join.checks().manyToManyPlanned() && combinesKeys) {
      warnings.add(
          Message.of(
              "Many-to-many: %s with several rows on more than one side, so rows multiply. %q"
                  + " has %s rows. If that is meant, say %s.",
              Display.count(total.matches.manyToManyKeys, "key"),
              join.keyStyle().show(worst.key()),
              Arrays.stream(worst.rows())
                  .filter(rows -> rows > 0)
                  .mapToObj(Display::number)
                  .collect(Collectors.joining(" x ")),
              Setting.MANY_TO_MANY));
    }
    long doubled = Arrays.stream(total.matches.fanOut).skip(1).sum();
    if (doubled > 0
        && total.matches.meetsLowBound
        && total.matches.meetsHighBound
        && combines
        && !join.checks().manyToManyPlanned()) {
      warnings.add(
          Message.of(
              "%s of %s matched more than once, and some lie on a bound. If each interval ends"
                  + " where the next starts, give that point to one of them, as with %s.",
              Display.count(doubled, "row"), join.name(0), Setting.CLOSED.to("low")));
    }
    long missing = total.changes.rows(Changes.Kind.MISSING);
    if (missing > 0 && missing > total.sources[RowLayout.CHANGES].read) {
      warnings.add(
          Message.of(
              "Closed %s that the changes lack, which is more than they have. If they are a partial"
                  + " extract, give the whole table at the same time to undo that, or use %s from the start.",
              Display.count(missing, "key"), Setting.KEEP_MISSING));
    }
    if (total.badRow != null) {
      warnings.add(
          Message.of(
              "Skipped %s, such as one in %t: %s",
              Display.count(total.rejected(), "bad row"),
              total.badRow.file(),
              total.badRow.reason()));
    }
    for (int source = 0; source < join.size(); source++) {
      addUnreadRows(join.name(source), total.sources[source], warnings);
    }
    if (combinesKeys && join.size() > 2 && matchesAlmostNothing(join, total)) {
      warnings.add(
          Message.of(
              "Almost no rows matched in all %s inputs, which are joined on one and the same"
                  + " key. To join the result with a further input on another key, add a step with %s.",
              join.size(), Setting.THEN));
    }
    return warnings;
  }

  private static void addUnreadRows(String name, SourceTally rows, List<String> warnings) {
    if (rows.filtered > 0 && rows.read == 0) {
      warnings.add(Message.of("No row of %s passed its filters, out of %d.", name, rows.filtered));
    }
    if (rows.emptyRows > 0) {
      warnings.add(
          Message.of(
              "Passed over %s of separators alone in %s. If such a row stands for null values,"
                  + " keep it with %s.",
              Display.count(rows.emptyRows, "row"), name, Setting.KEEP_EMPTY_ROWS));
    }
  }

  // A further input either finds few partners itself or, if it is required, leaves the first two
  // few.
  private static boolean matchesAlmostNothing(JoinSpec join, Tally total) {
    IntPredicate few = source -> total.sources[source].matched * FEW < total.sources[source].read;
    return IntStream.range(2, join.size())
        .anyMatch(
            source ->
                few.test(source)
                    || (((JoinOperator) join.operator()).required().get(source)
                        && few.test(0)
                        && few.test(1)));
  }
}
