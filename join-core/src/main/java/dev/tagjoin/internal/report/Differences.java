package dev.tagjoin.internal.report;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.Comparison;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    List<Comparison.Example> examples)
    implements Comparison {
  private record Pair(String column, String key, @Nullable String before, @Nullable String after)
      implements Comparison.Example {}

  static Differences of(StepResult step, ComparedColumns columns) {
    Tally total = step.total();
    Changes changes = total.changes;
    boolean repeats =
        step.join().needs().isPairwise()
            ? Arrays.stream(total.matches.fanOut).skip(1).sum() > 0
            : total.matches.hottest.stream().anyMatch(key -> Longs.max(key.rows()) > 1);
    return new Differences(
        total.sources[1].lone(),
        total.sources[0].lone(),
        changes.rows(Changes.Kind.CHANGED),
        changes.rows(Changes.Kind.UNTOUCHED),
        repeats,
        total.rejected() > 0,
        columns.compared(),
        columns.leftOnly(),
        columns.rightOnly(),
        columns.ignored(),
        changes.columns().keySet().stream()
            .flatMap(
                column ->
                    changes.examples(column).stream()
                        .sorted(Comparator.comparing(Changes.Example::key))
                        .<Comparison.Example>map(
                            example ->
                                new Pair(column, example.key(), example.before(), example.after())))
            .toList());
  }

  @Override
  public boolean agrees() {
    return added + removed + changed == 0
        && !hasRepeatedKeys
        && !hasSkippedRows
        && leftOnlyColumns().isEmpty()
        && rightOnlyColumns().isEmpty();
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
    if (found.added() + found.removed() + found.changed() == 0 && found.hasSkippedRows()) {
      return "The sound rows agree, but the bad ones were not compared.";
    }
    return found.added() + found.removed() + found.changed() == 0
        ? "The rows agree in the shared columns, but the tables have different columns."
        : "The tables differ.";
  }
}
