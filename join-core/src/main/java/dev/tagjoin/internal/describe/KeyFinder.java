package dev.tagjoin.internal.describe;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.result.KeySuggestion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Suggests keys from the values that samples of two tables share. */
public final class KeyFinder {
  private static final int MAX_COLUMNS = 200;
  private static final int SAMPLED_CELLS = 400_000;
  private static final int SUGGESTIONS = 3;

  private record Suggestion(
      String leftColumn,
      String rightColumn,
      long sampledRows,
      long matchedRows,
      boolean isLeftUnique,
      boolean isRightUnique,
      double score)
      implements KeySuggestion {}

  /** A column, with how often each of its values was seen in {@code rows} sampled rows. */
  private record Candidate(String name, String spelling, Multiset<String> values, long rows) {
    boolean isUnique() {
      return values.size() == values.elementSet().size();
    }
  }

  private KeyFinder() {}

  public static List<KeySuggestion> suggest(InputTable left, InputTable right, Configuration conf)
      throws IOException {
    List<Candidate> ones = candidates(left, conf);
    List<Candidate> others = candidates(right, conf);
    List<Suggestion> all = new ArrayList<>();
    for (Candidate one : ones) {
      others.forEach(other -> all.add(weigh(one, other)));
    }
    double best = all.stream().mapToDouble(Suggestion::score).max().orElse(0);
    return all.stream()
        .filter(each -> each.score > 0 && each.score >= best / 4)
        .sorted(Comparator.comparingDouble(Suggestion::score).reversed())
        .limit(SUGGESTIONS)
        .map(KeySuggestion.class::cast)
        .toList();
  }

  private static List<Candidate> candidates(InputTable table, Configuration conf)
      throws IOException {
    List<Integer> columns =
        IntStream.range(0, table.schema().size())
            .filter(column -> !table.schema().type(column).isNested())
            .limit(MAX_COLUMNS)
            .boxed()
            .toList();
    RowSample sample =
        RowSample.take(table, columns, SAMPLED_CELLS / Math.max(1, columns.size()), conf);
    List<Candidate> all = new ArrayList<>();
    for (int column : columns) {
      String name = table.columns().get(column);
      boolean isPlain =
          name.matches("[^=,]*[^=,\\d\\s][^=,]*")
              && ColumnNames.named(table.columns(), name).size() == 1;
      Multiset<String> values =
          sample
              .values(all.size())
              .filter(value -> !value.isEmpty() && !table.scanner().nullTokens().contains(value))
              .collect(ImmutableMultiset.toImmutableMultiset());
      String spelling = isPlain ? name : Integer.toString(column + 1);
      all.add(new Candidate(ColumnNames.fold(name), spelling, values, sample.rows().size()));
    }
    return all;
  }

  // A key covers most rows of one side, has many values, is unique on one side, and often has a
  // like name.
  private static Suggestion weigh(Candidate left, Candidate right) {
    Set<String> shared = Sets.intersection(left.values.elementSet(), right.values.elementSet());
    long matched = shared.stream().mapToLong(left.values::count).sum();
    double covered =
        Math.max(
            matched / (left.values.size() + 1.0),
            shared.stream().mapToLong(right.values::count).sum() / (right.values.size() + 1.0));
    boolean areNumbers =
        shared.stream()
            .allMatch(value -> value.length() < 5 && value.chars().allMatch(Character::isDigit));
    double names =
        left.name.equals(right.name)
            ? 3
            : left.name.endsWith(right.name) || right.name.endsWith(left.name)
                ? 2
                : areNumbers ? 0.4 : 1;
    double score =
        covered
            * Math.log1p(shared.size())
            * names
            * (left.isUnique() || right.isUnique() ? 1 : 0.2);
    return new Suggestion(
        left.spelling,
        right.spelling,
        left.rows,
        matched,
        left.isUnique(),
        right.isUnique(),
        score);
  }
}
