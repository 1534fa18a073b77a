package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.step.MatchRule;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What kind of join a step is.
 *
 * @param manner such as "as-of"; empty for a join on keys alone
 * @param writesMatched whether the left rows that have a partner are written
 * @param writesLone for each side, whether its rows without a partner are
 */
record Outline(String type, String manner, boolean writesMatched, List<Boolean> writesLone) {
  static final String COGROUP = "cogroup";
  private static final String INTERVAL = "interval";
  private static final String AS_OF = "as-of";

  static Outline of(JoinSpec join) {
    MatchRule rule = join.rule();
    String manner =
        rule.search() instanceof MatchRule.Among among
            ? switch (among) {
              case ALL, SINGLE, UNCANCELLED -> rule.condition() == null ? "" : "conditional";
              case FIRST -> "first-match";
              case LAST -> "last-match";
              case OVERLAPPING -> INTERVAL;
            }
            : AS_OF;
    return new Outline(
        rule.yields() == MatchRule.Yield.GROUPS ? COGROUP : Display.name(join.type()),
        manner,
        rule.yields() != MatchRule.Yield.UNMATCHED_LEFT_ROWS,
        IntStream.range(0, join.size()).mapToObj(join::keepsLoneRows).toList());
  }

  boolean hasAxis() {
    return manner.equals(INTERVAL) || manner.equals(AS_OF);
  }

  /** Such as "left as-of join". */
  String title() {
    return type.equals(COGROUP) ? type : type + (manner.isEmpty() ? "" : " " + manner) + " join";
  }
}
