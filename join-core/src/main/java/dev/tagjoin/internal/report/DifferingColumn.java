package dev.tagjoin.internal.report;

import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.tally.ColumnDifferences;
import dev.tagjoin.internal.tally.Gaps;
import dev.tagjoin.result.Comparison;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values of a {@link Comparison.Column}. */
record DifferingColumn(
    String name,
    long rows,
    List<Comparison.Cause> causes,
    Optional<BigDecimal> largestDifference,
    boolean countsSeconds,
    List<Comparison.Example> examples)
    implements Comparison.Column {
  private static final BigDecimal FARTHEST = BigDecimal.valueOf(Instant.MAX.getEpochSecond());

  private record Pair(
      String column,
      String key,
      @Nullable String before,
      @Nullable String after,
      Optional<Instant> beforeInstant,
      Optional<Instant> afterInstant)
      implements Comparison.Example {}

  /** {@code pairs} counts all that were compared, and {@code words} spells mentions of settings. */
  static DifferingColumn of(
      ColumnDifferences counts,
      ComparedColumns.Reading reading,
      long pairs,
      UnaryOperator<String> words) {
    Gaps gaps = counts.gaps();
    boolean countsSeconds = gaps != null && gaps.areSeconds();
    TimeZones zones = new TimeZones(counts, reading);
    // Times on one clock can be read side by side as they stand.
    boolean showsInstants = countsSeconds && !zones.shareOneClock();
    return new DifferingColumn(
        counts.name(),
        counts.rows(),
        new Causes(counts, zones, pairs, words).find(),
        Optional.ofNullable(gaps).map(Gaps::largest).filter(gap -> gap.signum() > 0),
        countsSeconds,
        counts.examples().stream()
            .sorted(
                Comparator.comparing(ColumnDifferences.Example::isExplained)
                    .thenComparing(ColumnDifferences.Example::key))
            .<Comparison.Example>map(
                example ->
                    new Pair(
                        counts.name(),
                        example.key(),
                        example.before().text(),
                        example.after().text(),
                        instant(showsInstants ? example.before().time() : null),
                        instant(showsInstants ? example.after().time() : null)))
            .toList());
  }

  private static Optional<Instant> instant(@Nullable BigDecimal seconds) {
    if (seconds == null || seconds.abs().compareTo(FARTHEST.movePointLeft(1)) > 0) {
      return Optional.empty();
    }
    BigDecimal floor = seconds.setScale(0, RoundingMode.FLOOR);
    return Optional.of(
        Instant.ofEpochSecond(
            floor.longValue(), seconds.subtract(floor).movePointRight(9).longValue()));
  }

  /** The largest difference with its unit; empty if the column has none. */
  static String largestInWords(Comparison.Column column) {
    return column
        .largestDifference()
        .map(gap -> Amounts.inWords(gap, column.countsSeconds()))
        .orElse("");
  }
}
