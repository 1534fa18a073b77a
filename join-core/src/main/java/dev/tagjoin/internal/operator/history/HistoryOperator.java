package dev.tagjoin.internal.operator.history;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;

import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.VectorName;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.fold.RowLayout;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the versions of each key after its changes. The order of a version is two {@link
 * OrderParts}, its start and its end. That of a change ends in its time.
 *
 * @param tracked the indexes of the rules' columns whose change opens a version
 * @param bounds the rules' columns that store a version's start or its end
 * @param isChecked whether the check has been made in a pass of its own, so that the versions of a
 *     key without a change need not meet
 * @param closingTime the order part of the time at which keys without a change are closed; null if
 *     they stay as they are
 * @param tieAdvice tells the user how to order changes that tie
 */
@SuppressWarnings("ArrayRecordComponent")
public record HistoryOperator(
    ChangeRules rules,
    RowLayout layout,
    List<Integer> tracked,
    List<BoundColumn> bounds,
    VersionCheck check,
    boolean isChecked,
    byte @Nullable [] closingTime,
    String tieAdvice)
    implements Operator {
  /**
   * A column that stores a bound, with the values that it can get beside a change's time.
   *
   * @param column its index among the rules' columns
   * @param storedStart for an end, the table's vector that has each version's start in this
   *     column's type; null for a start
   * @param openEnd the cell of a current version's end
   * @param closingTime the cell of the time at which keys without a change are closed
   */
  public record BoundColumn(
      int column,
      @Nullable VectorName storedStart,
      byte @Nullable [] openEnd,
      byte @Nullable [] closingTime)
      implements Serializable {
    boolean isEnd() {
      return storedStart != null;
    }
  }

  @Override
  public Needs needs(List<SourceSpec> sources) {
    boolean mayPrune = isChecked && closingTime == null;
    return new Needs(
        "keeping history",
        mayPrune ? Needs.Delivery.WHOLE_MATCHED_KEYS : Needs.Delivery.WHOLE_KEYS,
        Needs.RowOrder.RANKED,
        0,
        mayPrune ? new Needs.Arrival(List.of(CHANGES, TABLE), "") : null,
        Spreading.Plain.NEVER,
        0b11,
        0b11);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new HistoryMatcher(step, output, this);
  }
}
