package dev.tagjoin.internal.report;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.step.DifferenceLimit;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.Comparison;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values of a {@link Comparison}. */
record Differences(
    long added,
    long removed,
    long changed,
    long equal,
    boolean hasRepeatedKeys,
    boolean hasSkippedRows,
    List<String> comparedColumns,
    List<String> leftOnlyColumns,
    List<String> rightOnlyColumns,
    List<String> ignoredColumns,
    List<Comparison.Column> differingColumns,
    OptionalLong maxDifferences)
    implements Comparison {
  static Differences of(StepResult step, ComparedColumns columns) {
    Tally total = step.total();
    Changes changes = total.changes;
    boolean repeats =
        step.join().needs().isPairwise()
            ? Arrays.stream(total.matches.fanOut).skip(1).sum() > 0
            : total.matches.hottest.stream().anyMatch(key -> Longs.max(key.rows()) > 1);
    List<ColumnDifferences> counted = changes.columns();
    long pairs = changes.rows(Changes.Kind.CHANGED) + changes.rows(Changes.Kind.UNTOUCHED);
    DifferenceLimit limit = columns.limit();
    return new Differences(
        total.sources[1].lone(),
        total.sources[0].lone(),
        changes.rows(Changes.Kind.CHANGED),
        changes.rows(Changes.Kind.UNTOUCHED),
        repeats,
        total.rejected() > 0,
        columns.names(ComparedColumns.Role.COMPARED),
        columns.names(ComparedColumns.Role.LEFT_ONLY),
        columns.names(ComparedColumns.Role.RIGHT_ONLY),
        columns.ignored(),
        IntStream.range(0, counted.size())
            .filter(index -> counted.get(index).rows() > 0)
            .<Comparison.Column>mapToObj(
                index ->
                    DifferingColumn.of(
                        counted.get(index),
                        columns.readings().get(index),
                        pairs,
                        step.join().checks()::spell))
            .toList(),
        limit == null
            ? OptionalLong.empty()
            : OptionalLong.of(
                limit.rowsOf(Math.max(total.sources[0].read, total.sources[1].read))));
  }

  @Override
  public long differingRows() {
    return added + removed + changed;
  }

  @Override
  public boolean agrees() {
    return differingRows() == 0 && isWithinLimit();
  }

  @Override
  public boolean isWithinLimit() {
    return differingRows() <= maxDifferences.orElse(0)
        && !hasRepeatedKeys
        && !hasSkippedRows
        && leftOnlyColumns.isEmpty()
        && rightOnlyColumns.isEmpty();
  }

  @Override
  public List<Comparison.Example> examples() {
    return differingColumns.stream().flatMap(column -> column.examples().stream()).toList();
  }

  static String rowsInWords(Comparison found) {
    return Display.number(found.added())
        + " added, "
        + Display.number(found.removed())
        + " removed, "
        + Display.number(found.changed())
        + " changed, "
        + Display.number(found.equal())
        + " equal";
  }

  /** Every column that was not compared, with the reason; empty if there is none. */
  static String uncomparedInWords(Comparison found) {
    return Stream.of(
            named(found.leftOnlyColumns(), "only in left"),
            named(found.rightOnlyColumns(), "only in right"),
            named(found.ignoredColumns(), "ignored"))
        .flatMap(List::stream)
        .collect(Collectors.joining(", "));
  }

  private static List<String> named(List<String> columns, String reason) {
    return columns.stream().map(column -> Display.plain(column) + " (" + reason + ")").toList();
  }

  /** What the comparison shows, in a sentence. */
  static String verdict(Comparison found) {
    if (found.agrees()) {
      return found.ignoredColumns().isEmpty()
          ? "The tables agree."
          : "The tables agree in the other columns.";
    }
    if (found.changed() == 0 && found.hasRepeatedKeys()) {
      return "Keys repeat, so equal pairs do not show that the tables agree. A diff can tell.";
    }
    if (found.differingRows() == 0 && found.hasSkippedRows()) {
      return "The sound rows agree, but the bad ones were not compared.";
    }
    return found.differingRows() == 0
        ? "The rows agree in the shared columns, but the tables have different columns."
        : found.isWithinLimit() ? "The tables differ, within the limit." : "The tables differ.";
  }

  /** How the differing rows stand to their limit; empty if there is none, or no need of it. */
  static String limitInWords(Comparison found) {
    if (found.maxDifferences().isEmpty() || found.agrees()) {
      return "";
    }
    long limit = found.maxDifferences().getAsLong();
    String rows =
        Message.of(
            "%s %s, and the limit is %d",
            Display.count(found.differingRows(), "row"),
            found.differingRows() == 1 ? "differs" : "differ",
            limit);
    return found.isWithinLimit() || found.differingRows() > limit
        ? rows + "."
        : rows
            + ". No limit excuses "
            + (found.hasSkippedRows() ? "skipped rows." : "a column that one side lacks.");
  }
}
