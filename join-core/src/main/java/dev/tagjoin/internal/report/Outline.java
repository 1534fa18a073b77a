package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.join.CogroupOperator;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.operator.join.Yield;
import dev.tagjoin.option.JoinType;
import java.util.Collections;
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
    if (!(join.operator() instanceof JoinOperator joins)) {
      boolean cogroups = join.operator() instanceof CogroupOperator;
      return new Outline(
          cogroups ? COGROUP : Display.name(JoinType.FULL),
          "",
          true,
          Collections.nCopies(join.size(), !cogroups));
    }
    String manner =
        joins.search() instanceof Search.Among among
            ? switch (among) {
              case ALL -> joins.condition() == null ? "" : "conditional";
              case FIRST -> "first-match";
              case LAST -> "last-match";
              case OVERLAPPING -> INTERVAL;
              case NARROWED -> "conditional";
            }
            : AS_OF;
    return new Outline(
        Display.name(joins.type()),
        manner,
        joins.yields() != Yield.UNMATCHED_LEFT_ROWS,
        IntStream.range(0, join.size())
            .mapToObj(source -> (joins.keptAlone() >> source & 1) != 0)
            .toList());
  }

  boolean hasAxis() {
    return manner.equals(INTERVAL) || manner.equals(AS_OF);
  }

  /** Returns the name of the step, such as "left as-of join". */
  String title() {
    return type.equals(COGROUP) ? type : type + (manner.isEmpty() ? "" : " " + manner) + " join";
  }
}
