package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The summary's lines about rows that were paired one to one. */
final class MatchSummary {
  private static final int MISSES = 2;
  private static final int VALUES_OF_A_ROW = 4;

  private MatchSummary() {}

  static List<String> of(Reconciliation found) {
    List<String> lines =
        new ArrayList<>(List.of("Pairs: " + withTies(found.pairs(), found.ties()) + "."));
    for (int index = 0; index < found.rules().size(); index++) {
      Reconciliation.Rule rule = found.rules().get(index);
      lines.add(
          Message.of(
              "  rule %d (%s): %s",
              index + 1, String.join(" ", rule.options()), withTies(rule.pairs(), rule.ties())));
    }
    if (found.ties() > 0) {
      lines.add(
          "In a tie another row was as close, and the order of the input chose. _tie marks them.");
    }
    lines.add(verdict(found));
    List<String> misses = misses(found.left(), "left", "right");
    (misses.isEmpty() ? misses(found.right(), "right", "left") : misses).forEach(lines::add);
    return lines;
  }

  /** Says in a sentence what is left over. */
  static String verdict(Reconciliation found) {
    return found.left().count() + found.right().count() == 0
        ? "Every row has a partner."
        : Message.of(
            "Left over: %s and %s.",
            Display.count(found.left().count(), "left row"),
            Display.count(found.right().count(), "right row"));
  }

  private static String withTies(long pairs, long ties) {
    return Display.number(pairs) + (ties == 0 ? "" : ", with " + Display.count(ties, "tie"));
  }

  private static List<String> misses(Reconciliation.Leftovers side, String name, String other) {
    return side.first().stream()
        .flatMap(
            row ->
                row.nearestMiss().stream()
                    .map(
                        miss ->
                            Message.of(
                                "  %s %s misses %s %s by rule %d: %t",
                                name,
                                row(row.values()),
                                other,
                                row(miss.values()),
                                miss.rule(),
                                miss.reason())))
        .limit(MISSES)
        .toList();
  }

  private static String row(List<@Nullable String> values) {
    return values.stream()
        .limit(VALUES_OF_A_ROW)
        .map(Summary::value)
        .collect(Collectors.joining(", ", "(", values.size() > VALUES_OF_A_ROW ? ", ...)" : ")"));
  }
}
