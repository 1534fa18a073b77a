package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.tally.Gaps;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TextDifference;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.UnequalCells;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one column in a batch of pairs, and counts the causes of its differences. */
final class ColumnComparator {
  /** Longer text is not tried as a number or a time. */
  private static final int LONGEST_MEASURE = 64;

  private final boolean isAlike;
  private final @Nullable Distance margin;
  private final SideValues left;
  private final SideValues right;
  private final ColumnDifferences counts;
  private final ExamplePicker examples;
  private final UnequalCells unequal = new UnequalCells();
  private final boolean[] explained = new boolean[Batch.MAX_ROWS];
  private final boolean isOrdinal;
  private final boolean countsSeconds;
  private final boolean isText;
  private final boolean emptyIsNull;
  private final boolean maySpellMeasures;

  ColumnComparator(
      ComparisonPlan.Pair pair,
      KeyHashes keys,
      ToIntFunction<Carried> places,
      ColumnDifferences counts) {
    this.counts = counts;
    isAlike = pair.isAlike();
    margin = pair.margin();
    left = new SideValues(pair.left(), places);
    right = new SideValues(pair.right(), places);
    List<ValueRule> rules =
        Stream.concat(pair.left().sources().stream(), pair.right().sources().stream())
            .map(ComparisonPlan.Source::rule)
            .toList();
    List<Operand> operands = rules.stream().map(ValueRule::operand).toList();
    CommonType common = rules.get(0).common();
    isOrdinal = common.form().isOrdinal();
    countsSeconds = common.domain().countsSeconds();
    isText =
        List.of(Form.TEXT, Form.TEXT_OR_VALUE, Form.TEXT_OR_JSON).contains(common.form())
            && operands.stream().noneMatch(each -> each.type().kind() == Type.Kind.BINARY);
    emptyIsNull =
        common.emptyIsNull() || operands.stream().allMatch(each -> each.nullTokens().contains(""));
    maySpellMeasures =
        !isOrdinal
            && operands.stream()
                .allMatch(each -> each.isUntyped() || Form.of(each.type()).isOrdinal());
    examples =
        new ExamplePicker(
            keys, left, right, maySpellMeasures || common.form() == Form.INSTANT, counts);
  }

  /** Lists those of some rows in which the column differs, and returns their number. */
  int compare(Batch batch, int[] paired, int count, int[] differing) {
    int[] rows = isAlike ? differing : paired;
    int open =
        isAlike
            ? unequal.find(left.first(batch), right.first(batch), batch.size, paired, count, rows)
            : count;
    int found = 0;
    for (int next = 0; next < open; next++) {
      if (differs(batch, rows[next])) {
        differing[found++] = rows[next];
      }
    }
    if (found > 0) {
      examples.consider(batch, differing, found, explained);
    }
    return found;
  }

  private boolean differs(Batch batch, int row) {
    left.at(batch, row);
    right.at(batch, row);
    Slice before;
    Slice after;
    try {
      before = left.value();
      after = right.value();
    } catch (IllegalArgumentException noValueOfTheType) {
      if (Objects.equals(left.text(), right.text()) || isClose()) {
        return false;
      }
      count(row, null);
      return true;
    }
    if (isSame(before, after) || isClose()) {
      return false;
    }
    TextDifference cause = isText ? TextDifference.of(before, after, emptyIsNull) : null;
    if (cause == null && before != null && after != null) {
      measure(before, after);
    }
    count(row, cause);
    return true;
  }

  private void count(int row, @Nullable TextDifference cause) {
    counts.count(cause);
    explained[row] = cause != null;
  }

  private static boolean isSame(@Nullable Slice one, @Nullable Slice other) {
    return (one == null || other == null) ? one == other : one.compareTo(other) == 0;
  }

  private boolean isClose() {
    if (margin == null) {
      return false;
    }
    try {
      Slice before = left.ordinal();
      Slice after = right.ordinal();
      return before != null
          && after != null
          && (isSame(before, after) || margin.covers(before, after));
    } catch (IllegalArgumentException noValueOfTheType) {
      return false;
    }
  }

  private void measure(Slice before, Slice after) {
    if (isOrdinal) {
      (countsSeconds ? counts.times() : counts.numbers()).count(before, after);
    } else if (maySpellMeasures && mayBeMeasure(before) && mayBeMeasure(after)) {
      measureText(counts.numbers());
      measureText(counts.times());
    }
  }

  private static boolean mayBeMeasure(Slice text) {
    for (int at = text.offset; text.length <= LONGEST_MEASURE && at < text.end(); at++) {
      if (text.bytes[at] >= '0' && text.bytes[at] <= '9') {
        return true;
      }
    }
    return false;
  }

  private void measureText(Gaps gaps) {
    if (gaps.isGivenUp()) {
      return;
    }
    try {
      Slice before = left.measure(gaps.areSeconds());
      Slice after = right.measure(gaps.areSeconds());
      if (before != null && after != null) {
        gaps.count(before, after);
      }
    } catch (IllegalArgumentException noSuchValue) {
      gaps.countUnreadable();
    }
  }
}
